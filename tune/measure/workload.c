#include "tune/measure/workload.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/key_table.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/text_stream.h"
#include "fitness/builtin.h"
#include "fitness/split.h"
#include "tune/measure/outside.h"

/* One a line. */
static const char *origins_from(Arena *arena, const Corpus *corpus, size_t first)
{
    TextStream text;
    FILE *stream = text_stream_open(&text);
    for (size_t i = first; i < corpus->origins.count; i++)
        fprintf(stream, "%s%s", i > first ? "\n" : "", corpus->origins.items[i]);
    return text_stream_close(&text, arena);
}

static bool read_corpus(Workload *workload, Suite *suite, Diag *diag)
{
    Corpus *corpus = &workload->corpus;
    suite->first_method = corpus->methods.count;
    size_t first_origin = corpus->origins.count;
    for (size_t i = 0; i < suite->config->paths.count; i++) {
        const char *path = suite->config->paths.items[i];
        if (!path_exists(path)) {
            diag_error(diag, suite->config->position, "there is no corpus at %s", path);
            diag_help(diag, "name a .lir file or a folder of them; 'lsratune import' makes one");
            return false;
        }
        if (!corpus_read(&workload->arena, path, corpus, diag))
            return false;
    }
    suite->method_count = corpus->methods.count - suite->first_method;
    if (suite->method_count == 0) {
        diag_error(diag, suite->config->position, "the corpus %s has no methods",
                   suite->config->paths.items[0]);
        diag_help(diag, "'lsratune import' makes a corpus");
        return false;
    }

    Corpus own = *corpus;
    own.methods.items += suite->first_method;
    own.methods.count = suite->method_count;
    suite->hash = corpus_hash(&own);
    suite->instruction_count = corpus_instruction_count(&own);
    suite->origin = origins_from(&workload->arena, corpus, first_origin);
    return true;
}

static void add_methods(Workload *workload, const Evaluator *evaluator)
{
    for (size_t i = 0; i < evaluator->method_count; i++)
        ARRAY_PUSH(&workload->arena, &workload->methods, evaluator->methods[i]);
    workload->is_noisy |= evaluator->is_noisy;
}

/* One evaluator scores all the corpora, so that its threads share out the whole work. */
static bool open_builtin(Workload *workload, const Resources *resources, Diag *diag)
{
    const Setting *target = workload->stage->target;
    if (target != NULL) {
        const char *name = text_ends_with(target->text, ".yaml")
                               ? path_beside(&workload->arena, target->position.path, target->text)
                               : target->text;
        workload->corpus.target = target_load(&workload->arena, name, target->position, diag);
        if (workload->corpus.target == NULL)
            return false;
    }
    for (size_t i = 0; i < workload->suites.count; i++) {
        if (!read_corpus(workload, &workload->suites.items[i], diag))
            return false;
    }
    Evaluator *local =
        builtin_evaluator_open(&workload->arena, &workload->corpus, resources->jobs, diag);
    workload->builtin = cluster_share(resources->cluster, local);
    if (workload->builtin == NULL)
        return false;
    add_methods(workload, workload->builtin);
    for (size_t i = 0; i < workload->suites.count; i++)
        workload->suites.items[i].evaluator = workload->builtin;
    return true;
}

static uint64_t hash_of_names(const Evaluator *evaluator)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < evaluator->method_count; i++) {
        const char *name = evaluator->methods[i].name;
        hash = XXH3_64bits_withSeed(name, strlen(name), hash);
    }
    return hash;
}

static bool open_outside(Workload *workload, const Resources *resources, Diag *diag)
{
    const ProgramSettings *program = workload->stage->program;
    for (size_t i = 0; i < workload->suites.count; i++) {
        Suite *suite = &workload->suites.items[i];
        const TextList *paths = &suite->config->paths;
        Evaluator *local =
            program_evaluator_open(&workload->arena, program, paths->items, paths->count,
                                   resources->jobs, resources->progress, diag);
        suite->evaluator = cluster_share(resources->cluster, local);
        if (suite->evaluator == NULL)
            return false;
        suite->first_method = workload->methods.count;
        suite->method_count = suite->evaluator->method_count;
        suite->origin =
            arena_format(&workload->arena, "%s%s%s", program->arguments.items[0],
                         paths->count > 0 ? " on " : "", paths->count > 0 ? paths->items[0] : "");
        suite->hash = hash_of_names(suite->evaluator);
        add_methods(workload, suite->evaluator);
    }
    return true;
}

