/* frame.c: prologs, epilogs, and the slots of the stack frame. */
#include <stdlib.h>

#include "base/text.h"
#include "interop/dotnet/lift/lifter.h"

/* One mention of the frame. */
typedef struct {
    int64_t offset;
    int64_t width;
    bool takes_address;
    bool initialises; /* the prolog zeroes it, or puts the runtime's own data there */
    Term *term;
} Mention;

typedef struct {
    Lifter *lifter;
    /* Both from the return address. */
    int64_t stack_pointer;
    int64_t frame_pointer;
    /* In the prolog: the registers that hold no parameter, and the latest constant loaded. */
    RegSet scratch;
    int64_t constant;
    ARRAY(Mention) mentions;
} Frame;

static bool is_register(const Term *term, Register reg)
{
    return term->kind == TERM_REGISTER && term->reg == reg;
}

static bool is_among(const Term *term, RegSet set)
{
    return term->kind == TERM_REGISTER && term->reg < MAX_REGISTERS && regset_has(set, term->reg);
}

RegSet lift_saved_registers(const Lifter *lifter)
{
    const Machine *machine = lifter->machine;
    const RegisterClass *classes = machine->target->classes;
    RegSet allocatable =
        classes[machine->integer_class].allocatable | classes[machine->vector_class].allocatable;
    return allocatable & machine->target->callee_saved & ~lifter->reserved;
}

static void mention(Frame *frame, const Line *line, Term *term, bool in_prolog)
{
    const Lifter *lifter = frame->lifter;
    Register base = lifter->has_frame_pointer ? lifter->machine->named[X64_RBP] : STACK_POINTER;
    if (term->kind != TERM_MEMORY || (term->reg != base && term->index != base))
        return;
    bool is_indexed = term->index != NO_REGISTER;
    Mention found = {.width = term->width, .initialises = line->role == ROLE_FRAME, .term = term};
    found.offset = term->number;
    found.offset += lifter->has_frame_pointer ? frame->frame_pointer : frame->stack_pointer;
    if (is_indexed && in_prolog) {
        /* The loop that zeroes a large frame counts up from a negative constant. */
        found.offset += frame->constant;
        found.width -= frame->constant;
    } else if (is_indexed || line->mnemonic->shape == SHAPE_ADDRESS) {
        found.takes_address = true;
        found.width = 1;
    }
    ARRAY_PUSH(lifter->arena, &frame->mentions, found);
}

/* Returns whether the line's only work is to place the frame. */
static bool follow_pointers(Frame *frame, const Line *line)
{
    const Term *first = &line->terms[0];
    const Term *second = &line->terms[1];
    bool is_address = line->mnemonic->shape == SHAPE_ADDRESS;
    if (line->mnemonic->shape == SHAPE_STACK)
        frame->stack_pointer -= 8;
    else if (is_register(first, STACK_POINTER) && second->kind == TERM_NUMBER)
        frame->stack_pointer -= second->number;
    else if (is_register(first, STACK_POINTER))
        frame->stack_pointer += frame->constant; /* after a probe of the new frame's pages */
    else if (first->kind == TERM_REGISTER && !lift_is_location(frame->lifter, first->reg))
        frame->frame_pointer = frame->stack_pointer + second->number;
    else if (is_address && second->reg == STACK_POINTER)
        frame->constant = second->number;
    else
        return line->mnemonic->shape == SHAPE_CALL || text_equals(line->opcode, "test");
    return true;
}

/* What is not frame work in a prolog moves parameters to their homes, or zeroes locals. */
static Role prolog_role(Frame *frame, const Line *line)
{
    const Term *first = &line->terms[0];
    const Term *second = &line->terms[1];
    RegSet saved = lift_saved_registers(frame->lifter);
    if (first->kind == TERM_MEMORY && is_among(second, saved & frame->scratch))
        return ROLE_DROPPED;
    if (first->kind == TERM_MEMORY)
        return is_among(second, ~frame->scratch) ? ROLE_BODY : ROLE_FRAME;
    if (!is_among(first, ~(RegSet)0))
        return ROLE_BODY;
    if (is_among(first, frame->scratch) && text_equals(line->opcode, "add"))
        return ROLE_FRAME;

    if (second->kind == TERM_NUMBER)
        frame->constant = second->number;
    if (second->kind == TERM_NUMBER || (line->mnemonic->traits & TRAIT_SELF_CONSTANT) != 0)
        frame->scratch |= regset_of(first->reg);
    else
        frame->scratch &= ~regset_of(first->reg);
    return ROLE_BODY;
}

