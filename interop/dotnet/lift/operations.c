/* operations.c: what each line reads and writes, and the constraints on those registers. */
#include "interop/dotnet/lift/lifter.h"

typedef struct {
    Lifter *lifter;
    const Line *line;
    Operation operation;
    bool is_settled; /* no slot has been found to stay in memory */
} Reading;

static bool has_trait(const Reading *reading, Trait trait)
{
    return line_has_trait(reading->line, trait);
}

static bool is_register(const Reading *reading, const Term *term)
{
    return term->kind == TERM_REGISTER && lift_is_location(reading->lifter, term->reg);
}

/* Returns whether the term is a slot that may still hold a value. One that this line uses as no
 * spill slot would be, because `is_fit` is false or the class is another, no longer may. */
static bool claim_slot(Reading *reading, const Term *term, bool is_fit, uint8_t class_index)
{
    if (term->kind != TERM_MEMORY || term->slot == NO_ID)
        return false;
    Slot *slot = &reading->lifter->slots.items[term->slot];
    if (slot->stays_in_memory)
        return false;
    if (!is_fit || (slot->has_class && slot->class_index != class_index)) {
        slot->stays_in_memory = true;
        reading->is_settled = false;
        return false;
    }
    slot->has_class = true;
    slot->class_index = class_index;
    return true;
}

/* A register that a line names twice is read once. Returns the use's index. */
static uint8_t add_use(Reading *reading, Access use)
{
    Operation *operation = &reading->operation;
    for (size_t i = 0; i < operation->accesses.count; i++) {
        Access *earlier = &operation->accesses.items[i];
        if (earlier->location != use.location)
            continue;
        earlier->is_optional &= use.is_optional;
        earlier->is_delay_free &= use.is_delay_free;
        if (earlier->permitted == 0 || regset_is_single(use.permitted))
            earlier->permitted = use.permitted;
        return (uint8_t)i;
    }
    use.tied = NOT_TIED;
    ARRAY_PUSH(reading->lifter->arena, &operation->accesses, use);
    return (uint8_t)(operation->accesses.count - 1);
}

static void add_definition(Reading *reading, Access definition, uint8_t tied)
{
    definition.is_definition = true;
    definition.tied = tied;
    ARRAY_PUSH(reading->lifter->arena, &reading->operation.accesses, definition);
}

static Access access_to(const Term *term)
{
    LiftLocation location = term->kind == TERM_REGISTER ? term->reg : FIRST_SLOT + term->slot;
    return (Access){.location = location, .width = term->width, .permitted = term->permitted};
}

static void add_fixed(Reading *reading, RegSet registers, bool is_definition)
{
    while (registers != 0) {
        Register reg = regset_pop(&registers);
        Access access = {.location = reg};
        access.permitted = has_trait(reading, TRAIT_SHORT_FORM) ? 0 : regset_of(reg);
        if (is_definition)
            add_definition(reading, access, NOT_TIED);
        else
            add_use(reading, access);
    }
}

static RegSet implied_registers(const Reading *reading, unsigned names)
{
    RegSet registers = 0;
    for (unsigned name = 0; names >> name != 0; name++) {
        if ((names >> name & 1) != 0)
            registers |= machine_set_of(reading->lifter->machine, name);
    }
    return registers;
}

/* Between two registers of one class, or one and a slot. "mov eax, eax" extends with zeros. */
static bool is_transfer(Reading *reading)
{
    const Lifter *lifter = reading->lifter;
    const uint8_t *class_of = lifter->machine->class_of;
    const Term *to = &reading->line->terms[0];
    const Term *from = &reading->line->terms[1];
    if (reading->line->shape != SHAPE_MOVE)
        return false;
    if (is_register(reading, to) && is_register(reading, from))
        return to->reg != from->reg && class_of[to->reg] == class_of[from->reg];
    if (is_register(reading, to))
        return claim_slot(reading, from, true, class_of[to->reg]);
    if (!is_register(reading, from) || to->kind != TERM_MEMORY || to->slot == NO_ID)
        return false;
    bool fills_slot = to->width >= 4 && to->width == lifter->slots.items[to->slot].width;
    return claim_slot(reading, to, fills_slot, class_of[from->reg]);
}

static bool reads_results(const Reading *reading)
{
    return reading->line->shape == SHAPE_UPDATE || reading->line->shape == SHAPE_SWAP;
}