static uint64_t identity_of(const Workload *workload)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < workload->suites.count; i++) {
        const Suite *suite = &workload->suites.items[i];
        hash = XXH3_64bits_withSeed(&suite->evaluator->identity, sizeof(uint64_t), hash);
        hash = XXH3_64bits_withSeed(&suite->hash, sizeof suite->hash, hash);
        hash = XXH3_64bits_withSeed(&suite->config->weight, sizeof(double), hash);
    }
    return hash;
}

static bool has_training_method(const Workload *workload)
{
    for (size_t i = 0; i < workload->methods.count; i++) {
        if (split_part_of(workload->methods.items[i].source_name) == SPLIT_TRAIN)
            return true;
    }
    return false;
}

/* Other methods are trained on only as a last resort. One small corpus among several is not that:
 * its methods' clones may be held out in the others. */
static void split(Workload *workload)
{
    Sample *parts[] = {
        [SPLIT_TRAIN] = &workload->train,
        [SPLIT_HOLDOUT] = &workload->holdout,
        [SPLIT_SEALED] = &workload->sealed,
    };
    size_t count = workload->methods.count;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i]->methods = ARENA_NEW(&workload->arena, uint32_t, count);

    bool can_split = has_training_method(workload);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = workload->methods.items[i].source_name;
        Sample *part = parts[can_split ? split_part_of(name) : SPLIT_TRAIN];
        part->methods[part->count++] = i;
    }
    for (size_t i = 0; i < workload->suites.count; i++) {
        const Suite *suite = &workload->suites.items[i];
        if (sample_span(&workload->train, suite).count == 0)
            progress_note(workload->progress,
                          "%s has no training method, so the search does not see it",
                          suite->config->name);
        else if (sample_span(&workload->holdout, suite).count == 0)
            progress_note(workload->progress,
                          "%s has no held-out method, so no winner can be judged on it",
                          suite->config->name);
    }
}

Workload *workload_open(const Config *config, const StageConfig *stage, const Resources *resources,
                        Diag *diag)
{
    if (stage->corpora.count == 0) {
        diag_error(diag, stage->position, "no corpus is named");
        diag_help(diag,
                  "add 'corpora: [PATH]' to the config, or for a bundled corpus a line such as "
                  "'target: linux-x64'");
        return NULL;
    }
    Workload *workload = MEMORY_NEW(Workload, 1);
    *workload = (Workload){.config = config, .stage = stage, .progress = resources->progress};
    for (size_t i = 0; i < stage->corpora.count; i++)
        ARRAY_PUSH(&workload->arena, &workload->suites,
                   (Suite){.config = &stage->corpora.items[i]});

    bool opened = stage->evaluator == EVALUATOR_BUILTIN ? open_builtin(workload, resources, diag)
                                                        : open_outside(workload, resources, diag);
    if (!opened) {
        workload_close(workload);
        return NULL;
    }
    workload->worker_count = resources->jobs * cluster_size(resources->cluster);
    workload->identity = identity_of(workload);
    split(workload);
    return workload;
}

void workload_close(Workload *workload)
{
    if (workload == NULL)
        return;
    if (workload->builtin != NULL)
        workload->builtin->close(workload->builtin);
    for (size_t i = 0; workload->builtin == NULL && i < workload->suites.count; i++) {
        Evaluator *evaluator = workload->suites.items[i].evaluator;
        if (evaluator != NULL)
            evaluator->close(evaluator);
    }
    arena_free(&workload->arena);
    free(workload);
}

static bool refuse_unknown_method(Arena *arena, const Setting *name, const KeyTable *known,
                                  Diag *diag)
{
    const char **names = ARENA_NEW(arena, const char *, known->keys.count);
    for (size_t i = 0; i < known->keys.count; i++)
        names[i] = known->keys.items[i].bytes;
    diag_error(diag, name->position, "no corpus has a method with the name or source name '%s'",
               name->text);
    diag_suggest(diag, name->text, names, known->keys.count);
    return false;
}

