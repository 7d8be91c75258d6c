/* frame.c: prologs, epilogs, and the addresses in the frame. A prolog is followed line by line, to
 * learn where the stack and frame pointers stand and which slots it zeroes. */
#include "base/text.h"
#include "interop/dotnet/load_store/load_store.h"

typedef struct {
    bool is_address; /* in the frame */
    int64_t value;   /* the address, as a slot's offset, or a constant */
} Content;

/* A loop that zeroes the frame. */
typedef struct {
    Register pointer;
    int64_t stride;
    int64_t rounds;
    int64_t end;     /* of what it has stored so far */
    int64_t highest; /* of the addresses that it was given */
} Zeroing;

typedef struct {
    Lifter *lifter;
    Content contents[UNALLOCATED_REGISTER + 1];
    RegSet scratch; /* registers that hold no parameter */
    RegSet unsaved; /* callee-saved registers that still hold the caller's values */
    Zeroing zeroing;
} Prolog;

static bool is_address(const Prolog *prolog, Register reg)
{
    return reg != NO_REGISTER && prolog->contents[reg].is_address;
}

static bool is_scratch(const Prolog *prolog, Register reg)
{
    return !lift_is_location(prolog->lifter, reg) || regset_has(prolog->scratch, reg);
}

static void mention(Prolog *prolog, const Line *line, Term *term)
{
    Mention found = {
        .offset = prolog->contents[term->reg].value + term->number,
        .width = term->width,
        .initialises = line->role == ROLE_FRAME,
        .term = term,
    };
    if (term->index != NO_REGISTER || line->shape == SHAPE_ADDRESS) {
        found.takes_address = true;
        found.width = 1;
    }
    lift_mention(prolog->lifter, found);
}

static void write_register(Prolog *prolog, Register reg, Content content, bool holds_no_parameter)
{
    prolog->contents[reg] = content;
    if (reg >= MAX_REGISTERS)
        return;
    prolog->unsaved &= ~regset_of(reg);
    prolog->scratch &= ~regset_of(reg);
    prolog->scratch |= holds_no_parameter ? regset_of(reg) : 0;
}

static void follow_address(Prolog *prolog, const Line *line)
{
    Register result = line->terms[0].reg;
    const Term *address = &line->terms[1];
    int64_t index = address->index != NO_REGISTER ? prolog->contents[address->index].value : 0;
    Content content = prolog->contents[address->reg];
    content.value +=
        address->number + (line_has_trait(line, LOAD_STORE_SUBTRACTS) ? -index : index);
    content.value = term_small_number(content.value);

    Zeroing *zeroing = &prolog->zeroing;
    if (!content.is_address && address->number < 0) {
        zeroing->rounds = prolog->contents[address->reg].value / -address->number;
    } else if (content.is_address && lift_is_location(prolog->lifter, result)) {
        zeroing->stride = result == address->reg ? zeroing->stride + address->number : 0;
        zeroing->highest = content.value > zeroing->highest ? content.value : zeroing->highest;
    }
    write_register(prolog, result, content, true);
}

/* The first round has been seen. Arm counts down to 0, and arm64 past it or up to an address. */
static void finish_zeroing(Prolog *prolog, const Line *branch)
{
    Zeroing *zeroing = &prolog->zeroing;
    if (zeroing->pointer == NO_REGISTER)
        return;
    int64_t rounds = zeroing->rounds - text_equals(branch->opcode, "bhi");
    int64_t rest = term_small_number(rounds > 0 ? rounds * term_small_number(zeroing->stride)
                                                : zeroing->highest - zeroing->end);
    if (rest > 0)
        lift_mention(prolog->lifter, (Mention){zeroing->end, rest, .initialises = true});
    prolog->contents[zeroing->pointer].value += rest;
}

static void follow_store(Prolog *prolog, Line *line)
{
    Term *address = &line->terms[0];
    const Term *value = &line->terms[1];
    if (term_is_among(value, prolog->unsaved & lift_saved_registers(prolog->lifter))) {
        line->role = ROLE_DROPPED;
        return;
    }
    if (value->kind != TERM_REGISTER || is_scratch(prolog, value->reg))
        line->role = ROLE_FRAME;
    if (!is_address(prolog, address->reg))
        return;
    mention(prolog, line, address);
    if (lift_is_location(prolog->lifter, address->reg)) {
        line->role = ROLE_FRAME;
        prolog->zeroing.pointer = address->reg;
        prolog->zeroing.end =
            prolog->contents[address->reg].value + address->number + address->width;
    }
}

