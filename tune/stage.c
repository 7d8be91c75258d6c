/* stage.c: opens a stage, and sorts its methods into sets. */
#include "tune/stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/files.h"
#include "base/key_table.h"
#include "base/memory.h"
#include "base/statistics.h"
#include "base/text.h"
#include "base/text_stream.h"
#include "fitness/builtin.h"

enum {
    HEAT_DIVISOR = 4, /* the heat holds this share of the training methods' instructions */
    FEWEST_METHODS_TO_RACE = 200,        /* or a heat is too small to trust */
    FEWEST_INSTRUCTIONS_TO_RACE = 50000, /* or a search is quick anyway */
};

/* One a line. */
static const char *origins_from(Arena *arena, const Corpus *corpus, size_t first)
{
    TextStream text;
    FILE *stream = text_stream_open(&text);
    for (size_t i = first; i < corpus->origins.count; i++)
        fprintf(stream, "%s%s", i > first ? "\n" : "", corpus->origins.items[i]);
    return text_stream_close(&text, arena);
}

static void add_source(Stage *stage, const CorpusConfig *config, CorpusSource source,
                       size_t method_count)
{
    const CorpusSlice *last =
        stage->slices.count > 0 ? &stage->slices.items[stage->slices.count - 1] : NULL;
    CorpusSlice slice = {config->name, config->weight, last != NULL ? last->first + last->count : 0,
                         .count = method_count};
    ARRAY_PUSH(&stage->arena, &stage->slices, slice);
    ARRAY_PUSH(&stage->arena, &stage->sources, source);
}

static bool read_corpus(Stage *stage, const CorpusConfig *config, Diag *diag)
{
    Corpus *corpus = &stage->corpus;
    size_t first_method = corpus->methods.count;
    size_t first_origin = corpus->origins.count;
    for (size_t i = 0; i < config->paths.count; i++) {
        const char *path = config->paths.items[i];
        if (!path_exists(path)) {
            diag_error(diag, config->position, "there is no corpus at %s", path);
            diag_help(diag, "name a .lir file or a folder of them; 'lsratune import' makes one");
            return false;
        }
        if (!corpus_read(&stage->arena, path, corpus, diag))
            return false;
    }
    if (corpus->methods.count == first_method) {
        diag_error(diag, config->position, "the corpus %s has no methods", config->paths.items[0]);
        diag_help(diag, "'lsratune import' makes a corpus");
        return false;
    }

    Corpus own = *corpus;
    own.methods.items += first_method;
    own.methods.count -= first_method;
    CorpusSource source = {
        .origin = origins_from(&stage->arena, corpus, first_origin),
        .instruction_count = corpus_instruction_count(&own),
        .hash = corpus_hash(&own),
    };
    add_source(stage, config, source, own.methods.count);
    return true;
}

static void add_methods(Stage *stage, const Evaluator *evaluator)
{
    for (size_t i = 0; i < evaluator->method_count; i++)
        ARRAY_PUSH(&stage->arena, &stage->methods,
                   (StagedMethod){.about = evaluator->methods[i], .jit_score = (double)NAN});
    stage->is_noisy |= evaluator->is_noisy;
    stage->is_dear = evaluator->is_dear;
    stage->canonical = evaluator->canonical;
}

/* One evaluator scores all the corpora, so that its threads share out the whole work. */
static bool open_allocator(Stage *stage, const Resources *resources, Diag *diag)
{
    Evaluator *local = builtin_evaluator_open(&stage->arena, &stage->corpus, resources->jobs, diag);
    stage->allocator = cluster_share(resources->cluster, local);
    if (stage->allocator == NULL)
        return false;
    stage->can_check = true;
    add_methods(stage, stage->allocator);
    for (size_t i = 0; i < stage->sources.count; i++)
        stage->sources.items[i].evaluator = stage->allocator;
    for (size_t i = 0; i < stage->methods.count; i++) {
        const Method *method = &stage->corpus.methods.items[i];
        if (method->has_reference)
            stage->methods.items[i].jit_score = method->reference_score;
        stage->has_jit_scores |= method->has_reference;
    }
    if (stage->corpus.stale_reference_count > 0)
        progress_note(stage->progress,
                      "the JIT's own scores of %zu methods are under other costs, and are not used",
                      stage->corpus.stale_reference_count);
    return true;
}

