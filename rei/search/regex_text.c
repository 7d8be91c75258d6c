#include "rei/search/regex_text.h"

typedef enum {
    BINDS_AS_UNION,
    BINDS_AS_CONCATENATION,
    BINDS_AS_REPEAT,
    BINDS_AS_ATOM,
} Binding;

typedef struct {
    const char *text;
    Binding binding;
} Regex;

typedef struct {
    Arena *arena;
    const Problem *problem;
    Backend *backend;
    Diag *diag;
} Writer;

static const char *bound(const Writer *writer, Regex regex, Binding needed)
{
    return regex.binding >= needed ? regex.text : arena_format(writer->arena, "(%s)", regex.text);
}

static Regex join(const Writer *writer, Regex left, const char *sign, Regex right, Binding binding)
{
    const char *text = arena_format(writer->arena, "%s%s%s", bound(writer, left, binding), sign,
                                    bound(writer, right, binding));
    return (Regex){text, binding};
}

static bool write_language(const Writer *writer, uint32_t language, Regex *regex);

static bool write_step(const Writer *writer, RegexStep step, Regex *regex)
{
    if (step.op == OPERATOR_QUESTION || step.op == OPERATOR_STAR) {
        regex->text = arena_format(writer->arena, "%s%c", bound(writer, *regex, BINDS_AS_ATOM),
                                   step.op == OPERATOR_STAR ? '*' : '?');
        regex->binding = BINDS_AS_REPEAT;
        return true;
    }

    Regex operand;
    if (!write_language(writer, step.operand, &operand))
        return false;
    if (step.op == OPERATOR_UNION)
        *regex = join(writer, operand, "|", *regex, BINDS_AS_UNION);
    else if (step.op == OPERATOR_PREPEND)
        *regex = join(writer, operand, "", *regex, BINDS_AS_CONCATENATION);
    else
        *regex = join(writer, *regex, "", operand, BINDS_AS_CONCATENATION);
    return true;
}

static bool write_language(const Writer *writer, uint32_t language, Regex *regex)
{
    Origin origin = 0;
    if (!writer->backend->read_origin(writer->backend, language, &origin, writer->diag))
        return false;
    RegexStep step = origin_step(origin);
    if (step.op != OPERATOR_ATOM)
        return write_language(writer, origin_language(origin), regex) &&
               write_step(writer, step, regex);
    *regex = (Regex){writer->problem->atom_texts[origin_language(origin)], BINDS_AS_ATOM};
    return true;
}

const char *regex_text(Arena *arena, const Problem *problem, Backend *backend, const Answer *answer,
                       Diag *diag)
{
    Writer writer = {arena, problem, backend, diag};
    Regex regex;
    if (!write_language(&writer, answer->language, &regex))
        return NULL;
    for (size_t i = answer->context.step_count; i-- > 0;) {
        if (!write_step(&writer, answer->context.steps[i], &regex))
            return NULL;
    }
    return regex.text;
}