static void read_prolog(Frame *frame)
{
    Lifter *lifter = frame->lifter;
    frame->scratch = lifter->machine->target->callee_saved;
    for (uint32_t i = 0; i < lifter->prolog_end; i++) {
        Line *line = &lifter->lines.items[i];
        if (follow_pointers(frame, line)) {
            line->role = ROLE_FRAME;
            continue;
        }
        line->role = prolog_role(frame, line);
        for (unsigned j = 0; line->role != ROLE_DROPPED && j < line->term_count; j++)
            mention(frame, line, &line->terms[j], true);
    }
}

static void read_epilog(Lifter *lifter, const Node *node)
{
    RegSet saved_vectors = lift_saved_registers(lifter) & lifter->machine->vectors;
    for (uint32_t i = node->end_line - 1; i-- > node->first_line;) {
        Line *line = &lifter->lines.items[i];
        const Term *first = &line->terms[0];
        if (is_among(first, saved_vectors) && line->terms[1].kind == TERM_MEMORY &&
            line->mnemonic->shape == SHAPE_MOVE)
            line->role = ROLE_DROPPED;
        else if (is_register(first, STACK_POINTER))
            line->role = ROLE_FRAME;
        else if (line->mnemonic->shape != SHAPE_STACK && line->term_count > 0)
            return;
    }
}

static void read_body(Frame *frame)
{
    Lifter *lifter = frame->lifter;
    for (size_t i = 0; i < lifter->lines.count; i++) {
        Line *line = &lifter->lines.items[i];
        if (line->mnemonic->shape == SHAPE_STACK)
            line->role =
                is_among(line->terms, lift_saved_registers(lifter)) ? ROLE_DROPPED : ROLE_FRAME;
        if (i < lifter->prolog_end || line->role != ROLE_BODY)
            continue;
        for (unsigned j = 0; j < line->term_count; j++)
            mention(frame, line, &line->terms[j], false);
    }
}

static int compare_offsets(const void *left, const void *right)
{
    int64_t difference = ((const Mention *)left)->offset - ((const Mention *)right)->offset;
    return (difference > 0) - (difference < 0);
}

static int64_t later(int64_t left, int64_t right)
{
    return left > right ? left : right;
}

/* A spill slot overlaps no other. Nor does it follow a taken address without a gap: a listing does
 * not say where a struct ends, so whatever adjoins one may be its field. */
static void find_slots(Frame *frame)
{
    Lifter *lifter = frame->lifter;
    int64_t earlier_end = INT64_MIN; /* of the slots before the latest */
    int64_t end = INT64_MIN;
    int64_t exposed_end = INT64_MIN;
    for (size_t i = 0; i < frame->mentions.count; i++) {
        const Mention *found = &frame->mentions.items[i];
        if (i == 0 || found->offset != found[-1].offset) {
            earlier_end = end;
            if (found->offset < end)
                lifter->slots.items[lifter->slots.count - 1].stays_in_memory = true;
            ARRAY_PUSH(lifter->arena, &lifter->slots, (Slot){.offset = found->offset});
        }
        Slot *slot = &lifter->slots.items[lifter->slots.count - 1];
        found->term->slot = (uint32_t)lifter->slots.count - 1;
        slot->width = (unsigned)later(slot->width, found->term->width);
        end = later(end, found->offset + found->width);

        bool is_exposed = found->takes_address || found->offset <= exposed_end;
        if (is_exposed)
            exposed_end = (end + 7) & ~(int64_t)7;
        slot->stays_in_memory |= is_exposed || found->initialises || found->offset < earlier_end;
    }
}

void lift_find_frame(Lifter *lifter)
{
    Frame frame = {.lifter = lifter};
    read_prolog(&frame);
    for (size_t i = 0; i < lifter->nodes.count; i++) {
        if (lifter->nodes.items[i].returns)
            read_epilog(lifter, &lifter->nodes.items[i]);
    }
    read_body(&frame);
    if (frame.mentions.count > 0)
        qsort(frame.mentions.items, frame.mentions.count, sizeof(Mention), compare_offsets);
    find_slots(&frame);
}
