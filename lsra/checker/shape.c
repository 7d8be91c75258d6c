#include "lsra/checker/shape.h"

#include "lsra/checker/site.h"

const RegSet *shape_writable(Arena *arena, const Method *method)
{
    RegSet *writable = ARENA_NEW(arena, RegSet, method->values.count);
    for (ValueId id = 0; id < method->values.count; id++) {
        const Value *value = &method->values.items[id];
        writable[id] = method_class_of(method, id)->allocatable & ~method->reserved;
        if (value->kind == VALUE_PARAMETER && value->incoming != NO_REGISTER)
            writable[id] |= method_footprint(method, id, value->incoming);
    }
    for (size_t i = 0; i < method->operands.count; i++) {
        const Operand *operand = &method->operands.items[i];
        if (regset_is_single(operand->permitted))
            writable[operand->value] |=
                method_footprint(method, operand->value, regset_lowest(operand->permitted));
    }
    return writable;
}

static bool check_holds(const Site *site, ValueId value, Register reg)
{
    const Method *method = site->method;
    if (value >= method->values.count)
        return site_fault(site, "a step names a value that does not exist");
    const RegisterClass *class = method_class_of(method, value);
    RegSet possible = method_is_pair(method, value) ? class->pair_starts : class->members;
    if (reg >= MAX_REGISTERS || !regset_has(possible, reg))
        return site_fault(site, "a step has %s in %s, which cannot hold it",
                          method_value_label(method, value).text, site_location(site, reg));
    return true;
}

static bool check_write(const Site *site, ValueId value, Register reg, const RegSet *writable)
{
    const Method *method = site->method;
    if (!check_holds(site, value, reg))
        return false;
    if ((method_footprint(method, value, reg) & ~writable[value]) != 0)
        return site_fault(site, "a step puts %s in %s, which is reserved",
                          method_value_label(method, value).text, site_location(site, reg));
    return true;
}

static bool check_exchange(const Site *site, const Step *step, const RegSet *writable)
{
    const Method *method = site->method;
    if (!check_write(site, step->value, step->to, writable) ||
        !check_holds(site, step->value, step->from) ||
        !check_holds(site, step->other_value, step->to) ||
        !check_write(site, step->other_value, step->from, writable))
        return false;
    if (!method_class_of(method, step->value)->has_exchange)
        return site_fault(site, "class %s has no exchange",
                          method_class_of(method, step->value)->name);
    if (step->from == step->to ||
        method_is_pair(method, step->value) != method_is_pair(method, step->other_value))
        return site_fault(site, "an exchange needs two places of one size");
    return true;
}

static bool check_transfer(const Site *site, const Step *step, const RegSet *writable)
{
    switch (step->kind) {
    case STEP_MOVE:
        return check_holds(site, step->value, step->from) &&
               check_write(site, step->value, step->to, writable);
    case STEP_STORE:
        return check_holds(site, step->value, step->from);
    case STEP_LOAD:
        return check_write(site, step->value, step->to, writable);
    case STEP_EXCHANGE:
        return check_exchange(site, step, writable);
    default:
        return site_fault(site, "only moves, stores, loads and exchanges can be here");
    }
}

static bool check_transfers(const Site *site, const Code *code, const RegSet *writable)
{
    for (size_t i = 0; i < code->count; i++) {
        if (!check_transfer(site, &code->items[i], writable))
            return false;
    }
    return true;
}

static bool operand_fault(const Site *site, const Operand *operand, Register reg, const char *fault)
{
    return site_fault(site, "the %s of %s in %s %s", operand->is_definition ? "definition" : "use",
                      method_value_label(site->method, operand->value).text,
                      site_location(site, reg), fault);
}

/* What an instruction's operands have taken so far. */
typedef struct {
    RegSet defined;
    RegSet delay_free;
    bool has_folded;
} Taken;

