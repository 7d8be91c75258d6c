/* prove.c: tries every rule of each cost in turn, but for those that a bound rules out.
 *
 * A rule's cheaper operand costs at most half as much, and those levels are kept whole. The dearer
 * operands are made on the fly, a chunk at a time, joined, and dropped.
 *
 * An AND misses every winner that either operand misses. And it makes at least the errors of one
 * operand, less the losers that the other rejects. So an operand of a rule with fewer than E errors
 * misses fewer than E winners, and has fewer than E errors plus a slack: the most losers that any
 * such partner rejects. An OR is the same with winners and losers exchanged. */
#include <math.h>
#include <sys/param.h>

#include "base/interrupt.h"
#include "rei/rules/search.h"

#define STAGE "proving up to letters"
#define WORK_GROWTH 12.0     /* from one cost to the next, at the least */
#define WORK_WORTH_A_GPU 2e9 /* about as long as one takes to start */
#define MOST_WHOLE_LIMBS 1e8 /* of one level, counted by its candidates */

typedef enum {
    JOIN_AND,
    JOIN_OR,
} Connective;

typedef struct {
    RuleSearch *search;
    RuleStore store;
    Arena arena;
    RowNumbers whole[MAX_RULE_COST + 1];
    uint32_t whole_up_to;
    SumWindow *any; /* lets every language through that is not empty */
    int32_t winners;
    int32_t losers;

    uint32_t cost;  /* in hand */
    int32_t errors; /* to beat */
    double work_limit;
} Prover;

/* Takes languages of one cost. */
typedef struct Taker Taker;
struct Taker {
    JoinSink sink;
    Prover *prover;

    /* For operands: the rules that they are part of go to `outer`. */
    Taker *outer;
    size_t list_count;
    RowNumbers partners[2];
    SumWindow *useful[2]; /* with each list of partners */

    SumWindow *to_beat; /* for rules: the sink's windows */
    Recipes collected;  /* for a whole level */
};

static SumWindow *new_windows(const Prover *prover, Arena *arena)
{
    return ARENA_NEW(arena, SumWindow, prover->search->sample->tables.count + 1);
}

static Taker new_taker(Prover *prover, bool (*take)(JoinSink *, const RuleHit *, size_t),
                       const SumWindow *windows)
{
    return (Taker){.sink = {take, windows, 1, MOST_CHUNK_PAIRS}, .prover = prover};
}

/* The sum that an operand which matches `count` orderings must exceed. */
static int32_t useful_sum(const Prover *prover, Connective connective, int32_t slack, int32_t count)
{
    int32_t by_one_side = connective == JOIN_AND ? 2 * (prover->winners - prover->errors) - count
                                                 : count - 2 * prover->errors;
    return MAX(by_one_side, prover->winners - prover->errors - slack);
}

/* An operand of an OR cannot match the baseline, and so cannot be a complement. */
static SumWindow *useful_windows(const Prover *prover, Connective connective, int32_t slack,
                                 Arena *arena)
{
    SumWindow *windows = new_windows(prover, arena);
    int32_t total = prover->winners + prover->losers;
    bool may_negate = connective == JOIN_AND || !prover->search->sample->has_baseline;
    for (int32_t count = 0; count <= total; count++) {
        int32_t negated = useful_sum(prover, connective, slack, total - count);
        windows[count] = (SumWindow){
            may_negate && count > 0 ? prover->winners - prover->losers - negated : INT32_MIN,
            count > 0 ? useful_sum(prover, connective, slack, count) : INT32_MAX};
    }
    return windows;
}

/* The most errors of another operand that one of these could make up for. */
static int32_t slack_of(const Prover *prover, const RowNumbers *rows, Connective connective,
                        const SumWindow *useful)
{
    int32_t slack = 0;
    for (size_t i = 0; i < rows->count; i++) {
        RuleTally tally = prover->store.rows.items[rows->items[i]].tally;
        int32_t winners = ((int32_t)tally_count(tally) + tally_sum(tally)) / 2;
        int32_t losers = (int32_t)tally_count(tally) - winners;
        if (tally_sum(tally) > useful[tally_count(tally)].high)
            slack = MAX(slack, connective == JOIN_AND ? prover->losers - losers : winners);
        if (tally_sum(tally) < useful[tally_count(tally)].low)
            slack = MAX(slack, connective == JOIN_AND ? losers : prover->winners - winners);
    }
    return slack;
}

static bool may_go_on(const Prover *prover)
{
    return prover->store.work <= prover->work_limit && interrupt_check(prover->store.diag);
}

static bool join_with_partners(Taker *taker, const RowNumbers *rows, Arena *arena)
{
    Prover *prover = taker->prover;
    for (size_t i = 0; i < taker->list_count; i++) {
        RowNumbers useful = rule_store_select(&prover->store, rows, taker->useful[i], arena);
        if (!rule_store_join(&prover->store, &taker->partners[i], &useful, &taker->outer->sink))
            return false;
    }
    return may_go_on(prover);
}

