/* start.c: describes a run, and finds out whether it is new. */
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "base/text_stream.h"
#include "lsra/allocator.h"
#include "lsra/candidate_text.h"
#include "tune/run/run.h"

enum {
    EARLIER_WINNERS = 12,
};

static const char *command_for(Arena *arena, const Config *config, const SeedRows *seeds)
{
    TextStream command;
    FILE *stream = text_stream_open(&command);
    fprintf(stream, "lsratune tune %s --strategy %s --seed %" PRIu64 " --budget %" PRIu64 "%s%s",
            text_shell_word(arena, config->path), strategy_names[config->search.strategy],
            config->search.seed, config->search.budget, config->cold ? " --cold" : "",
            config_corpus_flags(arena, config));
    for (size_t i = 0; i < seeds->count; i++)
        fprintf(stream, " --start %s", candidate_text(&seeds->items[i].candidate).text);
    return text_stream_close(&command, arena);
}

const char *run_settings_hash(Tuner *tuner)
{
    Arena *arena = &tuner->arena;
    const Config *config = tuner->config;
    TextStream settings;
    FILE *stream = text_stream_open(&settings);
    fprintf(stream, "%s\n%s\n", config->name, tuner->scorer->score_hash);
    fprintf(stream, "%s\n", search_settings_describe(arena, &config->search));
    fprintf(stream, "%s\n", candidate_text(&config->incumbent).text);
    fprintf(stream, "%a %d %d %d %d %d %" PRIu64, config->search.seconds, config->toggles,
            config->free_toggles, config->cold, config->fitness.racing, config->analysis.ablation,
            config->fitness.check_one_in);
    if (tuner->second != NULL)
        fprintf(stream, "\n%s %" PRIu64 " %" PRIu64, tuner->second_scorer->score_hash,
                config->finalists, config->probes);
    for (size_t i = 0; i < config->starts.count; i++)
        fprintf(stream, "\n%s", candidate_text(&config->starts.items[i]).text);
    const char *text = text_stream_close(&settings, arena);
    return db_hash_text(arena, XXH3_64bits(text, strlen(text)));
}

static uint64_t hash_of_corpora(const Workload *workload)
{
    uint64_t hash = workload->suites.items[0].hash;
    for (size_t i = 1; i < workload->suites.count; i++)
        hash = XXH3_64bits_withSeed(&workload->suites.items[i].hash, sizeof hash, hash);
    return hash;
}

static void describe_inputs(Tuner *tuner, RunRow *run)
{
    Arena *arena = &tuner->arena;
    const Config *config = tuner->config;
    const Workload *workload = tuner->first;
    TextStream paths;
    FILE *stream = text_stream_open(&paths);
    for (size_t i = 0; i < config->corpus_paths.count; i++)
        fprintf(stream, "%s\n", path_absolute(arena, config->corpus_paths.items[i]));
    run->corpus_paths = text_stream_close(&paths, arena);
    run->corpus_hash = db_hash_text(arena, hash_of_corpora(workload));

    if (workload->builtin != NULL) {
        run->target = workload->corpus.target->name;
        run->target_hash = db_hash_text(arena, workload->corpus.target->hash);
        run->allocator_version = ALLOCATOR_VERSION;
    } else {
        /* A new build of the program is, to the history, a new cost model. */
        run->target = config->first.target != NULL ? config->first.target->text : "";
        run->target_hash = db_hash_text(arena, workload->identity);
    }
}

static RunRow describe(Tuner *tuner, NightId night)
{
    const Config *config = tuner->config;
    RunRow run = {
        .night = night,
        .config = config->name,
        .config_path = config->file,
        .config_text = config->text,
        .evaluator = evaluator_names[config->first.evaluator],
        .letters = config->first.letter_count,
        .strategy = strategy_names[config->search.strategy],
        .seed = config->search.seed,
        .budget = config->search.budget,
        .objective = aggregation_names[config->fitness.objective],
        .score_hash = tuner->scorer->score_hash,
        .settings_hash = run_settings_hash(tuner),
        .is_noisy = tuner->first->is_noisy,
        .started = db_now(&tuner->arena),
        .agreement = (double)NAN,
    };
    describe_inputs(tuner, &run);
    return run;
}

static const RunRow *find_twin(const RunRows *related, const RunRow *run, bool to_resume)
{
    for (size_t i = 0; i < related->count; i++) {
        const RunRow *other = &related->items[i];
        bool can_resume = other->night == run->night && !other->is_pruned &&
                          (other->finished == NULL || run->night != 0);
        if (text_equals(other->settings_hash, run->settings_hash) && (can_resume || !to_resume))
            return other;
    }
    return NULL;
}

