#include "pec/rewrite.h"

#include "base/text_stream.h"
#include "pec/language/effects.h"
#include "pec/rewrite/establish.h"
#include "pec/rewrite/given.h"

enum {
    MATCH_EFFORT_LIMIT = 20000000,
    NOTE_LIMIT = 10,
    LONGEST_BINDING_SHOWN = 200,
};

typedef struct {
    Arena *arena;
    Smt smt; /* its arena is reset for each match */
    Program program;
    size_t original_symbol_count;
    Rewriting *result;
    const Stmt *refused_at; /* the start of the match that the last note is about */
    size_t checks_passed;   /* by that match */
} Rewriter;

static const char *bindings_text(Arena *arena, const Bindings *bindings)
{
    TextStream text;
    FILE *stream = text_stream_open(&text);
    for (size_t i = 0; i < bindings->rule->symbols->count; i++) {
        if (bindings->items[i].bound)
            fprintf(stream, "  %s := %.*s\n", bindings->rule->symbols->items[i]->name,
                    LONGEST_BINDING_SHOWN, binding_text(arena, &bindings->items[i]));
    }
    return text_stream_close(&text, arena);
}

static void add_note(Rewriter *rewriter, const Match *match, const char *text)
{
    RewriteNote note = {.text = arena_string(rewriter->arena, text)};
    if (match != NULL) {
        note.line = match->code.items[0].line;
        note.bindings = bindings_text(rewriter->arena, &match->bindings);
    }
    ARRAY_PUSH(rewriter->arena, &rewriter->result->notes, note);
}

/* Of the matches that start at one statement, the one that came nearest is reported. */
static void note_refusal(Rewriter *rewriter, const Match *match, Objection objection)
{
    if (match->code.items == rewriter->refused_at) {
        if (objection.checks_passed <= rewriter->checks_passed)
            return;
        rewriter->result->notes.count--;
    }
    if (rewriter->result->notes.count == NOTE_LIMIT)
        return;
    rewriter->refused_at = match->code.items;
    rewriter->checks_passed = objection.checks_passed;
    add_note(rewriter, match, objection.text);
}

static const Expr *replace_nothing(void *context, const Expr *expr)
{
    (void)context;
    (void)expr;
    return NULL;
}

static void apply_match(Rewriter *rewriter, const Match *match, Statements rewritten)
{
    Program *program = arena_copy(rewriter->arena, &rewriter->program, 1, sizeof *program);
    /* A deep copy, since parts of it are in memory that ends with the match. */
    program->code = code_replace(rewriter->arena, rewritten, replace_nothing, NULL);

    /* With no list, every variable is an output, and a new temporary must not become one. */
    Effects effects = effects_of(rewriter->arena, program->symbols, NULL, program->code);
    for (size_t i = rewriter->original_symbol_count; i < program->symbols->count; i++)
        program->lists_outputs |= effects.writes[i];

    rewriter->result->program = program;
    rewriter->result->notes.count = 0;
    add_note(rewriter, match,
             arena_format(rewriter->arena, "applied %s", match->bindings.rule->name));
}

static bool consider(void *context, const Match *offered)
{
    Rewriter *rewriter = context;
    Smt *smt = &rewriter->smt;
    arena_reset(smt->arena);
    Match match = *offered;
    establish_constants(smt, &rewriter->program, &match);

    Statements after = match.bindings.rule->sides[SIDE_AFTER];
    Statements replacement = instantiate_code(smt->arena, &match.bindings, after, PASS_BY_TEXT);
    if (code_equal(replacement, match.code))
        return smt_out_of_time(smt);

    Statements rewritten =
        site_replace(smt->arena, rewriter->program.code, match.site, replacement);
    Objection objection = establish_conditions(smt, &rewriter->program, &match, rewritten);
    if (objection.text == NULL)
        apply_match(rewriter, &match, rewritten);
    else
        note_refusal(rewriter, &match, objection);
    return objection.text == NULL || smt_out_of_time(smt);
}

static void search(Rewriter *rewriter, const Bindings *given, RewriteOptions options)
{
    Arena scratch = {0};
    rewriter->smt =
        smt_open(&scratch, options.seconds > 0 ? options.seconds : PROVER_DEFAULT_SECONDS);
    MatchRequest request = {options.line, MATCH_EFFORT_LIMIT, consider, rewriter};
    bool complete = match_program(rewriter->arena, given, rewriter->program.code, request) &&
                    !smt_out_of_time(&rewriter->smt);
    smt_close(&rewriter->smt);
    arena_free(&scratch);

    if (rewriter->result->program == NULL && !complete)
        add_note(rewriter, NULL, "gave up with matches left to try; name a place with --line");
    else if (rewriter->result->notes.count == 0)
        add_note(rewriter, NULL,
                 arena_format(rewriter->arena, "%s matches nothing that it would change",
                              given->rule->name));
}

bool rule_apply(Arena *arena, const RuleJudgement *judgement, const Program *program,
                RewriteOptions options, Rewriting *rewriting, Diag *diag)
{
    const Rule *rule = judgement->rule;
    *rewriting = (Rewriting){0};
    Rewriter rewriter = {
        .arena = arena,
        .program = *program,
        .original_symbol_count = program->symbols->count,
        .result = rewriting,
    };
    Symbols *symbols = symbols_copy(arena, program->symbols);
    rewriter.program.symbols = symbols;
    Bindings given = bindings_create(arena, rule, symbols);
    for (size_t i = 0; i < options.bind_count; i++) {
        if (!given_parse(arena, options.binds[i], symbols, &given, diag))
            return false;
    }

    const Symbol *missing = given_complete(arena, symbols, &given);
    if (judgement->verdict != RULE_PROVED)
        add_note(&rewriter, NULL,
                 arena_format(arena, "refusing to apply %s, which is not proved", rule->name));
    else if (missing != NULL && (missing->kind == SYMBOL_STMT || missing->arity > 0))
        add_note(&rewriter, NULL,
                 arena_format(arena, "no match settles %s, which 'before' lacks", missing->name));
    else if (missing != NULL)
        add_note(&rewriter, NULL,
                 arena_format(arena, "no match settles %s; give it with --bind '%s=...'",
                              missing->name, missing->name));
    else
        search(&rewriter, &given, options);
    return true;
}
