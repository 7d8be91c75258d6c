/* start.c: describes a run, and finds out whether it is new. */
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

#include "base/files.h"
#include "base/text.h"
#include "base/text_stream.h"
#include "lsra/allocator.h"
#include "lsra/candidate_text.h"
#include "tune/passes.h"

enum {
    EARLIER_WINNERS = 12,
};

/* The flag gives both searches one budget, so where they differ it was not given. */
static const char *budget_flag(Arena *arena, const Config *config)
{
    if (config->has_extended && config->extended_budget < config->search.budget)
        return "";
    return arena_format(arena, " --budget %" PRIu64, config->search.budget);
}

static const char *command_for(Run *run, const SeedRows *seeds)
{
    Arena *arena = &run->arena;
    const Config *config = run->config;
    TextStream command;
    FILE *stream = text_stream_open(&command);
    if (run->parent != NULL)
        fputs(run->parent->row.command, stream);
    else
        fprintf(stream, "lsratune tune %s --strategy %s --seed %" PRIu64 "%s%s%s",
                text_shell_word(arena, config->path), strategy_names[config->search.strategy],
                config->search.seed, budget_flag(arena, config), config->cold ? " --cold" : "",
                config_corpus_flags(arena, config));
    for (size_t i = 0; i < seeds->count; i++)
        fprintf(stream, " --start %s", candidate_text(&seeds->items[i].candidate).text);
    return text_stream_close(&command, arena);
}

const char *run_settings_hash(Run *run)
{
    Arena *arena = &run->arena;
    const Config *config = run->config;
    const Constraints *constraints = &config->search.constraints;
    TextStream settings;
    FILE *stream = text_stream_open(&settings);
    fprintf(stream, "%s\n%s\n%s\n", config->name, run->cache->score_hash,
            run->second != NULL ? run->second_cache->score_hash : "");
    fprintf(stream, "%" PRIx64 " %d %d %d %d\n", config_hash_keys(config, CHANGES_SEARCH),
            config->fitness.races_by_size, config->toggles, config->free_toggles, config->cold);
    fprintf(stream, "%" PRIx64 "\n", alphabet_hash(&config->alphabet));
    for (size_t letter = 0; letter < ORDERING_MAX_LENGTH; letter++)
        fprintf(stream, "%" PRIx32 " ", constraints->earlier[letter]);
    fprintf(stream, "%s\n", constraints->pattern != NULL ? constraints->pattern : "");
    for (size_t i = 0; i < config->starts.count; i++)
        fprintf(stream, "%s\n", candidate_text(&config->starts.items[i]).text);
    const char *text = text_stream_close(&settings, arena);
    return db_hash_text(arena, XXH3_64bits(text, strlen(text)));
}

static uint64_t hash_of_corpora(const Stage *stage)
{
    uint64_t hash = stage->sources.items[0].hash;
    for (size_t i = 1; i < stage->sources.count; i++)
        hash = XXH3_64bits_withSeed(&stage->sources.items[i].hash, sizeof hash, hash);
    return hash;
}

static void describe_inputs(Run *run, RunRow *row)
{
    Arena *arena = &run->arena;
    const Config *config = run->config;
    const Stage *stage = run->first;
    TextStream paths;
    FILE *stream = text_stream_open(&paths);
    for (size_t i = 0; i < config->corpus_paths.count; i++)
        fprintf(stream, "%s\n", path_absolute(arena, config->corpus_paths.items[i]));
    row->corpus_paths = text_stream_close(&paths, arena);
    row->corpus_hash = db_hash_text(arena, hash_of_corpora(stage));

    if (stage->allocator != NULL) {
        row->target = stage->corpus.target->name;
        row->target_hash = db_hash_text(arena, stage->corpus.target->hash);
        row->allocator_version = ALLOCATOR_VERSION;
    } else {
        /* A new build of the program is, to the history, a new cost model. */
        row->target = config->first.target != NULL ? config->first.target->text : "";
        row->target_hash = db_hash_text(arena, stage->identity);
    }
}

static RunRow describe(Run *run, NightId night)
{
    const Config *config = run->config;
    RunRow row = {
        .night = night,
        .extends = run->parent != NULL ? run->parent->row.id : 0,
        .config = config->name,
        .config_path = config->file,
        .config_text = config->text,
        .evaluator = evaluator_names[config->first.evaluator],
        .letters = config->first.letter_count,
        .strategy = strategy_names[config->search.strategy],
        .seed = config->search.seed,
        .budget = config->search.budget,
        .objective = aggregation_names[config->fitness.objective.aggregation],
        .score_hash = run->cache->score_hash,
        .settings_hash = run_settings_hash(run),
        .is_noisy = run->first->is_noisy,
        .started = db_now(&run->arena),
        .agreement = (double)NAN,
    };
    describe_inputs(run, &row);
    return row;
}

