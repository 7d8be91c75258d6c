/* Reads the input as a rule or else as a program, prints it and reads it back, and matches the two
 * kinds against each other. The solver is left out, as its time has no tight bound. */
#include "tests/fuzz/reader.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/text_stream.h"
#include "pec/language/interpreter.h"
#include "pec/language/print.h"
#include "pec/proof/aliasing.h"
#include "pec/proof/nests.h"
#include "pec/rewrite/given.h"
#include "pec/rewrite/match.h"

enum {
    ROUND_LIMIT = 4,
    MATCH_EFFORT_LIMIT = 2000,
    ALIASINGS_TRIED = 3,
};

static const char sample_program[] = "live a, r; m = r; x = a[m] + 1; r = m;"
                                     "for (i = 0; i < n; i++) { a[i + 1] = a[i] * 2; }"
                                     "if (x < n) { r = 1; } else { r = 1; x--; }";

static const char *const sample_rules[] = {
    "rule r var X, Y; stmt S; before { X = Y; S; Y = X; } after { }",
    "rule r var I; const C; expr E; stmt S; before { while (E[I]) { S[I + C]; I++; } } after { }",
    "rule r array A; expr E, F; stmt S; before { if (E) { S; A[F] = E; } else { S; } } after { }",
};

static void require(bool holds, const char *property)
{
    if (holds)
        return;
    fprintf(stderr, "it is not so that %s\n", property);
    abort();
}

static const char *program_text(Arena *arena, const Program *program)
{
    TextStream text;
    program_write(program, text_stream_open(&text));
    return text_stream_close(&text, arena);
}

static const char *rule_text(Arena *arena, const Rule *rule)
{
    static const char *const keywords[] = {"var", "array", "const", "expr", "stmt"};
    TextStream text;
    FILE *stream = text_stream_open(&text);
    fprintf(stream, "rule %s\n", rule->name);
    for (size_t i = 0; i < rule->symbols->count; i++) {
        const Symbol *symbol = rule->symbols->items[i];
        if (symbol->kind != SYMBOL_INDEX)
            fprintf(stream, "%s %s;\n", keywords[symbol->kind], symbol->name);
    }
    for (Side side = 0; side < SIDE_COUNT; side++)
        fprintf(stream, "%s %s\n", side_name(side), code_text(arena, rule->sides[side]));
    fputs("where {\n", stream);
    for (size_t i = 0; i < rule->conditions.count; i++)
        fprintf(stream, "%s;\n", condition_text(arena, &rule->conditions.items[i]));
    fputs("}\n", stream);
    return text_stream_close(&text, arena);
}

typedef struct {
    Arena scratch;
    const Program *program;
} Matching;

static bool check_match(void *context, const Match *match)
{
    Matching *matching = context;
    Arena *arena = &matching->scratch;
    Statements code = matching->program->code;
    arena_reset(arena);
    Statements before = match->bindings.rule->sides[SIDE_BEFORE];
    Statements instance = instantiate_code(arena, &match->bindings, before, PASS_BY_TEXT);
    require(code_equal(site_replace(arena, code, match->site, instance), code),
            "'before' put in place of its match gives the same program");
    site_live_after(arena, matching->program, match->site);
    return true;
}

static void match(Arena *arena, const Rule *rule, const Program *program)
{
    Symbols *symbols = symbols_copy(arena, program->symbols);
    Bindings given = bindings_create(arena, rule, symbols);
    if (given_complete(arena, symbols, &given) != NULL)
        return;
    Matching matching = {.program = program};
    MatchRequest request = {0, MATCH_EFFORT_LIMIT, check_match, &matching};
    match_program(arena, &given, program->code, request);
    arena_free(&matching.scratch);
}

static void use_rule(Arena *arena, const Rule *rule, Diag *diag)
{
    const char *text = rule_text(arena, rule);
    const Rule *again = rule_parse(arena, "printed", text, diag);
    require(again != NULL && text_equals(rule_text(arena, again), text), "a rule reads back");

    Aliasing aliasing = aliasing_first(arena, rule);
    for (size_t i = 0; i < ALIASINGS_TRIED && (i == 0 || aliasing_next(&aliasing)); i++) {
        Nests nests;
        nests_find(arena, aliasing_apply(arena, &aliasing), &nests);
    }
    match(arena, rule, program_parse(arena, "sample", sample_program, diag));
}

static Execution run(Arena *arena, const Program *program)
{
    Execution execution = execution_start(arena, program->symbols, &(Cells){0}, ROUND_LIMIT);
    execution_run(&execution, program->code);
    return execution;
}

static void use_program(Arena *arena, const Program *program, Diag *diag)
{
    const char *text = program_text(arena, program);
    const Program *again = program_parse(arena, "printed", text, diag);
    require(again != NULL && text_equals(program_text(arena, again), text), "a program reads back");

    Execution first = run(arena, program);
    Execution second = run(arena, again);
    Difference difference;
    require(first.status == second.status && first.steps == second.steps &&
                !executions_differ(&first, &second, &program->outputs, &difference),
            "a printed program runs as the original does");

    for (size_t i = 0; i < COUNT_OF(sample_rules); i++)
        match(arena, rule_parse(arena, "sample", sample_rules[i], diag), program);
}

static bool read_rule_or_program(Arena *arena, const char *path, Diag *diag)
{
    const Rule *rule = rule_read(arena, path, diag);
    if (rule != NULL) {
        use_rule(arena, rule, diag);
        return true;
    }
    require(diag->kind == DIAG_BAD_INPUT && diag->help[0] != '\0', "a refused rule gets a remedy");
    const Program *program = program_read(arena, path, diag);
    if (program != NULL)
        use_program(arena, program, diag);
    return program != NULL;
}

const Reader reader = {"rule", "input.pec", read_rule_or_program};
