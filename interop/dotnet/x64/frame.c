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
    bool is_realigned; /* on x86: it has a frame pointer, but locals are reached from esp */
    int64_t pushed;    /* on x86: bytes of arguments on the stack at the present line */
} Frame;

/* Returns whether an address from the stack pointer is in the frame, and not among the arguments
 * that x86 has pushed. Their size is printed after a slot's offset, or in its place if that is 0.
 */
static bool discount_pushes(Frame *frame, const Line *line, const Term *term, int64_t *offset)
{
    int64_t own = text_equals(line->opcode, "push") ? frame->lifter->machine->set->word_size : 0;
    if (term->pushed != 0)
        frame->pushed = term->pushed - own;
    else if (own != 0)
        frame->pushed = *offset - own;
    *offset -= term->pushed != 0 ? 0 : frame->pushed + own;
    return *offset >= 0 || frame->pushed == 0;
}

static void follow_pushes(Frame *frame, const Line *line)
{
    const Term *amount = &line->terms[1];
    bool adjusts = term_is_register(&line->terms[0], STACK_POINTER) && amount->kind == TERM_NUMBER;
    if (text_equals(line->opcode, "push"))
        frame->pushed += frame->lifter->machine->set->word_size;
    else if (adjusts && text_equals(line->opcode, "sub"))
        frame->pushed += amount->number;
    else if (adjusts || (line->shape == SHAPE_CALL && !line->callee->is_special))
        frame->pushed = 0;
}

static void mention(Frame *frame, const Line *line, Term *term, bool in_prolog)
{
    Lifter *lifter = frame->lifter;
    Register pointer = lifter->frame_pointer;
    bool is_from_frame = pointer != NO_REGISTER && (term->reg == pointer || term->index == pointer);
    bool is_from_stack =
        term->reg == STACK_POINTER && (pointer == NO_REGISTER || frame->is_realigned);
    if (term->kind != TERM_MEMORY || (!is_from_frame && !is_from_stack))
        return;
    bool is_indexed = term->index != NO_REGISTER;
    Mention found = {term->number, term->width, .initialises = line->role == ROLE_FRAME,
                     .term = term};
    if (is_from_stack && !in_prolog && x64_is_x86(lifter->machine) &&
        !discount_pushes(frame, line, term, &found.offset))
        return;
    found.offset += is_from_frame ? frame->frame_pointer : frame->stack_pointer;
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
    else if (term_is_register(first, STACK_POINTER) && text_equals(line->opcode, "and"))
        frame->is_realigned = true;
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
    /* What it loads from outside the frame is the cookie that guards it. */
    bool is_cookie =
        second->kind == TERM_MEMORY && (second->reg == NO_REGISTER || second->reg == first->reg);
    if (second->kind == TERM_NUMBER || line_has_trait(line, X64_SELF_CONSTANT) || is_cookie)
        frame->scratch |= regset_of(first->reg);
    else
        frame->scratch &= ~regset_of(first->reg);
    return is_cookie ? ROLE_FRAME : ROLE_BODY;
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

static void read_epilog(Lifter *lifter, const FlowNode *node)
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
        follow_pushes(frame, line);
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
