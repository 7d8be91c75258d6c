#include "tests/support/sample_results.h"

#include <math.h>
#include <time.h>

#include "base/memory.h"
#include "db/changes.h"
#include "db/excerpt.h"
#include "db/explanations.h"
#include "db/nights.h"
#include "db/results.h"
#include "db/runs.h"
#include "lsra/alphabet.h"

enum {
    GENERATION_SIZE = 50,
    COPYING_METHOD = 20,
    CORPUS_LIFE = 100,        /* in nights */
    FIRST_NIGHT = 1767232800, /* 2026-01-01 02:00 UTC */
};

typedef struct {
    Database *db;
    const SampleNights *sample;
    Arena arena;
    Random random;
    size_t night; /* from 0 */
    size_t divisor;
    RunRow run;
    double ratio;
    Diag *diag;
} Maker;

Candidate sample_candidate(const char *letters)
{
    Candidate candidate = {0};
    for (; *letters != '\0'; letters++)
        candidate.ordering.step[candidate.ordering.length++] = (uint8_t)(*letters - 'A');
    return candidate;
}

static const char *text_or(const Maker *maker, const char *usual)
{
    return maker->sample->text != NULL ? maker->sample->text : usual;
}

static const char *night_time(Maker *maker)
{
    time_t time = FIRST_NIGHT + (time_t)maker->night * 24 * 60 * 60;
    struct tm parts;
    char text[32] = "";
    strftime(text, sizeof text, "%FT%TZ", gmtime_r(&time, &parts));
    return arena_string(&maker->arena, text);
}

static bool store_run(Maker *maker, NightId night, const char *config, RunId extends)
{
    Arena *arena = &maker->arena;
    const char *command =
        arena_format(arena, "lsratune tune configs/%s.yaml --seed %zu --budget 10000 --strategy ga",
                     config, maker->night + 1);
    maker->run = (RunRow){
        .night = night,
        .config = config,
        .config_path = "",
        .config_text = "",
        .corpus_paths = "",
        .command = text_or(maker, command),
        .target = config,
        .evaluator = "builtin",
        .letters = extends != 0 ? HEURISTIC_COUNT + 1 : HEURISTIC_COUNT,
        .strategy = "ga",
        .objective = "geomean",
        .corpus_hash = db_hash_text(arena, maker->night / CORPUS_LIFE),
        .target_hash = "",
        .allocator_version = 1,
        .score_hash = "",
        .settings_hash = "",
        .started = night_time(maker),
        .finished = night_time(maker),
        .seconds = 60,
        .evaluations = maker->sample->evaluations / maker->divisor,
        .stop_reason = "budget",
        .checked = 12,
        .agreement = NAN,
        .verdict = "candidate",
        .reason = text_or(maker, "every gate passed"),
        .extends = extends,
        .next = arena_format(arena, "lsratune confirm %s %s", config,
                             extends != 0 ? "extended" : SAMPLE_WINNER),
        .policy = extends != 0 ? text_or(maker, "ordering: " SAMPLE_POLICY "\n") : NULL,
    };
    return db_put_run(maker->db, &maker->run, maker->diag);
}

static bool store_search(Maker *maker)
{
    EvaluationRows rows = {0};
    for (size_t i = 1; i <= maker->run.evaluations; i++) {
        EvaluationRow row = {.run = maker->run.id, .candidate = sample_candidate(SAMPLE_WINNER)};
        double distance = 1 - (double)i / (double)maker->run.evaluations;
        for (int move = 0; move < 4 + 12 * distance; move++)
            ordering_move(&row.candidate.ordering, random_below(&maker->random, HEURISTIC_COUNT),
                          random_below(&maker->random, HEURISTIC_COUNT));
        row.fitness = maker->ratio + (1 - maker->ratio) * pow(distance, 4);
        ARRAY_PUSH(&maker->arena, &rows, row);

        GenerationRow generation = {
            maker->run.id, i / GENERATION_SIZE,           "breed",  i,
            row.fitness,   row.fitness + 0.01 * distance, distance,
        };
        if (i % GENERATION_SIZE == 0 && !db_put_generation(maker->db, &generation, maker->diag))
            return false;
    }
    return db_put_evaluations(maker->db, &rows, maker->diag);
}

static double change_of(Maker *maker, size_t method)
{
    if (method < 20)
        return method < 10 ? (double)method + 1 : -(double)method - 1;
    if (method == COPYING_METHOD)
        return 0.5;
    double fraction = random_fraction(&maker->random);
    return random_chance(&maker->random, 0.5) ? 0 : 0.9 - 8 * pow(fraction, 2);
}