static bool read_corpora(Stage *stage, const StageConfig *settings, Diag *diag)
{
    const Setting *target = settings->target;
    if (target != NULL) {
        /* A file of the user's may price a stored corpus anew. */
        stage->corpus.is_retargeted = text_ends_with(target->text, ".yaml");
        const char *name = stage->corpus.is_retargeted
                               ? path_beside(&stage->arena, target->position.path, target->text)
                               : target->text;
        stage->corpus.target = target_load(&stage->arena, name, target->position, diag);
        if (stage->corpus.target == NULL)
            return false;
    }
    for (size_t i = 0; i < settings->corpora.count; i++) {
        if (!read_corpus(stage, &settings->corpora.items[i], diag))
            return false;
    }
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

static bool open_programs(Stage *stage, const StageConfig *settings, const Resources *resources,
                          Diag *diag)
{
    for (size_t i = 0; i < settings->corpora.count; i++) {
        const TextList *paths = &settings->corpora.items[i].paths;
        Evaluator *local =
            program_evaluator_open(&stage->arena, settings->program, paths->items, paths->count,
                                   resources->jobs, resources->progress, diag);
        Evaluator *evaluator = cluster_share(resources->cluster, local);
        if (evaluator == NULL)
            return false;
        CorpusSource source = {
            .origin = arena_format(&stage->arena, "%s%s%s", settings->program->arguments.items[0],
                                   paths->count > 0 ? " on " : "",
                                   paths->count > 0 ? paths->items[0] : ""),
            .hash = hash_of_names(evaluator),
            .evaluator = evaluator,
        };
        add_source(stage, &settings->corpora.items[i], source, evaluator->method_count);
        add_methods(stage, evaluator);
    }
    return true;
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
static bool mark_hot(Stage *stage, Arena *scratch, const Setting *names, bool needs_all, Diag *diag)
{
    KeyTable known = {.arena = scratch};
    for (size_t i = 0; i < stage->methods.count; i++) {
        key_table_add_string(&known, stage->methods.items[i].about.name);
        key_table_add_string(&known, stage->methods.items[i].about.source_name);
    }
    bool *is_named = ARENA_NEW(scratch, bool, known.keys.count);
    for (size_t i = 0; i < names->children.count; i++) {
        const Setting *name = &names->children.items[i];
        const char *text = NULL;
        if (!settings_text(name, &text, diag))
            return false;
        size_t number = key_table_find_string(&known, text);
        if (number != KEY_ABSENT)
            is_named[number] = true;
        else if (needs_all)
            return refuse_unknown_method(scratch, name, &known, diag);
    }
    for (size_t i = 0; i < stage->methods.count; i++) {
        const ScoredMethod *method = &stage->methods.items[i].about;
        stage->methods.items[i].is_hot =
            is_named[key_table_find_string(&known, method->name)] ||
            is_named[key_table_find_string(&known, method->source_name)];
    }
    return true;
}

static bool find_hot(Stage *stage, const Setting *names, bool needs_all, Diag *diag)
{
    Arena scratch = {0};
    bool marked = names == NULL || names->children.count == 0 ||
                  mark_hot(stage, &scratch, names, needs_all, diag);
    arena_free(&scratch);
    return marked;
}

/* Other methods are trained on only as a last resort. One small corpus among several is not that:
 * its methods' clones may be held out in the others. */
static void assign_parts(Stage *stage)
{
    bool has_training = false;
    for (size_t i = 0; i < stage->methods.count; i++) {
        StagedMethod *method = &stage->methods.items[i];
        method->part = split_part_of(method->about.source_name);
        has_training |= method_is_training(method);
    }
    for (size_t i = 0; !has_training && i < stage->methods.count; i++)
        stage->methods.items[i].part = SPLIT_TRAIN;
}

/* Where a body was last seen. */
typedef struct {
    SplitPart part;
    size_t corpus;
} Sighting;

typedef struct {
    KeyTable hashes;
    ARRAY(Sighting) sightings; /* numbered alike */
} Bodies;

/* Each corpus is judged on its own, so a body that is unseen in two of them counts in both. */
static bool is_repeat(Bodies *bodies, const Method *method, Sighting here)
{
    uint64_t hash = method_body_hash(method);
    size_t number = key_table_add(&bodies->hashes, &hash, sizeof hash);
    if (number == bodies->sightings.count) {
        ARRAY_PUSH(bodies->hashes.arena, &bodies->sightings, here);
        return false;
    }
    Sighting *last = &bodies->sightings.items[number];
    if (last->part != here.part || last->corpus == here.corpus)
        return true;
    *last = here;
    return false;
}

/* Each body is evidence once, in the part that is seen first. No method changes its part. */
static void mark_repeats(Stage *stage, Arena *scratch)
{
    Bodies bodies = {.hashes.arena = scratch};
    for (SplitPart part = 0; part < SPLIT_PART_COUNT; part++) {
        for (size_t corpus = 0; corpus < stage->slices.count; corpus++) {
            const CorpusSlice *slice = &stage->slices.items[corpus];
            for (size_t i = slice->first; i < slice->first + slice->count; i++) {
                StagedMethod *method = &stage->methods.items[i];
                if (method->part == part)
                    method->is_repeat = is_repeat(&bodies, &stage->corpus.methods.items[i],
                                                  (Sighting){part, corpus});
            }
        }
    }
}

bool is_worth_racing_on(const MethodSet *training)
{
    size_t instructions = 0;
    for (size_t i = 0; i < training->count; i++)
        instructions += method_set_at(training, i)->about.size;
    return training->count >= FEWEST_METHODS_TO_RACE && instructions >= FEWEST_INSTRUCTIONS_TO_RACE;
}

/* A few large methods take most of the time, so the smallest make a cheap and yet broad heat. It
 * must see each corpus and each hot method, since any of them can fail a candidate. */
static void mark_heat(StagedMethod *methods, size_t method_count, Arena *scratch)
{
    double *sizes = ARENA_NEW(scratch, double, method_count);
    size_t count = 0;
    double left = 0;
    for (size_t i = 0; i < method_count; i++) {
        if (method_is_training(&methods[i])) {
            sizes[count] = (double)methods[i].about.size;
            left += sizes[count++] / HEAT_DIVISOR;
        }
    }
    sort_ascending(sizes, count);
    size_t largest = 0;
    for (size_t i = 0; i < count && left > 0; i++) {
        largest = (size_t)sizes[i];
        left -= sizes[i];
    }
    for (size_t i = 0; i < method_count; i++) {
        StagedMethod *method = &methods[i];
        method->is_in_heat =
            method_is_training(method) && (method->is_hot || method->about.size <= largest);
    }
}

static void mark_methods(Stage *stage)
{
    Arena scratch = {0};
    assign_parts(stage);
    if (stage->allocator != NULL)
        mark_repeats(stage, &scratch);
    for (size_t i = 0; i < stage->slices.count; i++) {
        CorpusSlice *slice = &stage->slices.items[i];
        StagedMethod *methods = &stage->methods.items[slice->first];
        mark_heat(methods, slice->count, &scratch);
        for (size_t j = 0; j < slice->count; j++)
            slice->held_out_count += method_is_held_out(&methods[j]);
    }
    arena_free(&scratch);
}

static bool is_in_heat(const StagedMethod *method)
{
    return method->is_in_heat;
}

static void gather_sets(Stage *stage)
{
    static MethodTest *const tests[METHODS_ALL] = {
        [METHODS_TRAINING] = method_is_training,
        [METHODS_HEAT] = is_in_heat,
        [METHODS_HELD_OUT] = method_is_held_out,
        [METHODS_UNSEALED] = method_is_unsealed,
    };
    mark_methods(stage);
    uint32_t *indices = ARENA_NEW(&stage->arena, uint32_t, stage->methods.count);
    for (uint32_t i = 0; i < stage->methods.count; i++)
        indices[i] = i;
    stage->sets[METHODS_ALL] = (MethodSet){stage->methods.items, indices, stage->methods.count,
                                           stage->slices.items, stage->slices.count};
    for (MethodChoice choice = 0; choice < METHODS_ALL; choice++)
        stage->sets[choice] =
            method_set_where(&stage->arena, &stage->sets[METHODS_ALL], tests[choice]);
}

static void note_empty_parts(const Stage *stage)
{
    for (size_t i = 0; i < stage->slices.count; i++) {
        const char *name = stage->slices.items[i].name;
        if (stage->sets[METHODS_TRAINING].corpora[i].count == 0)
            progress_note(stage->progress,
                          "%s has no training method, so the search does not see it", name);
        else if (stage->sets[METHODS_HELD_OUT].corpora[i].count == 0)
            progress_note(stage->progress,
                          "%s has no held-out method, so no winner can be judged on it", name);
    }
}

static uint64_t identity_of(const Stage *stage)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < stage->sources.count; i++) {
        const CorpusSource *source = &stage->sources.items[i];
        hash = XXH3_64bits_withSeed(&source->evaluator->identity, sizeof(uint64_t), hash);
        hash = XXH3_64bits_withSeed(&source->hash, sizeof source->hash, hash);
        hash = XXH3_64bits_withSeed(&stage->slices.items[i].weight, sizeof(double), hash);
    }
    for (size_t i = 0; i < stage->methods.count; i++) {
        const StagedMethod *method = &stage->methods.items[i];
        double facts[] = {method->about.weight, method->jit_score, method->is_hot};
        hash = XXH3_64bits_withSeed(facts, sizeof facts, hash);
    }
    return hash;
}

