#include "pec/rewrite.h"

#include "base/memory.h"
#include "cli/command.h"
#include "pec/judgement_text.h"
#include "pec/language/print.h"

static const Flag flags[] = {
    {"--line", "N", "use only a match that starts on this line", false},
    {"--bind", "NAME=EXPR", "fix a var, const or expr parameter", true},
    {"--timeout", "SECONDS", "for the proof, and again for the conditions (default: 60)", false},
};

static void print_notes(const char *path, const Rewriting *rewriting)
{
    for (size_t i = 0; i < rewriting->notes.count; i++) {
        const RewriteNote *note = &rewriting->notes.items[i];
        if (note->line > 0)
            fprintf(stderr, "%s:%zu: %s\n%s", path, note->line, note->text, note->bindings);
        else
            fprintf(stderr, "%s: %s\n", path, note->text);
    }
}

/* A misspelt output would make the real one dead. */
static void warn_of_unused_outputs(const char *path, const Program *program)
{
    for (size_t i = 0; i < program->outputs.count; i++) {
        const Symbol *output = program->outputs.items[i];
        if (!output->used)
            fprintf(stderr, "%s: warning: the output '%s' is nowhere in the code\n", path,
                    output->name);
    }
}

static CommandResult run_rewrite(const Invocation *invocation)
{
    const Arguments *arguments = invocation->arguments;
    Arena *arena = invocation->arena;
    Diag *diag = invocation->diag;
    const Words *binds = arguments_all(arguments, "--bind");
    RewriteOptions options = {.binds = binds->items, .bind_count = binds->count};
    uint64_t line = 0;
    if (!arguments_unsigned(arguments, "--line", 1, SIZE_MAX, &line, diag) ||
        !arguments_number(arguments, "--timeout", 1e-6, 1e6, &options.seconds, diag))
        return COMMAND_FAILED;
    options.line = line;

    const char *path = arguments->operands.items[1];
    const Rule *rule = rule_read(arena, arguments->operands.items[0], diag);
    const Program *program = rule != NULL ? program_read(arena, path, diag) : NULL;
    if (program == NULL)
        return COMMAND_FAILED;
    warn_of_unused_outputs(path, program);

    Judgement judgement = rule_prove(arena, rule, (ProverOptions){.seconds = options.seconds});
    Rewriting rewriting;
    if (!rule_apply(arena, &judgement, program, options, &rewriting, diag))
        return COMMAND_FAILED;
    if (judgement.verdict != RULE_PROVED)
        judgement_write(arena, &judgement, stderr);
    print_notes(path, &rewriting);
    if (rewriting.program == NULL)
        return COMMAND_NEGATIVE;
    program_write(rewriting.program, stdout);
    return COMMAND_DONE;
}

const Command rewrite_command = {
    .name = "rewrite",
    .operands = "RULE.pec PROGRAM.prog",
    .summary = "Apply a proved rule to a program, or say which condition fails",
    .example = "lsratune rewrite rules/loop_peeling.pec rules/examples/hundred.prog",
    .least_operands = 2,
    .most_operands = 2,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run_rewrite,
};
