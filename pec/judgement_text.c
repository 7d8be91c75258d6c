#include "pec/judgement_text.h"

#include <inttypes.h>

#include "base/text.h"

/* NULL unless the rule is proved. */
static const char *methods_text(const RuleJudgement *judgement)
{
    if (judgement->verdict != RULE_PROVED)
        return NULL;
    const Proof *proof = &judgement->proof;
    const char *method = proof->cases.items[0].argument.method;
    for (size_t i = 1; i < proof->cases.count; i++) {
        if (!text_equals(proof->cases.items[i].argument.method, method))
            return "Permute and Relate";
    }
    return method;
}

static const ProofCase *failed_case(const Proof *proof)
{
    if (proof->status != PROOF_NOT_FOUND || proof->cases.count == 0)
        return NULL;
    return &proof->cases.items[proof->cases.count - 1];
}

static const char *case_text(Arena *arena, const ProofCase *proof_case)
{
    const char *method = proof_case->argument.method;
    if (proof_case->aliases == NULL)
        return method;
    return arena_format(arena, "%s, where %s", method, proof_case->aliases);
}

static const char *cell_text(Arena *arena, const Symbol *symbol, int64_t index)
{
    if (symbol->kind != SYMBOL_ARRAY)
        return symbol->name;
    return arena_format(arena, "%s[%" PRId64 "]", symbol->name, index);
}

static const char *result_text(Arena *arena, const Counterexample *found)
{
    if (found->endless != SIDE_COUNT)
        return found->endless == SIDE_BEFORE ? "before never ends, after ends"
                                             : "before ends, after never ends";
    const Difference *difference = &found->difference;
    return arena_format(arena, "%s is %" PRId64 " before, %" PRId64 " after",
                        cell_text(arena, difference->symbol, difference->index),
                        difference->values[SIDE_BEFORE], difference->values[SIDE_AFTER]);
}

static void write_step(const ProofStep *step, FILE *stream)
{
    fprintf(stream, "    %s\n", step->title);
    for (size_t i = 0; i < step->lines.count; i++)
        fprintf(stream, "      %s\n", step->lines.items[i]);
}

static void write_counterexample(Arena *arena, const Counterexample *found, FILE *stream)
{
    const Bindings *bindings = &found->trial.bindings;
    fputs("  counterexample:\n", stream);
    for (size_t i = 0; i < bindings->rule->symbols->count; i++) {
        if (bindings->items[i].bound)
            fprintf(stream, "    %s := %s\n", bindings->rule->symbols->items[i]->name,
                    binding_text(arena, &bindings->items[i]));
    }

    const Cells *start = &found->trial.start;
    fputs("    start: ", stream);
    for (size_t i = 0; i < start->count; i++) {
        Cell cell = start->items[i];
        fprintf(stream, "%s = %" PRId64 ", ", cell_text(arena, cell.symbol, cell.index),
                cell.value);
    }
    fprintf(stream, "%s 0\n    result: %s\n", start->count > 0 ? "all else" : "everything",
            result_text(arena, found));
}

void judgement_write(Arena *arena, const RuleJudgement *judgement, FILE *stream)
{
    const Proof *proof = &judgement->proof;
    const char *methods = methods_text(judgement);
    fprintf(stream, "%s: %s%s%s (%.2f s)\n", judgement->rule->name,
            rule_verdict_name(judgement->verdict), methods != NULL ? " by " : "",
            methods != NULL ? methods : "", judgement->seconds);

    for (size_t i = 0; i < proof->cases.count; i++) {
        const ProofArgument *argument = &proof->cases.items[i].argument;
        if (!argument->wants_steps || argument->steps.count == 0)
            continue;
        fprintf(stream, "  %s:\n", case_text(arena, &proof->cases.items[i]));
        for (size_t j = 0; j < argument->steps.count; j++)
            write_step(&argument->steps.items[j], stream);
    }

    const ProofCase *failed = failed_case(proof);
    if (failed != NULL) {
        fprintf(stream, "  failed obligation (%s):\n", case_text(arena, failed));
        write_step(&failed->argument.failure, stream);
    }
    if (judgement->verdict == RULE_REFUTED)
        write_counterexample(arena, judgement->counterexample, stream);
    else if (judgement->verdict == RULE_INAPPLICABLE)
        fprintf(stream, "  %s\n", proof->contradiction);
    else if (judgement->out_of_time)
        fputs("  out of time\n", stream);
    else if (judgement->verdict == RULE_UNKNOWN)
        fputs("  no counterexample found: the rule may be sound, but beyond these methods\n",
              stream);
}