/* A lone run starts where an earlier one with the same settings did, and not from that one's
 * winner, so that one command gives one result however often it is run. Nights build on each
 * other. */
static bool choose_seeds(Tuner *tuner, const RunRows *related, SeedRows *seeds, Diag *diag)
{
    const Config *config = tuner->config;
    for (size_t i = 0; i < config->starts.count; i++)
        ARRAY_PUSH(&tuner->arena, seeds, (SeedRow){.candidate = config->starts.items[i]});
    if (config->cold || seeds->count > 0)
        return true;
    const RunRow *twin = tuner->run.night == 0 ? find_twin(related, &tuner->run, false) : NULL;
    if (twin != NULL)
        return db_read_seeds(tuner->db, &tuner->arena, twin->id, seeds, diag);
    return db_read_earlier_winners(tuner->db, &tuner->arena, &tuner->run, EARLIER_WINNERS, seeds,
                                   diag);
}

static const char *what_changed(const RunRow *old, const RunRow *run)
{
    if (!text_equals(old->corpus_hash, run->corpus_hash))
        return "the corpus";
    if (!text_equals(old->target_hash, run->target_hash) ||
        old->allocator_version != run->allocator_version)
        return "the target or the evaluator";
    if (!text_equals(old->score_hash, run->score_hash))
        return "the scoring";
    if (old->seed != run->seed)
        return "the seed";
    if (old->budget != run->budget)
        return "the budget";
    return text_equals(old->strategy, run->strategy) ? "a setting" : "the strategy";
}

static bool add_run(Tuner *tuner, const RunRows *related, Diag *diag)
{
    RunRow *run = &tuner->run;
    SeedRows seeds = {0};
    if (!choose_seeds(tuner, related, &seeds, diag))
        return false;
    run->command = command_for(&tuner->arena, tuner->config, &seeds);
    if (!db_put_run(tuner->db, run, diag))
        return false;
    for (size_t i = 0; i < seeds.count; i++) {
        seeds.items[i].run = run->id;
        seeds.items[i].position = i;
    }

    const RunRow *last = related->count > 0 ? &related->items[0] : NULL;
    if (last != NULL && last->finished == NULL && !db_run_is_claimed(tuner->db, last->id) &&
        !text_equals(last->settings_hash, run->settings_hash))
        progress_note(tuner->progress,
                      "%s: starting a new run, %" PRId64
                      ", since %s has changed from unfinished run %" PRId64,
                      run->config, run->id, what_changed(last, run), last->id);
    return db_put_seeds(tuner->db, &seeds, diag) && db_claim_run(tuner->db, run->id, diag);
}

static bool resume_run(Tuner *tuner, const RunRow *stored, Diag *diag)
{
    if (!db_claim_run(tuner->db, stored->id, diag))
        return false;
    if (stored->finished == NULL)
        progress_note(tuner->progress, "%s: resuming run %" PRId64 " after %zu evaluations",
                      stored->config, stored->id, stored->evaluations);
    /* Files may have moved, and gates changed, since the run began. */
    RunRow run = *stored;
    run.config_path = tuner->run.config_path;
    run.config_text = tuner->run.config_text;
    run.corpus_paths = tuner->run.corpus_paths;
    run.error = NULL;
    tuner->run = run;
    return db_put_run(tuner->db, &tuner->run, diag);
}

static bool add_or_resume(Tuner *tuner, Diag *diag)
{
    RunRows related;
    if (!db_read_related_runs(tuner->db, &tuner->arena, &tuner->run, &related, diag))
        return false;
    const RunRow *twin = find_twin(&related, &tuner->run, true);
    return twin != NULL ? resume_run(tuner, twin, diag) : add_run(tuner, &related, diag);
}

bool run_start(Tuner *tuner, NightId night, Diag *diag)
{
    tuner->run = describe(tuner, night);
    if (db_begin(tuner->db, diag) && db_end(tuner->db, add_or_resume(tuner, diag), diag))
        return true;
    tuner->run.id = 0;
    return false;
}

void run_record_failure(Tuner *tuner, const Diag *cause)
{
    Diag ignored;
    if (tuner->run.id != 0 && !interrupt_was_caught())
        db_fail_run(tuner->db, tuner->run.id, cause->message, &ignored);
}