static bool check_operand(const Site *site, const Operand *operand, Register reg, Taken *taken)
{
    if (reg == NO_REGISTER) {
        bool is_copy = site->method->instructions.items[site->instruction].is_copy;
        if (!operand->is_optional && (!is_copy || regset_is_single(operand->permitted)))
            return operand_fault(site, operand, reg, "needs a register");
        if (taken->has_folded)
            return operand_fault(site, operand, reg, "is the second folded operand");
        taken->has_folded = true;
        return true;
    }
    if (reg >= MAX_REGISTERS || !regset_has(method_permitted(site->method, operand), reg))
        return operand_fault(site, operand, reg, "is not permitted there");

    RegSet footprint = method_footprint(site->method, operand->value, reg);
    if (operand->is_definition && (footprint & taken->defined) != 0)
        return operand_fault(site, operand, reg, "overlaps another definition");
    if (operand->is_definition)
        taken->defined |= footprint;
    if (operand->is_delay_free)
        taken->delay_free |= footprint;
    if ((taken->defined & taken->delay_free) != 0)
        return operand_fault(site, operand, reg, "puts a definition over a delay-free use");
    return true;
}

static bool check_instruction(const Site *site, const Step *step)
{
    const Instruction *instruction = &site->method->instructions.items[step->instruction];
    bool is_constant = false;
    Taken taken = {0};
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &method_operands(site->method, instruction)[i];
        const Register *registers = site->allocation->operands + instruction->first_operand;
        if (!check_operand(site, operand, registers[i], &taken))
            return false;
        if (operand->tied != NOT_TIED && registers[operand->tied] != registers[i])
            return operand_fault(site, operand, registers[i], "is not where its tied use is");
        is_constant = operand->constant != 0;
    }
    if (step->kind == STEP_OMITTED && (!is_constant || taken.has_folded))
        return site_fault(site, "only a load of a constant into a register can be omitted");
    return true;
}

static bool check_block(Site *site, const RegSet *writable)
{
    const Block *block = &site->method->blocks.items[site->block];
    const Code *code = &site->allocation->blocks[site->block];
    InstructionId next = block->first_instruction;
    InstructionId end = next + block->instruction_count;
    for (size_t i = 0; i < code->count; i++) {
        const Step *step = &code->items[i];
        if (step->kind != STEP_INSTRUCTION && step->kind != STEP_OMITTED) {
            if (!check_transfer(site, step, writable))
                return false;
            continue;
        }
        if (next == end || step->instruction != next)
            return site_fault(site, "an instruction is missing, repeated or out of order");
        site->instruction = next++;
        if (!check_instruction(site, step))
            return false;
        if (site->method->instructions.items[step->instruction].is_branch && i + 1 < code->count)
            return site_fault(site, "code follows the branch");
        site->instruction = NO_ID;
    }
    return next == end || site_fault(site, "an instruction is missing");
}

static bool check_split_edge(Site *site, const SplitEdge *split, const RegSet *writable,
                             const Code **edge_code)
{
    const Method *method = site->method;
    site->block = 0;
    site->successor = NO_ID;
    if (split->source >= method->blocks.count)
        return site_fault(site, "a split edge leaves a block that does not exist");
    site->block = split->source;
    const Block *source = &method->blocks.items[split->source];
    if (split->edge < source->first_edge || split->edge - source->first_edge >= source->edge_count)
        return site_fault(site, "a split edge is not one of the block's");

    site->successor = method->edges.items[split->edge].target;
    if (method->edges.items[split->edge].is_handler)
        return site_fault(site, "a handler edge cannot be split");
    if (edge_code[split->edge] != NULL)
        return site_fault(site, "the edge is split twice");
    edge_code[split->edge] = &split->code;
    return check_transfers(site, &split->code, writable);
}

bool shape_check(const Method *method, const Allocation *allocation, const RegSet *writable,
                 const Code **edge_code, Diag *diag)
{
    Site site = {method, allocation, diag, NO_ID, NO_ID, NO_ID};
    if (!check_transfers(&site, &allocation->prolog, writable))
        return false;
    for (site.block = 0; site.block < method->blocks.count; site.block++) {
        if (!check_block(&site, writable))
            return false;
    }
    for (size_t i = 0; i < method->edges.count; i++)
        edge_code[i] = NULL;
    for (size_t i = 0; i < allocation->split_edges.count; i++) {
        if (!check_split_edge(&site, &allocation->split_edges.items[i], writable, edge_code))
            return false;
    }
    return true;
}
