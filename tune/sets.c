/* sets.c: the best few orderings for a compiler that allocates a method once under each and keeps
 * the cheapest code. The incumbent is always among them, so no method gets worse. */
#include <math.h>
#include <string.h>

#include "base/text_stream.h"
#include "lsra/candidate_text.h"
#include "tune/passes.h"

enum {
    LARGEST_SET = 4,
    SEED_COUNT = 40,
    /* For each member, the search goes on for this share of the run's evaluations, within bounds.
     */
    BUDGET_DIVISOR = 20,
    MOST_BUDGET = 200,
    HEADROOM_POOL = 128,
};

/* Every ordering tried so far, with its training scores. The incumbent is the first. */
typedef struct {
    Arena arena;
    Run *run;
    KeyTable known;
    Candidates candidates;
    ARRAY(const double *) scores;
    Scores table; /* holds the default, and in its incumbent's row the members' cheapest scores */
    CandidateScores rows[ROW_FIRST];
    double *cheapest;

    size_t members[LARGEST_SET]; /* places in the pool */
    size_t size;
} SetSearch;

static size_t place_of(const SetSearch *search, const Candidate *candidate)
{
    Candidate key = stage_canonical(search->run->first, candidate);
    return key_table_find(&search->known, &key, sizeof key);
}

static void add_to_pool(SetSearch *search, const Scores *scores, size_t row)
{
    Arena *arena = &search->arena;
    Candidate key = stage_canonical(search->run->first, &scores->rows[row].candidate);
    if (key_table_add(&search->known, &key, sizeof key) < search->candidates.count)
        return;
    ARRAY_PUSH(arena, &search->candidates, scores->rows[row].candidate);
    ARRAY_PUSH(arena, &search->scores,
               arena_copy(arena, scores->rows[row].scores, scores->methods.count, sizeof(double)));
}

static bool extend_pool(SetSearch *search, const Candidate *candidates, size_t count, Diag *diag)
{
    Arena scratch = {0};
    Candidates unknown = {0};
    for (size_t i = 0; i < count; i++) {
        if (place_of(search, &candidates[i]) == KEY_ABSENT)
            ARRAY_PUSH(&scratch, &unknown, candidates[i]);
    }
    StageRequest request = {unknown.items, unknown.count, .methods = METHODS_TRAINING};
    const Scores *scores = stage_score(&scratch, search->run->first, &request, diag);
    for (size_t row = ROW_FIRST; scores != NULL && row < scores->row_count; row++)
        add_to_pool(search, scores, row);
    arena_free(&scratch);
    return scores != NULL;
}

/* A method that fails under one ordering takes another's code. */
static void keep_cheaper(double *cheapest, const double *scores, size_t count)
{
    for (size_t i = 0; i < count; i++)
        cheapest[i] = fmin(cheapest[i], scores[i]);
}

static double rate_members(SetSearch *search)
{
    size_t count = search->table.methods.count;
    memcpy(search->cheapest, search->scores.items[0], count * sizeof(double));
    for (size_t i = 1; i < search->size; i++)
        keep_cheaper(search->cheapest, search->scores.items[search->members[i]], count);
    return summarize_corpora(&search->table, ROW_INCUMBENT, ROW_DEFAULT,
                             search->run->config->fitness.objective.aggregation);
}

/* Each candidate's fitness is that of the set with it as the last member. */
static bool measure_as_last(void *context, const Candidate *candidates, size_t count,
                            double *fitness, Diag *diag)
{
    SetSearch *search = context;
    if (!extend_pool(search, candidates, count, diag))
        return false;
    for (size_t i = 0; i < count; i++) {
        search->members[search->size - 1] = place_of(search, &candidates[i]);
        fitness[i] = rate_members(search);
    }
    return true;
}

/* Returns whether something in the pool does better in that member's place. */
static bool replace_member(SetSearch *search, size_t member)
{
    size_t original = search->members[member];
    size_t best = original;
    double best_fitness = rate_members(search);
    for (size_t i = 0; i < search->candidates.count; i++) {
        search->members[member] = i;
        double fitness = rate_members(search);
        if (fitness < best_fitness) {
            best = i;
            best_fitness = fitness;
        }
    }
    search->members[member] = best;
    return best != original;
}

/* Searches for one more member, and then lets each give way to a better companion of the rest. */
static bool grow_set(SetSearch *search, Diag *diag)
{
    const Run *run = search->run;
    size_t budget = run->row.evaluations / BUDGET_DIVISOR;
    SideSearch side = {
        .problem = config_problem(run->config),
        .settings = run->config->search,
        .oracle = {measure_as_last, search},
        .progress = run->progress,
        .label = "sets of orderings",
    };
    side.problem.canonical = run->first->canonical;
    side.problem.seeds = search->candidates.items;
    side.problem.seed_count = search->candidates.count;
    side.settings.budget = search->candidates.count + (budget < MOST_BUDGET ? budget : MOST_BUDGET);
    search->size++;
    Candidate ignored; /* the pool has it, and all else that was tried */
    if (!search_aside(&side, &ignored, diag))
        return false;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t member = search->size; member-- > 1;)
            has_changed |= replace_member(search, member);
    }
    return true;
}