static const RunRow *find_twin(const RunRows *related, const RunRow *row, bool to_resume)
{
    for (size_t i = 0; i < related->count; i++) {
        const RunRow *other = &related->items[i];
        bool is_part = row->night != 0 || row->extends != 0; /* of work that is unfinished */
        bool can_resume = other->night == row->night && other->extends == row->extends &&
                          !other->is_pruned && (other->finished == NULL || is_part);
        if (text_equals(other->settings_hash, row->settings_hash) && (can_resume || !to_resume))
            return other;
    }
    return NULL;
}

/* A lone run starts where an earlier one with the same settings did, and not from that one's
 * winner, so that one command gives one result however often it is run. Nights build on each
 * other. */
static bool choose_seeds(Run *run, const RunRows *related, SeedRows *seeds, Diag *diag)
{
    const Config *config = run->config;
    for (size_t i = 0; i < config->starts.count; i++) {
        if (config_takes_start(config, &config->starts.items[i]))
            ARRAY_PUSH(&run->arena, seeds, (SeedRow){.candidate = config->starts.items[i]});
    }
    if (config->cold || config->starts.count > 0)
        return true;
    const RunRow *twin = run->row.night == 0 ? find_twin(related, &run->row, false) : NULL;
    if (twin != NULL)
        return db_read_seeds(run->db, &run->arena, twin->id, seeds, diag);
    return db_read_earlier_winners(run->db, &run->arena, &run->row, EARLIER_WINNERS, seeds, diag);
}

static const char *what_changed(const RunRow *old, const RunRow *row)
{
    if (!text_equals(old->corpus_hash, row->corpus_hash))
        return "the corpus";
    if (!text_equals(old->target_hash, row->target_hash) ||
        old->allocator_version != row->allocator_version)
        return "the target or the evaluator";
    if (!text_equals(old->score_hash, row->score_hash))
        return "the scoring";
    if (old->seed != row->seed)
        return "the seed";
    if (old->budget != row->budget)
        return "the budget";
    return text_equals(old->strategy, row->strategy) ? "a setting" : "the strategy";
}

static bool add_run(Run *run, const RunRows *related, Diag *diag)
{
    RunRow *row = &run->row;
    SeedRows seeds = {0};
    if (!choose_seeds(run, related, &seeds, diag))
        return false;
    row->command = command_for(run, &seeds);
    if (!db_put_run(run->db, row, diag))
        return false;
    for (size_t i = 0; i < seeds.count; i++) {
        seeds.items[i].run = row->id;
        seeds.items[i].position = i;
    }

    const RunRow *last = related->count > 0 ? &related->items[0] : NULL;
    if (last != NULL && run->parent == NULL && last->finished == NULL &&
        !db_run_is_claimed(run->db, last->id) &&
        !text_equals(last->settings_hash, row->settings_hash))
        progress_note(run->progress,
                      "%s: starting a new run, %" PRId64
                      ", since %s has changed from unfinished run %" PRId64,
                      row->config, row->id, what_changed(last, row), last->id);
    return db_put_seeds(run->db, &seeds, diag) && db_claim_run(run->db, row->id, diag);
}

static bool resume_run(Run *run, const RunRow *stored, Diag *diag)
{
    if (!db_claim_run(run->db, stored->id, diag))
        return false;
    if (stored->finished == NULL)
        progress_note(run->progress, "%s: resuming run %" PRId64 " after %zu evaluations",
                      stored->config, stored->id, stored->evaluations);
    /* Files may have moved, and gates changed, since the run began. */
    RunRow row = *stored;
    row.config_path = run->row.config_path;
    row.config_text = run->row.config_text;
    row.corpus_paths = run->row.corpus_paths;
    row.error = NULL;
    run->row = row;
    return db_put_run(run->db, &run->row, diag);
}

static bool add_or_resume(Run *run, Diag *diag)
{
    RunRows related;
    if (!db_read_related_runs(run->db, &run->arena, &run->row, &related, diag))
        return false;
    const RunRow *twin = find_twin(&related, &run->row, true);
    return twin != NULL ? resume_run(run, twin, diag) : add_run(run, &related, diag);
}

bool run_start(Run *run, NightId night, Diag *diag)
{
    run->row = describe(run, night);
    if (db_begin(run->db, diag) && db_end(run->db, add_or_resume(run, diag), diag))
        return true;
    run->row.id = 0;
    return false;
}