static json_t *step_json(const ProofStep *step)
{
    json_t *lines = json_array();
    for (size_t i = 0; i < step->lines.count; i++)
        json_array_append_new(lines, json_string(step->lines.items[i]));
    return json_pack("{s:s, s:o}", "title", step->title, "lines", lines);
}

static json_t *case_json(const ProofCase *proof_case)
{
    return json_pack("{s:s, s:s?}", "method", proof_case->argument.method, "aliases",
                     proof_case->aliases);
}

static json_t *proof_json(const Proof *proof)
{
    json_t *cases = json_array();
    for (size_t i = 0; i < proof->cases.count; i++) {
        const ProofArgument *argument = &proof->cases.items[i].argument;
        json_t *steps = json_array();
        for (size_t j = 0; j < argument->steps.count; j++)
            json_array_append_new(steps, step_json(&argument->steps.items[j]));
        json_t *entry = case_json(&proof->cases.items[i]);
        json_object_set_new(entry, "steps", steps);
        json_array_append_new(cases, entry);
    }
    return cases;
}

static json_t *counterexample_json(Arena *arena, const Counterexample *found)
{
    const Bindings *bindings = &found->trial.bindings;
    json_t *bound = json_object();
    for (size_t i = 0; i < bindings->rule->symbols->count; i++) {
        if (bindings->items[i].bound)
            json_object_set_new(bound, bindings->rule->symbols->items[i]->name,
                                json_string(binding_text(arena, &bindings->items[i])));
    }
    json_t *start = json_object();
    for (size_t i = 0; i < found->trial.start.count; i++) {
        Cell cell = found->trial.start.items[i];
        json_object_set_new(start, cell_text(arena, cell.symbol, cell.index),
                            json_integer(cell.value));
    }
    return json_pack("{s:o, s:o, s:s}", "bindings", bound, "start", start, "result",
                     result_text(arena, found));
}

json_t *judgement_json(Arena *arena, const RuleJudgement *judgement)
{
    const Proof *proof = &judgement->proof;
    json_t *object =
        json_pack("{s:s, s:s, s:f, s:s?, s:I}", "rule", judgement->rule->name, "verdict",
                  rule_verdict_name(judgement->verdict), "seconds", judgement->seconds, "method",
                  methods_text(judgement), "queries", (json_int_t)judgement->query_count);
    if (proof->cases.count > 0 && proof->cases.items[0].argument.wants_steps)
        json_object_set_new(object, "proof", proof_json(proof));

    const ProofCase *failed = failed_case(proof);
    if (failed != NULL) {
        json_t *obligation = case_json(failed);
        json_object_update_new(obligation, step_json(&failed->argument.failure));
        json_object_set_new(object, "obligation", obligation);
    }
    if (judgement->verdict == RULE_REFUTED)
        json_object_set_new(object, "counterexample",
                            counterexample_json(arena, judgement->counterexample));
    if (judgement->verdict == RULE_INAPPLICABLE)
        json_object_set_new(object, "reason", json_string(proof->contradiction));
    if (judgement->out_of_time)
        json_object_set_new(object, "reason", json_string("out of time"));
    return object;
}

void judgement_write_queries(const RuleJudgement *judgement, FILE *stream)
{
    for (size_t i = 0; i < judgement->proof.cases.count; i++) {
        const ProofCase *proof_case = &judgement->proof.cases.items[i];
        for (size_t j = 0; j < proof_case->queries.count; j++) {
            const SmtQuery *query = &proof_case->queries.items[j];
            fprintf(stream, "; %s: %s\n", judgement->rule->name, query->purpose);
            if (proof_case->aliases != NULL)
                fprintf(stream, "; where %s\n", proof_case->aliases);
            fprintf(stream, "; answer: %s\n(set-option :smt.mbqi false)\n%s(reset)\n\n",
                    query->answer, query->script);
        }
    }
}
