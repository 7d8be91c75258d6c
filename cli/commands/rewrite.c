/* rewrite.c: a proved rule, applied to a program. */
#include "pec/rewrite.h"
#include "pec/smt/solver.h"

#include <math.h>
#include <signal.h>
#include <unistd.h>

#include "base/bundled.h"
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

static void give_up(int signal_number)
{
    (void)signal_number;
    static const char message[] = "lsratune: out of time; raise --timeout to go on\n";
    ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    (void)written;
    _exit(STATUS_NEGATIVE);
}

/* Z3 does not always heed its limits, so an alarm stands behind them. */
static bool prove_and_apply(const Invocation *invocation, const Rule *rule, const Program *program,
                            RewriteOptions options, Rewriting *rewriting)
{
    Arena *arena = invocation->arena;
    unsigned allowed = (unsigned)ceil(options.seconds + PROVER_GRACE_SECONDS);
    signal(SIGALRM, give_up);
    alarm(allowed);
    RuleJudgement judgement = rule_prove(arena, rule, (ProverOptions){.seconds = options.seconds});
    alarm(allowed);
    bool tried = rule_apply(arena, &judgement, program, options, rewriting, invocation->diag);
    alarm(0);
    if (tried && judgement.verdict != RULE_PROVED)
        judgement_write(arena, &judgement, stderr);
    return tried;
}

static CommandResult run_rewrite(const Invocation *invocation)
{
    const Arguments *arguments = invocation->arguments;
    Arena *arena = invocation->arena;
    Diag *diag = invocation->diag;
    const TextList *binds = arguments_all(arguments, "--bind");
    RewriteOptions options = {
        .binds = binds->items,
        .bind_count = binds->count,
        .seconds = PROVER_DEFAULT_SECONDS,
    };
    uint64_t line = 0;
    if (!arguments_unsigned(arguments, "--line", 1, SIZE_MAX, &line, diag) ||
        !arguments_number(arguments, "--timeout", 1e-6, 1e6, &options.seconds, diag) ||
        !smt_load(diag))
        return COMMAND_FAILED;
    options.line = line;

    const char *rule_path =
        bundled_or_path(arena, BUNDLED_RULES, arguments->operands.items[0], diag);
    const Rule *rule = rule_path != NULL ? rule_read(arena, rule_path, diag) : NULL;
    if (rule == NULL)
        return COMMAND_FAILED;
    const char *path = bundled_or_path(arena, BUNDLED_PROGRAMS, arguments->operands.items[1], diag);
    const Program *program = path != NULL ? program_read(arena, path, diag) : NULL;
    if (program == NULL)
        return COMMAND_FAILED;
    warn_of_unused_outputs(path, program);

    Rewriting rewriting;
    if (!prove_and_apply(invocation, rule, program, options, &rewriting))
        return COMMAND_FAILED;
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
    .example = "lsratune rewrite loop_peeling hundred",
    .least_operands = 2,
    .most_operands = 2,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run_rewrite,
};