static void add_methods(Maker *maker, RunResults *results)
{
    Arena *arena = &maker->arena;
    for (size_t i = 0; i < maker->sample->methods / maker->divisor; i++) {
        double change = change_of(maker, i);
        MethodRow row = {
            .run = maker->run.id,
            .method = i,
            .name = arena_format(arena, "%s_%zu", text_or(maker, "sample_method"), i),
            .part = i % 2 == 1 ? "holdout" : "train",
            .weight = 1,
            .default_score = 100,
            .incumbent_score = 100,
            .winner_score = 100 + change,
            .jit_score = NAN,
            .spills = change / 4,
            .reloads = 3 * change / 4 - (i == COPYING_METHOD ? 40 : 0),
            .copies = i == COPYING_METHOD ? 40 : 0,
        };
        ARRAY_PUSH(arena, &results->methods, row);
    }
}

static const char *sample_listing(Maker *maker)
{
    Arena *arena = &maker->arena;
    const char *text = arena_format(arena, " b0\n!%s\t\n", text_or(maker, "+ reload %a"));
    for (size_t line = 0; line < 60; line++)
        text = arena_format(
            arena, line % 9 == 0 ? "%s!add v%zu@rax\tadd v7@slot\n" : "%s!call f%zu\tcall f\n",
            text, line);
    Excerpt excerpt = excerpt_read(arena, text);
    return excerpt_text(arena, &excerpt);
}

static void add_listings(Maker *maker, MoveDirection direction, RunResults *results)
{
    const char *text = sample_listing(maker);
    Movers movers = movers_of(&maker->arena, &results->methods, 0, direction);
    for (size_t i = 0; i < movers.leading.count; i++) {
        const MethodRow *method = movers.leading.items[i].method;
        ARRAY_PUSH(
            &maker->arena, &results->listings,
            (ListingRow){method->run, 0, method->method, method->name, method_ratio(method), text});
    }
}

