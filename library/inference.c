/* inference.c: regexes from examples, and rules from orderings. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/ordering.h"
#include "library/call.h"
#include "rei/rules/infer.h"

enum {
    MAX_JOBS = 1024,
    MAX_ORDERINGS = 100000,
};

/* In these two the public part comes first, so that a pointer to it is a pointer to the whole. */
typedef struct {
    LsratuneInference inference;
    Arena arena;
} OwnedInference;

typedef struct {
    LsratuneExplanation explanation;
    Arena arena;
} OwnedExplanation;

static bool read_side(Arena *arena, const char *const *words, size_t count, const char *name,
                      ExampleList *side, Diag *diag)
{
    if (!argument_require_texts(words, count, name, diag))
        return false;
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(arena, side, (Example){.word = words[i]});
    return true;
}

static bool read_examples(Arena *arena, const LsratuneExamples *given, size_t limit, Examples *out,
                          Diag *diag)
{
    *out = (Examples){0};
    if (!argument_require(given, "the examples", diag))
        return false;
    if (given->positive_count > limit || given->negative_count > limit - given->positive_count) {
        diag_error(diag, NO_POSITION, "there are more than %zu examples", limit);
        diag_help(diag, "keep a sample of them");
        return false;
    }
    return read_side(arena, given->positives, given->positive_count, "positive", &out->positives,
                     diag) &&
           read_side(arena, given->negatives, given->negative_count, "negative", &out->negatives,
                     diag);
}

static bool read_options(const LsratuneInferOptions *given, InferOptions *out, Diag *diag)
{
    *out = (InferOptions){
        .costs = UNIT_COSTS,
        .wildcard = given->wildcard,
        .classes = given->classes,
        .class_count = given->class_count,
        .allowed_errors = given->allowed_errors,
        .backend = INFER_CPU,
        .jobs = given->jobs,
        .max_bytes = given->max_bytes,
        .max_seconds = given->max_seconds,
        .max_cost = given->max_cost,
    };
    if (!(given->max_seconds >= 0) || given->jobs > MAX_JOBS) {
        diag_error(diag, NO_POSITION, "max_seconds or jobs is out of range");
        diag_help(diag, "give no negative time, and at most %d jobs", MAX_JOBS);
        return false;
    }
    return argument_require_texts(given->classes, given->class_count, "class", diag) &&
           (given->costs == NULL || infer_parse_costs(given->costs, &out->costs, diag));
}

static bool infer(OwnedInference *owned, const LsratuneExamples *given_examples,
                  const LsratuneInferOptions *given_options, Diag *diag)
{
    Examples examples;
    InferOptions options;
    InferResult result;
    if (!read_examples(&owned->arena, given_examples, EXAMPLES_MAX_WORDS, &examples, diag) ||
        !read_options(given_options, &options, diag) ||
        !infer_regex(&owned->arena, &examples, &options, &result, diag))
        return false;
    owned->inference = (LsratuneInference){
        .status = infer_status_name(result.status),
        .regex = result.regex,
        .cost = result.cost,
        .lower_bound = result.lower_bound,
        .errors = result.errors,
    };
    return true;
}

LsratuneInference *lsratune_infer(const LsratuneExamples *examples,
                                  const LsratuneInferOptions *options, LsratuneError *error)
{
    static const LsratuneInferOptions defaults = {0};
    PublicCall call;
    call_begin(&call);
    OwnedInference *owned = MEMORY_NEW(OwnedInference, 1);
    bool has_run = infer(owned, examples, options != NULL ? options : &defaults, &call.diag);
    if (call_end(&call, has_run, error))
        return &owned->inference;
    lsratune_inference_free(&owned->inference);
    return NULL;
}

void lsratune_inference_free(LsratuneInference *inference)
{
    OwnedInference *owned = (OwnedInference *)inference;
    if (owned != NULL)
        arena_free(&owned->arena);
    free(owned);
}

/* Puts the words in capitals. */
static bool read_orderings(Arena *arena, size_t length, ExampleList *side, Diag *diag)
{
    for (size_t i = 0; i < side->count; i++) {
        Ordering ordering;
        if (!ordering_parse(side->items[i].word, length, NO_POSITION, &ordering, diag))
            return false;
        OrderingText text = ordering_text(&ordering);
        side->items[i].word = arena_string(arena, text.letters);
    }
    return true;
}

static bool read_sides(Arena *arena, const LsratuneExamples *given, Examples *out, Diag *diag)
{
    if (!read_examples(arena, given, MAX_ORDERINGS, out, diag))
        return false;
    size_t length = out->positives.count > 0 ? strlen(out->positives.items[0].word) : 0;
    if (length < 2 || length > ORDERING_MAX_LENGTH || out->negatives.count == 0) {
        diag_error(diag, NO_POSITION, "an explanation needs winners and losers of 2 to 26 letters");
        diag_help(diag, "give at least one of each; for other words, call lsratune_infer");
        return false;
    }
    return read_orderings(arena, length, &out->positives, diag) &&
           read_orderings(arena, length, &out->negatives, diag);
}

static bool explain(OwnedExplanation *owned, const LsratuneExamples *given, Diag *diag)
{
    Arena *arena = &owned->arena;
    Examples examples;
    RuleOptions options = {.backend = INFER_CPU, .work = 1}; /* too little for any proof */
    RuleFrontier found;
    if (!read_sides(arena, given, &examples, diag) ||
        !infer_rules(arena, &examples, NULL, &options, &found, diag))
        return false;
    LsratuneRule *rules = ARENA_NEW(arena, LsratuneRule, found.rules.count);
    owned->explanation = (LsratuneExplanation){.rules = rules, .count = found.rules.count};
    for (size_t i = 0; i < found.rules.count; i++) {
        const FoundRule *each = &found.rules.items[i];
        rules[i] = (LsratuneRule){
            .regex = order_rule_regex(arena, each->rule),
            .sentence = order_rule_sentence(arena, each->rule, NULL),
            .cost = each->cost,
            .errors = each->errors,
        };
        if (each == found.chosen)
            owned->explanation.chosen = &rules[i];
    }
    return true;
}

LsratuneExplanation *lsratune_explain(const LsratuneExamples *examples, LsratuneError *error)
{
    PublicCall call;
    call_begin(&call);
    OwnedExplanation *owned = MEMORY_NEW(OwnedExplanation, 1);
    if (call_end(&call, explain(owned, examples, &call.diag), error))
        return &owned->explanation;
    lsratune_explanation_free(&owned->explanation);
    return NULL;
}

void lsratune_explanation_free(LsratuneExplanation *explanation)
{
    OwnedExplanation *owned = (OwnedExplanation *)explanation;
    if (owned != NULL)
        arena_free(&owned->arena);
    free(owned);
}
