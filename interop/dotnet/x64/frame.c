/* frame.c: prologs, epilogs, and the addresses in the frame. */
#include "base/text.h"
#include "interop/dotnet/x64/x64.h"

typedef struct {
    Lifter *lifter;
    /* Both from the return address. */
    int64_t stack_pointer;
    int64_t frame_pointer;
    /* In the prolog: the registers that hold no parameter, and the latest constant loaded. */
    RegSet scratch;
    int64_t constant;
} Frame;

static void mention(Frame *frame, const Line *line, Term *term, bool in_prolog)
{
    Lifter *lifter = frame->lifter;
    bool has_frame_pointer = lifter->frame_pointer != NO_REGISTER;
    Register base = has_frame_pointer ? lifter->frame_pointer : STACK_POINTER;
    if (term->kind != TERM_MEMORY || (term->reg != base && term->index != base))
        return;
    bool is_indexed = term->index != NO_REGISTER;
    Mention found = {.width = term->width, .initialises = line->role == ROLE_FRAME, .term = term};
    found.offset = term->number;
    found.offset += has_frame_pointer ? frame->frame_pointer : frame->stack_pointer;
    if (is_indexed && in_prolog) {
        /* The loop that zeroes a large frame counts up from a negative constant. */
        found.offset += frame->constant;
        found.width -= frame->constant;
    } else if (is_indexed || line->shape == SHAPE_ADDRESS) {
        found.takes_address = true;
        found.width = 1;
    }
    lift_mention(lifter, found);
}

/* Returns whether the line's only work is to place the frame. */
static bool follow_pointers(Frame *frame, const Line *line)
{
    const Term *first = &line->terms[0];
    const Term *second = &line->terms[1];
    bool is_address = line->shape == SHAPE_ADDRESS;
    if (line->shape == SHAPE_STACK)
        frame->stack_pointer -= frame->lifter->machine->set->word_size;
    else if (term_is_register(first, STACK_POINTER) && second->kind == TERM_NUMBER)
        frame->stack_pointer -= second->number;
    else if (term_is_register(first, STACK_POINTER))
        frame->stack_pointer += frame->constant; /* after a probe of the new frame's pages */
    else if (first->kind == TERM_REGISTER && !lift_is_location(frame->lifter, first->reg))
        frame->frame_pointer = frame->stack_pointer + second->number;
    else if (is_address && second->reg == STACK_POINTER)
        frame->constant = second->number;
    else
        return line->shape == SHAPE_CALL || text_equals(line->opcode, "test");
    return true;
}

/* What is not frame work in a prolog moves parameters to their homes, or zeroes locals. */
static Role prolog_role(Frame *frame, const Line *line)
{
    const Term *first = &line->terms[0];
    const Term *second = &line->terms[1];
    RegSet saved = lift_saved_registers(frame->lifter);
    if (first->kind == TERM_MEMORY && term_is_among(second, saved & frame->scratch))
        return ROLE_DROPPED;
    if (first->kind == TERM_MEMORY)
        return term_is_among(second, ~frame->scratch) ? ROLE_BODY : ROLE_FRAME;
    if (!term_is_among(first, ~(RegSet)0))
        return ROLE_BODY;
    if (term_is_among(first, frame->scratch) && text_equals(line->opcode, "add"))
        return ROLE_FRAME;

    if (second->kind == TERM_NUMBER)
        frame->constant = second->number;
    if (second->kind == TERM_NUMBER || line_has_trait(line, X64_SELF_CONSTANT))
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
        if (term_is_among(first, saved_vectors) && line->terms[1].kind == TERM_MEMORY &&
            line->shape == SHAPE_MOVE)
            line->role = ROLE_DROPPED;
        else if (term_is_register(first, STACK_POINTER))
            line->role = ROLE_FRAME;
        else if (line->shape != SHAPE_STACK && line->term_count > 0)
            return;
    }
}

static void read_body(Frame *frame)
{
    Lifter *lifter = frame->lifter;
    for (size_t i = 0; i < lifter->lines.count; i++) {
        Line *line = &lifter->lines.items[i];
        if (line->shape == SHAPE_STACK)
            line->role = term_is_among(line->terms, lift_saved_registers(lifter)) ? ROLE_DROPPED
                                                                                  : ROLE_FRAME;
        if (i < lifter->prolog_end || line->role != ROLE_BODY)
            continue;
        for (unsigned j = 0; j < line->term_count; j++)
            mention(frame, line, &line->terms[j], false);
    }
}

void x64_read_frame(Lifter *lifter)
{
    Frame frame = {.lifter = lifter};
    read_prolog(&frame);
    for (size_t i = 0; i < lifter->nodes.count; i++) {
        if (lifter->nodes.items[i].returns)
            read_epilog(lifter, &lifter->nodes.items[i]);
    }
    read_body(&frame);
}