/* The ratio to the default of each method's cheapest score among the incumbent and the rows. */
static double cheapest_of_all(Arena *arena, const Scores *scores)
{
    size_t count = scores->methods.count;
    double *cheapest = ARENA_NEW(arena, double, count);
    for (size_t i = 0; i < count; i++)
        cheapest[i] = (double)NAN;
    for (size_t row = ROW_INCUMBENT; row < scores->row_count; row++)
        keep_cheaper(cheapest, scores->rows[row].scores, count);
    CandidateScores rows[] = {scores->rows[ROW_DEFAULT], {.scores = cheapest}};
    Scores pair = {scores->methods, rows, ROW_FIRST, 1};
    return summarize_corpora(&pair, ROW_INCUMBENT, ROW_DEFAULT, AGGREGATION_GEOMEAN);
}

static const char *list_of(Arena *arena, const Candidates *members)
{
    TextStream text;
    FILE *stream = text_stream_open(&text);
    for (size_t i = 0; i < members->count; i++)
        fprintf(stream, "%s%s", i > 0 ? "\n" : "", candidate_text(&members->items[i]).text);
    return text_stream_close(&text, arena);
}

/* The checker sees the members of a set, since those are exported, and not the headroom's. */
static bool add_row(Arena *arena, const Run *run, const Candidates *members, bool is_headroom,
                    RunResults *results, Diag *diag)
{
    Arena scratch = {0};
    StageRequest request = {members->items, members->count, METHODS_UNSEALED,
                            .check = !is_headroom};
    const Scores *scores = stage_score(&scratch, run->first, &request, diag);
    bool is_sound = scores != NULL;
    for (size_t row = ROW_FIRST; is_sound && row < scores->row_count; row++)
        is_sound = scores->rows[row].failure == NULL;
    if (is_sound) {
        OrderingSetRow row = {
            .run = run->row.id,
            .position = results->sets.count,
            .size = members->count,
            .orderings = is_headroom ? NULL : list_of(arena, members),
            .train = cheapest_of_all(&scratch, scores_where(&scratch, scores, method_is_training)),
            .holdout =
                cheapest_of_all(&scratch, scores_where(&scratch, scores, method_is_held_out)),
        };
        ARRAY_PUSH(arena, &results->sets, row);
    }
    arena_free(&scratch);
    return scores != NULL;
}

/* The search's best are much alike, so its orderings are taken from evenly spaced ranks. */
static bool open_pool(SetSearch *search, const Candidate *winner, Diag *diag)
{
    Arena *arena = &search->arena;
    StageRequest request = {winner, 1, .methods = METHODS_TRAINING};
    const Scores *scores = stage_score(arena, search->run->first, &request, diag);
    Candidates ranked = {0};
    if (scores == NULL || !choose_ranked(arena, search->run, &ranked, diag))
        return false;
    add_to_pool(search, scores, ROW_INCUMBENT);
    add_to_pool(search, scores, ROW_FIRST);
    search->cheapest = ARENA_NEW(arena, double, scores->methods.count);
    search->rows[ROW_DEFAULT] = scores->rows[ROW_DEFAULT];
    search->rows[ROW_INCUMBENT].scores = search->cheapest;
    search->table = (Scores){scores->methods, search->rows, ROW_FIRST, 1};

    Candidates seeds = {0};
    size_t count = ranked.count < SEED_COUNT ? ranked.count : SEED_COUNT;
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(arena, &seeds, ranked.items[i * ranked.count / count]);
    return extend_pool(search, seeds.items, seeds.count, diag);
}

static Candidates members_of(SetSearch *search)
{
    Candidates members = {0};
    for (size_t i = 0; i < search->size; i++)
        ARRAY_PUSH(&search->arena, &members, search->candidates.items[search->members[i]]);
    return members;
}

static bool find_sets(Arena *arena, SetSearch *search, RunResults *results, Diag *diag)
{
    Candidates pool = {0};
    double fitness = rate_members(search);
    while (search->size < LARGEST_SET) {
        if (!grow_set(search, diag))
            return false;
        double before = fitness;
        fitness = rate_members(search);
        if (!(fitness < before))
            break;
        Candidates members = members_of(search);
        if (!add_row(arena, search->run, &members, false, results, diag))
            return false;
        for (size_t i = 1; i < members.count; i++)
            ARRAY_PUSH(&search->arena, &pool, members.items[i]);
    }

    size_t known = search->candidates.count;
    size_t more = known < HEADROOM_POOL - pool.count ? known : HEADROOM_POOL - pool.count;
    for (size_t i = 0; i < more; i++)
        ARRAY_PUSH(&search->arena, &pool, search->candidates.items[i * known / more]);
    return add_row(arena, search->run, &pool, true, results, diag);
}

bool analyse_sets(Arena *arena, Run *run, const Candidate *winner, RunResults *results, Diag *diag)
{
    SetSearch search = {.run = run, .known.arena = &search.arena, .size = 1};
    bool found = open_pool(&search, winner, diag) && find_sets(arena, &search, results, diag);
    arena_free(&search.arena);
    return found;
}