static bool may_fold(const Reading *reading, unsigned index)
{
    const Line *line = reading->line;
    const Term *memory = line_find_term(line, TERM_MEMORY);
    if (index < line->result_count || (memory != NULL && memory != &line->terms[index]))
        return false;
    if (has_trait(reading, TRAIT_FOLDS_FIRST) && index == line->result_count)
        return true;
    bool is_last = index + 1 == line->term_count || line->terms[index + 1].kind == TERM_NUMBER;
    return is_last && has_trait(reading, TRAIT_FOLDS);
}

/* If the result overwrites one source, it must not be given the register of another. */
static bool is_delay_free(const Reading *reading, bool is_address)
{
    return reads_results(reading) && is_register(reading, &reading->line->terms[0]) &&
           (is_address || !has_trait(reading, TRAIT_COMMUTES));
}

static void read_address(Reading *reading, const Term *term)
{
    Access use = {.is_delay_free = is_delay_free(reading, true)};
    uint8_t widths[] = {term->base_width, term->index_width};
    Register parts[] = {term->reg, term->index};
    for (size_t i = 0; i < 2; i++) {
        use.location = parts[i];
        use.width = widths[i];
        use.permitted = i == 0 ? term->permitted : 0;
        if (lift_is_location(reading->lifter, parts[i]))
            add_use(reading, use);
    }
}

static void read_source(Reading *reading, unsigned index)
{
    const JitMachine *machine = reading->lifter->machine;
    const Line *line = reading->line;
    const Term *term = &line->terms[index];
    bool is_vector = line->is_vector && !has_trait(reading, TRAIT_INTEGER_SOURCE);
    bool is_slot = claim_slot(reading, term, may_fold(reading, index),
                              is_vector ? machine->vector_class : machine->integer_class);
    if (!is_slot && term->kind == TERM_MEMORY)
        read_address(reading, term);
    if (!is_slot && !is_register(reading, term))
        return;
    if (index < line->result_count && !reads_results(reading))
        return;
    if (index == 1 && has_trait(reading, TRAIT_IDLE_SOURCE) && !may_fold(reading, index) &&
        term->reg == line->terms[0].reg && line->term_count > 2)
        return;

    Access use = access_to(term);
    use.is_optional = may_fold(reading, index);
    use.is_delay_free = index >= line->result_count && is_delay_free(reading, false);
    add_use(reading, use);
}

static void read_operands(Reading *reading)
{
    const Line *line = reading->line;
    for (unsigned i = 0; i < line->term_count; i++)
        read_source(reading, i);
    if (line->mask != NO_REGISTER && lift_is_location(reading->lifter, line->mask))
        add_use(reading, (Access){.location = line->mask});
    add_fixed(reading, implied_registers(reading, line->mnemonic->reads), false);

    uint8_t ties[MAX_LINE_TERMS];
    for (unsigned i = 0; i < line->result_count; i++) {
        bool is_tied = reads_results(reading) && is_register(reading, &line->terms[i]);
        ties[i] = is_tied ? add_use(reading, access_to(&line->terms[i])) : NOT_TIED;
    }
    for (unsigned i = 0; i < line->result_count; i++) {
        const Term *term = &line->terms[i];
        bool is_repeat = i == 1 && is_register(reading, term - 1) && term->reg == term[-1].reg;
        if (is_register(reading, term) && !is_repeat)
            add_definition(reading, access_to(term), ties[i]);
    }
    add_fixed(reading, implied_registers(reading, line->mnemonic->writes), true);
}

/* Arguments are added once it is known which registers hold anything. */
static void read_call(Reading *reading)
{
    const JitMachine *machine = reading->lifter->machine;
    Operation *operation = &reading->operation;
    const Callee *callee = reading->line->callee;
    operation->kills = callee->kills;
    if (reading->line->shape == SHAPE_TAIL_CALL) {
        /* The epilog has restored the other registers by then. */
        for (size_t i = 0; i < operation->accesses.count; i++)
            operation->accesses.items[i].permitted = machine->volatiles & machine->integers;
    } else if (reading->line->terms[0].kind != TERM_LABEL) {
        size_t first = operation->accesses.count;
        add_fixed(reading, callee->possible_results, true);
        for (size_t i = first; i < operation->accesses.count; i++) {
            Access *result = &operation->accesses.items[i];
            result->width =
                regset_has(callee->result_pairs, (Register)result->location) ? PAIR_WIDTH : 0;
        }
    }
}