static bool take_operands(JoinSink *sink, const RuleHit *hits, size_t count)
{
    Taker *taker = (Taker *)sink;
    RuleStore *store = &taker->prover->store;
    size_t height = store->rows.count;
    Arena scratch = {0};
    bool goes_on = true;
    for (size_t done = 0; done < count && goes_on;) {
        Recipes recipes = {0};
        for (; done < count && recipes.count < rule_store_chunk_rows(store); done++)
            ARRAY_PUSH(&scratch, &recipes, hits[done].recipe);
        RowNumbers rows = {0};
        goes_on = rule_store_push(store, &recipes, &scratch, &rows) &&
                  join_with_partners(taker, &rows, &scratch);
        store->rows.count = height;
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return goes_on && may_go_on(taker->prover);
}

static bool list_level(Taker *taker, uint32_t cost);

static bool list_operands(Taker *operands, uint32_t cost, Arena *arena)
{
    Prover *prover = operands->prover;
    return cost <= prover->whole_up_to ? join_with_partners(operands, &prover->whole[cost], arena)
                                       : list_level(operands, cost);
}

/* Gives the taker every language of the cost that passes its windows. */
static bool list_level(Taker *taker, uint32_t cost)
{
    Prover *prover = taker->prover;
    Arena scratch = {0};
    bool goes_on = rule_store_atoms(&prover->store, cost, &taker->sink);
    for (uint32_t part = 2; 2 * part <= cost && goes_on; part++) {
        const RowNumbers *cheaper = &prover->whole[part];
        Taker operands = new_taker(prover, take_operands, prover->any);
        operands.outer = taker;
        operands.list_count = 1;
        operands.partners[0] = *cheaper;
        operands.useful[0] = prover->any;
        goes_on = 2 * part == cost ? rule_store_join(&prover->store, cheaper, cheaper, &taker->sink)
                                   : list_operands(&operands, cost - part, &scratch);
    }
    arena_free(&scratch);
    return goes_on;
}

static bool take_all(JoinSink *sink, const RuleHit *hits, size_t count)
{
    Taker *taker = (Taker *)sink;
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(&taker->prover->arena, &taker->collected, hits[i].recipe);
    return may_go_on(taker->prover);
}

static bool keep_level(Prover *prover)
{
    const RuleSample *sample = prover->search->sample;
    uint32_t cost = prover->whole_up_to + 1;
    double candidates = atoms_count(sample, cost);
    for (uint32_t part = 2; 2 * part <= cost; part++)
        candidates += (double)(JOIN_KINDS * prover->whole[part].count) *
                      (double)prover->whole[cost - part].count;
    Taker level = new_taker(prover, take_all, prover->any);
    if (candidates * sample->tables.width > MOST_WHOLE_LIMBS || !list_level(&level, cost) ||
        !rule_store_keep(&prover->store, &level.collected, &prover->arena, &prover->whole[cost]))
        return false;
    prover->whole_up_to = cost;
    return true;
}

static void set_rule_windows(const Prover *prover, SumWindow *windows)
{
    int32_t total = prover->winners + prover->losers;
    int32_t sum = prover->winners - prover->errors;
    bool may_negate = !prover->search->sample->has_baseline;
    windows[0] = windows[total] = (SumWindow){INT32_MIN, INT32_MAX};
    for (int32_t count = 1; count < total; count++)
        windows[count] =
            (SumWindow){may_negate ? prover->winners - prover->losers - sum : INT32_MIN, sum};
}

static bool take_rules(JoinSink *sink, const RuleHit *hits, size_t count)
{
    Taker *taker = (Taker *)sink;
    Prover *prover = taker->prover;
    RuleSearch *search = prover->search;
    for (size_t i = 0; i < count; i++) {
        if (!tally_passes(sink->windows, hits[i].tally))
            continue;
        int32_t sum = tally_sum(hits[i].tally);
        int32_t negated_sum = prover->winners - prover->losers - sum;
        const OrderRule *rule = rule_store_rule(&prover->store, hits[i].recipe, search->arena);
        if (!search->sample->has_baseline && negated_sum > sum) {
            rule = order_rule_negated(search->arena, rule);
            sum = negated_sum;
        }
        search->best[prover->cost] = (BestRule){rule, sum};
        prover->errors = prover->winners - sum;
        set_rule_windows(prover, taker->to_beat);
    }
    return may_go_on(prover);
}

/* Tries the rules whose cheaper operand has this cost. */
static bool try_joins(Taker *rules, uint32_t part, Arena *arena)
{
    Prover *prover = rules->prover;
    int32_t total = prover->winners + prover->losers;
    SumWindow *either = new_windows(prover, arena);
    Taker operands = new_taker(prover, take_operands, either);
    operands.outer = rules;
    operands.list_count = 2;
    for (Connective connective = JOIN_AND; connective <= JOIN_OR; connective++) {
        SumWindow *loose = useful_windows(prover, connective, total, arena);
        RowNumbers *partners = &operands.partners[connective];
        *partners = rule_store_select(&prover->store, &prover->whole[part], loose, arena);
        int32_t slack = slack_of(prover, partners, connective, loose);
        operands.useful[connective] = useful_windows(prover, connective, slack, arena);
        if (2 * part == prover->cost) {
            *partners =
                rule_store_select(&prover->store, partners, operands.useful[connective], arena);
            if (!rule_store_join(&prover->store, partners, partners, &rules->sink))
                return false;
        }
    }
    for (int32_t count = 0; count <= total; count++) {
        SumWindow for_and = operands.useful[JOIN_AND][count];
        SumWindow for_or = operands.useful[JOIN_OR][count];
        either[count] = (SumWindow){MAX(for_and.low, for_or.low), MIN(for_and.high, for_or.high)};
    }
    return 2 * part == prover->cost || list_operands(&operands, prover->cost - part, arena);
}

static bool prove_cost(Prover *prover)
{
    while (prover->whole_up_to < prover->cost / 2) {
        if (!keep_level(prover))
            return false;
    }
    Arena scratch = {0};
    SumWindow *windows = new_windows(prover, &scratch);
    set_rule_windows(prover, windows);
    Taker rules = new_taker(prover, take_rules, windows);
    rules.to_beat = windows;
    bool is_proved = rule_store_atoms(&prover->store, prover->cost, &rules.sink);
    for (uint32_t part = 2; 2 * part <= prover->cost && is_proved; part++)
        is_proved = try_joins(&rules, part, &scratch);
    arena_free(&scratch);
    return is_proved;
}

/* Goes on in a new store, whose levels come out the same and are not charged for again. */
static bool move_to_gpu(Prover *prover, InferBackend gpu)
{
    RuleSearch *search = prover->search;
    RuleStore store;
    Diag cause = {0};
    if (!rule_store_open(&store, search->sample, gpu, search->jobs, &cause))
        return true;
    double work = prover->store.work;
    store.diag = prover->store.diag;
    rule_store_close(&prover->store);
    prover->store = store;
    search->backend = gpu;
    search->device = arena_string(search->arena, store.backend->device);

    uint32_t whole_up_to = prover->whole_up_to;
    for (prover->whole_up_to = 1; prover->whole_up_to < whole_up_to;) {
        prover->whole[prover->whole_up_to + 1].count = 0;
        if (!keep_level(prover))
            return false;
    }
    prover->store.work = work;
    return true;
}

static uint32_t prove(Prover *prover, const ProofLimits *limits)
{
    RuleSearch *search = prover->search;
    bool may_move = limits->may_move;
    double next_work = 0;
    for (prover->cost = 2; prover->cost <= limits->most_cost; prover->cost++) {
        const BestRule *known = &search->best[prover->cost];
        if (known->rule != NULL && prover->winners - known->merit < prover->errors)
            prover->errors = prover->winners - (int32_t)known->merit;
        if (prover->errors == 0)
            return limits->most_cost;

        double work_before = prover->store.work;
        if (may_move && next_work >= (limits->gpu == INFER_CUDA ? WORK_WORTH_A_GPU : 1) &&
            work_before + next_work <= limits->gpu_work) {
            may_move = false;
            if (!move_to_gpu(prover, limits->gpu))
                break;
        }
        prover->work_limit = search->backend == INFER_CPU ? limits->work : limits->gpu_work;
        progress_step(search->progress, STAGE, prover->cost, 0, NULL);
        if (work_before + next_work > prover->work_limit || !prove_cost(prover))
            break;
        next_work = WORK_GROWTH * (prover->store.work - work_before);
    }
    return prover->cost - 1;
}

bool rules_prove(RuleSearch *search, const ProofLimits *limits, uint32_t *exact_up_to, Diag *diag)
{
    const RuleTables *tables = &search->sample->tables;
    int32_t winners = ((int32_t)tables->count + tally_sum(tables->total)) / 2;
    Prover prover = {
        .search = search,
        .whole_up_to = 1,
        .winners = winners,
        .losers = (int32_t)tables->count - winners,
        .errors = (int32_t)tables->count + 1,
    };
    /* Running out of work stops the proof just as a failure does, but leaves no Diag. */
    Diag failure = {0};
    if (!rule_store_open(&prover.store, search->sample, search->backend, search->jobs, diag))
        return false;
    prover.store.diag = &failure;
    prover.any = new_windows(&prover, &prover.arena);
    for (uint32_t count = 1; count <= tables->count; count++)
        prover.any[count].high = INT32_MIN;

    *exact_up_to = prove(&prover, limits);
    progress_step(search->progress, STAGE, *exact_up_to, *exact_up_to, NULL);
    rule_store_close(&prover.store);
    arena_free(&prover.arena);
    if (failure.kind != DIAG_NONE)
        *diag = failure;
    return failure.kind == DIAG_NONE;
}