/* What is not frame work in a prolog moves parameters to their homes, or zeroes variables. */
static void follow_line(Prolog *prolog, Line *line)
{
    Register result = line->terms[0].reg;
    Term *source = &line->terms[1];
    bool defines = line->result_count > 0 && line->terms[0].kind == TERM_REGISTER;
    if (line->shape == SHAPE_STACK) {
        prolog->contents[STACK_POINTER].value -= line->terms[0].number;
    } else if (line->result_count > 0 && line->terms[0].kind == TERM_MEMORY) {
        follow_store(prolog, line);
    } else if (!defines || line->shape == SHAPE_UPDATE) {
        line->role = defines && !is_scratch(prolog, result) ? ROLE_BODY : ROLE_FRAME;
        if (line->shape == SHAPE_CONDITIONAL)
            finish_zeroing(prolog, line);
    } else if (line->constant != NULL) {
        write_register(prolog, result, (Content){.value = term_small_number(source->number)}, true);
    } else if (line->shape == SHAPE_ADDRESS && source->reg != NO_REGISTER &&
               is_scratch(prolog, source->reg)) {
        line->role = ROLE_FRAME;
        follow_address(prolog, line);
    } else if (source->kind == TERM_MEMORY && is_address(prolog, source->reg)) {
        if (lift_is_location(prolog->lifter, result))
            mention(prolog, line, source);
        write_register(prolog, result, (Content){0}, false);
    } else {
        /* Such as the load of the cookie that guards the frame. */
        bool holds_no_parameter = is_scratch(prolog, source->reg);
        if (holds_no_parameter && source->kind == TERM_MEMORY)
            line->role = ROLE_FRAME;
        write_register(prolog, result, (Content){0}, holds_no_parameter);
    }
}

static bool saves_or_restores(const Lifter *lifter, const Line *line)
{
    const Term *memory = line_find_term(line, TERM_MEMORY);
    const Term *value = line_find_term(line, TERM_REGISTER);
    return line->shape == SHAPE_MOVE && memory != NULL && memory->reg == STACK_POINTER &&
           value != NULL && term_is_among(value, lift_saved_registers(lifter));
}

static void make_frame_work(const Lifter *lifter, Line *line)
{
    if (line->role == ROLE_BODY)
        line->role = saves_or_restores(lifter, line) ? ROLE_DROPPED : ROLE_FRAME;
}

static void read_funclet_prolog(const Lifter *lifter, const FlowNode *node)
{
    Line *lines = lifter->lines.items;
    for (uint32_t i = node->first_line; i < node->end_line; i++) {
        if ((i > node->first_line && lines[i].starts_group) || line_passes_control(&lines[i]))
            break;
        make_frame_work(lifter, &lines[i]);
    }
}

static void read_epilog(const Lifter *lifter, const FlowNode *node)
{
    Line *lines = lifter->lines.items;
    for (uint32_t i = node->end_line - 1; i > node->first_line && lines[i - 1].moves_frame; i--)
        make_frame_work(lifter, &lines[i - 1]);
}

/* Beside a frame pointer, arm64 reaches only outgoing arguments from the stack pointer. On Arm it
 * also reaches slots, unless it is a funclet's, or stackalloc moves it. */
static bool reaches_slots(const Prolog *prolog, const FlowNode *node, Register base)
{
    const Lifter *lifter = prolog->lifter;
    if (base != STACK_POINTER)
        return !lift_is_location(lifter, base) && is_address(prolog, base);
    if (lifter->machine->set->word_size == 8)
        return !is_address(prolog, FRAME_POINTER);
    return !node->is_in_funclet && lifter->frame_pointer == NO_REGISTER;
}

static void read_body(Prolog *prolog, const FlowNode *node)
{
    Lifter *lifter = prolog->lifter;
    for (uint32_t i = node->first_line; i < node->end_line; i++) {
        Line *line = &lifter->lines.items[i];
        if (i < lifter->prolog_end || line->role != ROLE_BODY ||
            term_is_register(&line->terms[0], STACK_POINTER))
            continue;
        for (unsigned j = 0; j < line->term_count; j++) {
            if (line->terms[j].kind == TERM_MEMORY &&
                reaches_slots(prolog, node, line->terms[j].reg))
                mention(prolog, line, &line->terms[j]);
        }
    }
}

void load_store_read_frame(Lifter *lifter)
{
    const JitMachine *machine = lifter->machine;
    Prolog prolog = {
        .lifter = lifter,
        .contents[STACK_POINTER] = {true, machine->set->word_size},
        .scratch = machine->target->callee_saved & ~machine->hidden_parameters,
        .unsaved = machine->target->callee_saved & ~machine->hidden_parameters,
        .zeroing = {.pointer = NO_REGISTER, .highest = INT32_MIN},
    };
    for (uint32_t i = 0; i < lifter->prolog_end; i++) {
        Line *line = &lifter->lines.items[i];
        if (line->role != ROLE_DROPPED || line->shape == SHAPE_STACK)
            follow_line(&prolog, line);
    }
    for (size_t i = 0; i < lifter->nodes.count; i++) {
        const FlowNode *node = &lifter->nodes.items[i];
        if (node->is_funclet_entry)
            read_funclet_prolog(lifter, node);
        if (node->returns)
            read_epilog(lifter, node);
        read_body(&prolog, node);
    }
}