static void add_traits(Maker *maker, RunResults *results)
{
    const TraitRow traits[] = {
        {maker->run.id, 0, text_or(maker, "loop-awareness"), "mechanism",
         text_or(maker, "spills before loops"), 0.988, 0.985, 4, 1.03, 0.25,
         text_or(maker, "sample_method_11"), sample_listing(maker)},
        {maker->run.id, 1, "eviction", "feature", "the price of a spill", 1.002, 0.996, 0, 1, 0.001,
         NULL, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(traits); i++)
        ARRAY_PUSH(&maker->arena, &results->traits, traits[i]);
}

/* With every gene of the built-in policy. */
static Candidate sample_policy(void)
{
    Alphabet alphabet;
    Diag diag;
    alphabet_read(NULL, &alphabet, &diag);
    Candidate policy = alphabet_extended(&alphabet).seed;
    policy.ordering = sample_candidate(SAMPLE_POLICY).ordering;
    return policy;
}

static CorpusRow corpus_row(const Maker *maker)
{
    return (CorpusRow){
        .run = maker->run.id,
        .name = text_or(maker, "samples"),
        .weight = 1,
        .evaluator = "builtin",
        .stage = 1,
        .evaluator_hash = "",
        .origin = text_or(maker, "made-up methods"),
        .hash = maker->run.corpus_hash,
        .train_methods = 600,
        .holdout_methods = 250,
        .sealed_methods = 150,
        .groups = 240,
        .ratio = maker->ratio,
        .ratio_low = maker->ratio - 0.005,
        .ratio_high = maker->ratio + 0.005,
        .total = 0.99,
        .total_low = 0.98,
        .total_high = 1,
        .improved = 90,
        .same = 130,
        .regressed = 30,
        .instructions_before = 20000,
        .instructions_after = 19900,
        .verdict = "candidate",
        .reason = maker->run.reason,
        .incumbent_to_jit = NAN,
        .winner_to_jit = NAN,
    };
}

static bool store_results(Maker *maker)
{
    Arena *arena = &maker->arena;
    RunId run = maker->run.id;
    double ratio = maker->ratio;
    Candidate winner = maker->run.extends != 0 ? sample_policy() : sample_candidate(SAMPLE_WINNER);
    Candidate portable = sample_candidate(SAMPLE_PORTABLE);
    Candidate incumbent = {.ordering = ordering_default(HEURISTIC_COUNT)};
    const PickRow picks[] = {
        {run, ROLE_INCUMBENT, incumbent, 1, 1, 1, .origin = "config"},
        {run, ROLE_WINNER, winner, ratio, ratio, ratio, "search", "candidate", maker->run.reason},
        {run, ROLE_PORTABLE, portable, 0.995, 0.995, 0.996, "search", "candidate",
         maker->run.reason},
    };
    RunResults results = {0};
    for (size_t i = 0; i < COUNT_OF(picks); i++)
        ARRAY_PUSH(arena, &results.picks, picks[i]);
    ARRAY_PUSH(arena, &results.ablation, (AblationRow){run, 0, "H first", portable, 0.995, 0.995});
    ARRAY_PUSH(arena, &results.ablation, (AblationRow){run, 1, "P before G", winner, ratio, ratio});
    ARRAY_PUSH(arena, &results.corpora, corpus_row(maker));
    ARRAY_PUSH(arena, &results.gates,
               (GateRow){run, 0, 0, "hot", 0.99, 1.02, "passed", text_or(maker, "none regress")});
    ARRAY_PUSH(arena, &results.sets,
               (OrderingSetRow){run, 0, 2, "ABCDEFGHIJKLMNOPQ\n" SAMPLE_PORTABLE, 0.98, 0.985});
    ARRAY_PUSH(arena, &results.sets, (OrderingSetRow){run, 1, 128, NULL, 0.96, 0.962});
    add_methods(maker, &results);
    add_listings(maker, MOVED_WORSE, &results);
    add_listings(maker, MOVED_BETTER, &results);
    if (maker->run.extends != 0)
        add_traits(maker, &results);
    return db_put_results(maker->db, &results, maker->diag);
}

static bool store_explanation(Maker *maker)
{
    RunId run = maker->run.id;
    Explanation explanation = {
        .head = {.run = run, .summary = "One clause tells winners apart.", .grammar = "clauses"},
    };
    RuleRow rule = {
        .run = run,
        .kind = RULE_WINNERS,
        .chosen = true,
        .regex = "(?=.*H.*A).*",
        .sentence = "CALLER_CALLEE comes before FREE.",
        .accuracy = 0.875,
        .majority = 0.6,
        .matched = 80,
        .unmatched = 120,
    };
    ARRAY_PUSH(&maker->arena, &explanation.rules, rule);
    return db_put_explanation(maker->db, &explanation, maker->diag);
}

/* Each winner does best on its own config, and worse the further away it was tuned. */
static bool store_cross_scores(Maker *maker, NightId night)
{
    NightResults results = {0};
    Candidate winner = sample_candidate(SAMPLE_WINNER);
    RunId first = maker->run.id + 1 - (RunId)maker->sample->config_count;
    for (RunId run = first; run <= maker->run.id; run++) {
        for (RunId source = first; source <= maker->run.id; source++) {
            double ratio = 0.99 + 0.003 * fabs((double)(run - source));
            ARRAY_PUSH(&maker->arena, &results.cross_scores,
                       (CrossScoreRow){run, source, winner, ratio, ratio, ratio});
        }
    }
    ARRAY_PUSH(&maker->arena, &results.shared_picks,
               (SharedPickRow){night, "mean", winner, 0.993, 0.994});
    if (maker->sample->text != NULL)
        ARRAY_PUSH(&maker->arena, &results.failures,
                   (NightFailureRow){night, 0, maker->sample->text, maker->sample->text});
    return db_put_night_results(maker->db, &results, maker->diag);
}

static bool store_night(Maker *maker)
{
    const SampleNights *sample = maker->sample;
    bool is_last = maker->night + 1 == sample->nights;
    maker->divisor = is_last || sample->old_divisor == 0 ? 1 : sample->old_divisor;
    NightRow night = {0, "lsratune nightly", "", night_time(maker), night_time(maker)};
    bool stored = db_put_night(maker->db, &night, maker->diag);
    for (size_t i = 0; stored && i < sample->config_count; i++) {
        double noise = is_last ? 0 : 0.002 * random_fraction(&maker->random);
        maker->ratio = 0.99 - (double)i / 400 + noise;
        stored = store_run(maker, night.id, sample->configs[i], 0) && store_search(maker) &&
                 store_results(maker) && store_explanation(maker);
    }
    stored = stored && store_cross_scores(maker, night.id);
    RunId first = maker->run.id + 1 - (RunId)sample->config_count;
    for (size_t i = 0; stored && sample->has_policies && i < sample->config_count; i++) {
        maker->ratio = 0.97 - (double)i / 400;
        stored = store_run(maker, night.id, sample->configs[i], first + (RunId)i) &&
                 store_search(maker) && store_results(maker);
    }
    return stored;
}

bool sample_nights_store(Database *db, const SampleNights *sample, Diag *diag)
{
    Maker maker = {.db = db, .sample = sample, .diag = diag};
    if (!db_begin(db, diag))
        return false;
    bool stored = true;
    for (; stored && maker.night < sample->nights; maker.night++) {
        stored = store_night(&maker);
        arena_reset(&maker.arena);
    }
    arena_free(&maker.arena);
    return db_end(db, stored, diag);
}
