/* answers_json.c: the answers as --json prints them. docs/reference.md lists the keys. */
#include "cli/answers.h"
#include "lsra/candidate_text.h"
#include "lsra/options.h"
#include "reports/wording.h"

json_t *candidate_json(const Candidate *candidate, bool has_options)
{
    json_t *options = json_object();
    for (Option option = 0; has_options && option < OPTION_COUNT; option++)
        json_object_set_new(options, option_name(option),
                            json_boolean(option_is_on(candidate, option)));
    return json_pack("{ss so ss}", "ordering", ordering_text(&candidate->ordering).letters,
                     "options", options, "genes", candidate_options_text(candidate).text);
}

json_t *pick_json(const PickRow *pick, bool has_options)
{
    if (pick == NULL)
        return json_null();
    json_t *object = candidate_json(&pick->candidate, has_options);
    json_object_set_new(object, "train", json_finite(pick->train));
    json_object_set_new(object, "holdout", json_finite(pick->holdout));
    json_object_set_new(object, "fitness", json_finite(pick->fitness));
    json_object_set_new(object, "verdict", json_text(pick->verdict));
    json_object_set_new(object, "reason", json_text(pick->reason));
    return object;
}

static json_t *gates_json(const RunResults *results, const CorpusRow *corpus)
{
    json_t *list = json_array();
    for (size_t i = 0; i < results->gates.count; i++) {
        const GateRow *gate = &results->gates.items[i];
        if (gate->corpus == corpus->position)
            json_array_append_new(list,
                                  json_pack("{ss so so ss}", "name", gate->name, "value",
                                            json_finite(gate->value), "bound",
                                            json_finite(gate->bound), "outcome", gate->outcome));
    }
    return list;
}

json_t *corpora_json(const RunResults *results)
{
    json_t *list = json_array();
    for (size_t i = 0; i < results->corpora.count; i++) {
        const CorpusRow *corpus = &results->corpora.items[i];
        json_t *object = json_object();
        json_object_set_new(object, "name", json_text(corpus->name));
        json_object_set_new(object, "evaluator", json_text(corpus->evaluator));
        json_object_set_new(object, "verdict", json_text(corpus->verdict));
        json_object_set_new(object, "reason", json_text(corpus->reason));
        json_object_set_new(object, "ratio", json_finite(corpus->ratio));
        json_object_set_new(object, "low", json_finite(corpus->ratio_low));
        json_object_set_new(object, "high", json_finite(corpus->ratio_high));
        json_object_set_new(object, "improved", json_integer((json_int_t)corpus->improved));
        json_object_set_new(object, "same", json_integer((json_int_t)corpus->same));
        json_object_set_new(object, "regressed", json_integer((json_int_t)corpus->regressed));
        json_object_set_new(object, "gates", gates_json(results, corpus));
        json_array_append_new(list, object);
    }
    return list;
}

static json_t *next_json(const Answers *answers, const RunRow *run)
{
    Arena arena = {0};
    json_t *step = json_text(next_step_text(&arena, run, answers->database));
    arena_free(&arena);
    return step;
}

static json_t *extended_json(const Answers *answers)
{
    const RunRow *run = answers->extended_run;
    const RunResults *results = &answers->extended;
    if (run == NULL)
        return json_null();
    json_t *object = pick_json(results_pick(results, ROLE_WINNER), true);
    json_object_set_new(object, "run", json_integer(run->id));
    json_object_set_new(object, "evaluations", json_integer((json_int_t)run->evaluations));
    json_object_set_new(object, "next", next_json(answers, run));
    json_object_set_new(object, "policy", json_text(run->policy));
    json_object_set_new(object, "corpora", corpora_json(results));
    return object;
}

json_t *answers_json(const Answers *answers)
{
    const RunRow *run = answers->run;
    const RunResults *results = &answers->results;
    bool has_options = run->allocator_version != 0;
    json_t *object = json_object();
    json_object_set_new(object, "run", json_integer(run->id));
    json_object_set_new(object, "config", json_text(run->config));
    json_object_set_new(object, "evaluations", json_integer((json_int_t)run->evaluations));
    json_object_set_new(object, "stop_reason", json_text(run->stop_reason));
    json_object_set_new(object, "best", pick_json(results_pick(results, ROLE_WINNER), has_options));
    json_object_set_new(object, "portable",
                        pick_json(results_pick(results, ROLE_PORTABLE), has_options));
    json_object_set_new(object, "extended", extended_json(answers));
    json_object_set_new(object, "verdict", json_text(run->verdict));
    json_object_set_new(object, "reason", json_text(run->reason));
    json_object_set_new(object, "next", next_json(answers, run));
    json_object_set_new(object, "corpora", corpora_json(results));
    json_object_set_new(object, "agreement", json_finite(run->agreement));
    return object;
}