/* Marks the methods that have one of the names, as their own or their source's. */
static bool mark_named(const Workload *workload, Arena *scratch, const Setting *names,
                       bool *is_marked, Diag *diag)
{
    KeyTable known = {.arena = scratch};
    for (size_t i = 0; i < workload->methods.count; i++) {
        key_table_add_string(&known, workload->methods.items[i].name);
        key_table_add_string(&known, workload->methods.items[i].source_name);
    }
    bool *is_named = ARENA_NEW(scratch, bool, known.keys.count);
    for (size_t i = 0; i < names->children.count; i++) {
        const Setting *name = &names->children.items[i];
        const char *text = NULL;
        if (!settings_text(name, &text, diag))
            return false;
        size_t number = key_table_find_string(&known, text);
        if (number == KEY_ABSENT)
            return refuse_unknown_method(scratch, name, &known, diag);
        is_named[number] = true;
    }
    for (size_t i = 0; i < workload->methods.count; i++) {
        const ScoredMethod *method = &workload->methods.items[i];
        is_marked[i] = is_named[key_table_find_string(&known, method->name)] ||
                       is_named[key_table_find_string(&known, method->source_name)];
    }
    return true;
}

bool workload_find_hot(Workload *workload, const Setting *names, Diag *diag)
{
    if (names == NULL || names->children.count == 0)
        return true;
    bool *is_hot = ARENA_NEW(&workload->arena, bool, workload->methods.count);
    Arena scratch = {0};
    bool marked = mark_named(workload, &scratch, names, is_hot, diag);
    arena_free(&scratch);
    if (!marked)
        return false;
    Sample *hot = &workload->hot;
    hot->methods = ARENA_NEW(&workload->arena, uint32_t, workload->methods.count);
    for (uint32_t i = 0; i < workload->methods.count; i++) {
        if (is_hot[i])
            hot->methods[hot->count++] = i;
    }

    /* Every run looks at the hot methods, so they cannot count as sealed. */
    Sample *sealed = &workload->sealed;
    size_t kept = 0;
    for (size_t i = 0; i < sealed->count; i++) {
        if (!is_hot[sealed->methods[i]])
            sealed->methods[kept++] = sealed->methods[i];
    }
    sealed->count = kept;
    return true;
}

Candidate workload_canonical(const Workload *workload, const Candidate *candidate)
{
    const Evaluator *evaluator = workload->suites.items[0].evaluator;
    return evaluator->canonical != NULL ? evaluator->canonical(candidate) : *candidate;
}

static bool measure_distinct(Workload *workload, const Measurement *measurement, Arena *arena,
                             Evaluation *evaluations, Diag *diag)
{
    const Sample *sample = measurement->sample;
    if (workload->builtin != NULL && sample->count > 0) {
        EvaluationRequest request = {
            .candidates = measurement->candidates,
            .candidate_count = measurement->count,
            .methods = sample->methods,
            .method_count = sample->count,
            .check = measurement->check,
        };
        return workload->builtin->evaluate(workload->builtin, &request, arena, evaluations, diag);
    }

    for (size_t i = 0; i < measurement->count; i++)
        evaluations[i].scores = ARENA_NEW(arena, double, sample->count);
    for (size_t i = 0; i < workload->suites.count; i++) {
        const Suite *suite = &workload->suites.items[i];
        if (sample_span(sample, suite).count > 0 &&
            !outside_measure(workload, suite, measurement, arena, evaluations, diag))
            return false;
    }
    return true;
}

Evaluation *workload_measure(Workload *workload, const Measurement *measurement, Arena *arena,
                             Diag *diag)
{
    KeyTable seen = {.arena = arena};
    Candidates candidates = {0};
    size_t *numbers = ARENA_NEW(arena, size_t, measurement->count);
    for (size_t i = 0; i < measurement->count; i++) {
        Candidate key = workload_canonical(workload, &measurement->candidates[i]);
        numbers[i] = key_table_add(&seen, &key, sizeof key);
        if (numbers[i] == candidates.count)
            ARRAY_PUSH(arena, &candidates, measurement->candidates[i]);
    }

    Measurement distinct = *measurement;
    distinct.candidates = candidates.items;
    distinct.count = candidates.count;
    Evaluation *results = ARENA_NEW(arena, Evaluation, distinct.count);
    if (!interrupt_check(diag) || !measure_distinct(workload, &distinct, arena, results, diag))
        return NULL;
    Evaluation *evaluations = ARENA_NEW(arena, Evaluation, measurement->count);
    for (size_t i = 0; i < measurement->count; i++)
        evaluations[i] = results[numbers[i]];
    return evaluations;
}

static size_t count_below(const Sample *sample, size_t method)
{
    size_t low = 0;
    size_t high = sample->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (sample->methods[middle] < method)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Span sample_span(const Sample *sample, const Suite *suite)
{
    size_t first = count_below(sample, suite->first_method);
    return (Span){first, count_below(sample, suite->first_method + suite->method_count) - first};
}