static Stage *stage_new(const Resources *resources)
{
    Stage *stage = MEMORY_NEW(Stage, 1);
    stage->opened = db_now(&stage->arena);
    stage->progress = resources->progress;
    stage->jobs = resources->jobs;
    stage->worker_count = resources->jobs * cluster_size(resources->cluster);
    return stage;
}

Stage *stage_open(const Config *config, const StageConfig *settings, const Resources *resources,
                  Diag *diag)
{
    if (settings->corpora.count == 0) {
        diag_error(diag, settings->position, "no corpus is named");
        diag_help(diag,
                  "add 'corpora: [PATH]' to the config, or for a bundled corpus a line such as "
                  "'target: linux-x64'");
        return NULL;
    }
    Stage *stage = stage_new(resources);
    stage->kind = settings->evaluator;
    stage->baseline = config_baseline(config);
    stage->incumbent = config->incumbent;
    stage->repeats = config->fitness.repeats;

    bool is_open = settings->program != NULL ? open_programs(stage, settings, resources, diag)
                                             : read_corpora(stage, settings, diag) &&
                                                   open_allocator(stage, resources, diag);
    /* Hot methods are named among the last stage's. The first minds those that it has too, since
     * it may be the one to judge a policy. */
    bool is_last = settings == &config->second || config->second.corpora.count == 0;
    if (!is_open || !find_hot(stage, config->hot_methods, is_last, diag)) {
        stage_close(stage);
        return NULL;
    }
    stage->identity = identity_of(stage);
    gather_sets(stage);
    note_empty_parts(stage);
    return stage;
}

Stage *stage_open_corpus(const Corpus *corpus, const Resources *resources, Diag *diag)
{
    Stage *stage = stage_new(resources);
    stage->corpus = *corpus;
    stage->baseline = (Candidate){.ordering = ordering_default(HEURISTIC_COUNT)};
    stage->incumbent = stage->baseline;
    add_source(stage, &(CorpusConfig){.name = "", .weight = 1}, (CorpusSource){0},
               corpus->methods.count);
    if (!open_allocator(stage, resources, diag)) {
        stage_close(stage);
        return NULL;
    }
    gather_sets(stage);
    return stage;
}

void stage_close(Stage *stage)
{
    if (stage == NULL)
        return;
    if (stage->allocator != NULL)
        stage->allocator->close(stage->allocator);
    for (size_t i = 0; stage->is_dear && i < stage->sources.count; i++)
        stage->sources.items[i].evaluator->close(stage->sources.items[i].evaluator);
    arena_free(&stage->arena);
    free(stage);
}