static MemoryUse memory_use(const Reading *reading, const Term *memory)
{
    if (memory == NULL || reading->line->shape == SHAPE_ADDRESS)
        return MEMORY_NONE;
    if (memory >= reading->line->terms + reading->line->result_count)
        return MEMORY_READ;
    return reads_results(reading) ? MEMORY_UPDATE : MEMORY_WRITE;
}

static void price(Reading *reading)
{
    const Lifter *lifter = reading->lifter;
    const Line *line = reading->line;
    const InstructionSet *set = lifter->machine->set;
    Operation *operation = &reading->operation;
    if (set->price == NULL) {
        operation->cost = line->cost;
        operation->folded_cost = line->cost;
        return;
    }
    /* A slot that holds a value is priced as the register that it may be given. */
    const Term *memory = line_find_term(line, TERM_MEMORY);
    if (memory != NULL && memory->slot != NO_ID &&
        !lifter->slots.items[memory->slot].stays_in_memory)
        memory = NULL;
    bool is_near =
        memory == NULL || (!lift_is_location(lifter, memory->reg) && memory->index == NO_REGISTER);
    operation->cost = set->price(line, memory_use(reading, memory), is_near);
    operation->folded_cost = operation->cost;
    if (line->shape == SHAPE_MOVE || has_trait(reading, TRAIT_FOLDS | TRAIT_FOLDS_FIRST))
        operation->folded_cost = set->price(line, MEMORY_READ, true);
}

static void read_line(Reading *reading)
{
    const Line *line = reading->line;
    Operation *operation = &reading->operation;
    if (is_transfer(reading)) {
        operation->kind = OPERATION_TRANSFER;
        add_use(reading, access_to(&line->terms[1]));
        add_definition(reading, access_to(&line->terms[0]), NOT_TIED);
    } else if (line->constant != NULL && is_register(reading, &line->terms[0])) {
        size_t index = key_table_add_string(&reading->lifter->constants, line->constant);
        operation->constant = (uint32_t)index + 1;
        add_definition(reading, access_to(&line->terms[0]), NOT_TIED);
    } else {
        read_operands(reading);
    }
}

Operation lift_read_line(Lifter *lifter, const Line *line)
{
    Reading reading = {lifter, line, {.opcode = line->opcode, .line = line}, true};
    read_line(&reading);
    return reading.operation;
}

static void enter_funclet(Lifter *lifter, FlowNode *node)
{
    Operation entry = {.opcode = "funclet"};
    for (RegSet registers = lifter->machine->funclet_parameters; registers != 0;) {
        Register reg = regset_pop(&registers);
        ARRAY_PUSH(lifter->arena, &entry.accesses, lift_fixed_access(reg, true));
    }
    ARRAY_PUSH(lifter->arena, &node->operations, entry);
}

/* Returns false if it finds that a slot stays in memory. */
static bool read_node(Lifter *lifter, FlowNode *node)
{
    bool is_settled = true;
    node->operations.count = 0;
    if (node->is_funclet_entry)
        enter_funclet(lifter, node);
    for (uint32_t i = node->first_line; i < node->end_line; i++) {
        const Line *line = &lifter->lines.items[i];
        if (line->role == ROLE_DROPPED)
            continue;
        Reading reading = {lifter, line, {.opcode = line->opcode}, true};
        if (line->role == ROLE_BODY) {
            reading.operation.line = line;
            read_line(&reading);
            if (line_is_call(line))
                read_call(&reading);
        }
        price(&reading);
        reading.operation.is_branch =
            i + 1 == node->end_line &&
            (node->returns || line->shape == SHAPE_JUMP || node->successors.count > 1);
        ARRAY_PUSH(lifter->arena, &node->operations, reading.operation);
        is_settled &= reading.is_settled;
    }
    return is_settled;
}

/* Once a slot is found to stay in memory, the lines before must be read again. */
void lift_find_operations(Lifter *lifter)
{
    for (bool is_settled = false; !is_settled;) {
        is_settled = true;
        for (size_t i = 0; i < lifter->nodes.count; i++)
            is_settled &= read_node(lifter, &lifter->nodes.items[i]);
    }
}

void lift_remove_access(Operation *operation, size_t index)
{
    Access *accesses = operation->accesses.items;
    operation->accesses.count--;
    for (size_t i = index; i < operation->accesses.count; i++) {
        accesses[i] = accesses[i + 1];
        if (accesses[i].tied == index)
            accesses[i].tied = NOT_TIED;
        else if (accesses[i].tied != NOT_TIED && accesses[i].tied > index)
            accesses[i].tied--;
    }
}
