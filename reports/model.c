#include "reports/model.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

#include "base/key_table.h"
#include "base/text.h"
#include "fitness/gates.h"
#include "lsra/orderings.h"

enum {
    SLUG_LENGTH = 64,
    /* Leaders are the best tenth of a search, within these bounds. */
    LEAST_LEADERS = 10,
    MOST_LEADERS = 200,
};

/* A name that needs changing gains its hash, so that the slug depends on no other config. */
static const char *slug_of(Arena *arena, const char *name)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    char *slug = arena_substring(arena, name, strnlen(name, SLUG_LENGTH));
    for (char *odd = slug + strspn(slug, plain); *odd != '\0'; odd += strspn(odd, plain))
        *odd = '_';
    if (name[0] != '\0' && text_equals(slug, name))
        return slug;
    return arena_format(arena, "%s-%08x", slug, XXH32(name, strlen(name), 0));
}

bool corpus_decides(const ReportedRun *run, const CorpusRow *corpus)
{
    for (size_t i = 0; i < run->results.corpora.count; i++) {
        if (run->results.corpora.items[i].stage > corpus->stage)
            return false;
    }
    return true;
}

static const CorpusRow *weakest_corpus(const ReportedRun *run)
{
    const CorpusRow *weakest = NULL;
    for (size_t i = 0; i < run->results.corpora.count; i++) {
        const CorpusRow *corpus = &run->results.corpora.items[i];
        if (corpus_decides(run, corpus) && (weakest == NULL || corpus->ratio > weakest->ratio))
            weakest = corpus;
    }
    return weakest;
}

static bool load_results(Database *db, Arena *arena, bool with_detail, ReportedRun *run, Diag *diag)
{
    run->state = db_run_state(db, run->row);
    run->measured = NAN;
    if (run->row->verdict == NULL)
        return true;
    if (!db_read_results(db, arena, run->row->id, with_detail, &run->results, diag))
        return false;

    const PickRow *winner = results_pick(&run->results, ROLE_WINNER);
    const PickRow *incumbent = results_pick(&run->results, ROLE_INCUMBENT);
    if (winner == NULL || incumbent == NULL || run->results.corpora.count == 0)
        return true;
    run->winner = winner;
    run->incumbent = incumbent;
    run->portable = results_pick(&run->results, ROLE_PORTABLE);
    run->weakest = weakest_corpus(run);
    return true;
}

static bool load_leaders(Database *db, Arena *arena, const RunRow *run, EvaluationRows *leaders,
                         Diag *diag)
{
    size_t limit = run->evaluations / 10;
    limit = limit < LEAST_LEADERS ? LEAST_LEADERS : limit;
    limit = limit > MOST_LEADERS ? MOST_LEADERS : limit;
    EvaluationRows best = {0};
    if (!db_read_evaluations(db, arena, run->id, limit, &best, diag))
        return false;
    for (size_t i = 0; i < best.count; i++) {
        if (isfinite(best.items[i].fitness) && !best.items[i].is_estimate)
            ARRAY_PUSH(arena, leaders, best.items[i]);
    }
    return true;
}

static bool load_builds(Database *db, Arena *arena, ReportedRun *run, ReportedConfig *config,
                        Diag *diag)
{
    const MeasuredBuilds *builds = &config->builds;
    if (!db_read_builds(db, arena, run->row->id, &config->builds, diag))
        return false;
    const MeasuredBuild *build =
        builds->count > BUILD_INCUMBENT ? builds_find(builds, &run->winner->candidate) : NULL;
    if (build != NULL)
        run->measured = build->instructions / builds->items[BUILD_INCUMBENT].instructions;
    return true;
}

/* Finds the newest run that has a verdict, and the one before it. The newest must extend the run
 * `extended_run`, which is 0 for none. */
static bool load_runs(Database *db, Arena *arena, RunId extended_run, ReportedConfig *config,
                      Diag *diag)
{
    for (size_t i = config->runs.count; i-- > 0;) {
        ReportedRun *run = &config->runs.items[i];
        bool can_be_latest = config->latest == NULL && run->row->extends == extended_run;
        if (!load_results(db, arena, can_be_latest, run, diag))
            return false;
        if (run->winner == NULL)
            continue;
        if (can_be_latest) {
            config->latest = run;
            if (!load_builds(db, arena, run, config, diag))
                return false;
        } else if (config->latest != NULL && config->previous == NULL) {
            config->previous = run;
        }
    }
    return config->latest == NULL ||
           db_read_generations(db, arena, config->latest->row->id, &config->generations, diag);
}

static bool load_extended(Database *db, Arena *arena, const Report *report, ReportedConfig *config,
                          Diag *diag)
{
    ReportedConfig *extended = ARENA_NEW(arena, ReportedConfig, 1);
    extended->name = config->name;
    extended->slug = arena_format(arena, "%s.extended", config->slug);
    extended->is_extended = true;
    for (size_t i = 0; i < report->runs.count; i++) {
        const RunRow *row = &report->runs.items[i];
        if (row->extends != 0 && text_equals(row->config, config->name))
            ARRAY_PUSH(arena, &extended->runs, (ReportedRun){.row = row});
    }
    config->extended = extended->runs.count > 0 ? extended : NULL;
    RunId latest = config->latest != NULL ? config->latest->row->id : 0;
    return load_runs(db, arena, latest, extended, diag);
}

static bool load_config(Database *db, Arena *arena, const Report *report, ReportedConfig *config,
                        Diag *diag)
{
    if (!load_runs(db, arena, 0, config, diag) || !load_extended(db, arena, report, config, diag))
        return false;
    if (config->latest == NULL)
        return true;
    const RunRow *row = config->latest->row;
    return load_leaders(db, arena, row, &config->leaders, diag) &&
           db_read_explanation(db, arena, row->id, &config->explanation, diag);
}

static void group_runs(Arena *arena, Report *report)
{
    KeyTable names = {.arena = arena};
    for (size_t i = 0; i < report->runs.count; i++) {
        const RunRow *row = &report->runs.items[i];
        if (row->extends != 0)
            continue;
        size_t index = key_table_add_string(&names, row->config);
        if (index == report->configs.count)
            ARRAY_PUSH(arena, &report->configs,
                       (ReportedConfig){.name = row->config, .slug = slug_of(arena, row->config)});
        ARRAY_PUSH(arena, &report->configs.items[index].runs, (ReportedRun){.row = row});
    }
}

static bool spans_configs(const CrossScoreRows *scores)
{
    return scores->count > 0 && scores->items[0].run != scores->items[scores->count - 1].run;
}

/* A night of one config does not displace a matrix. */
static bool load_nights(Database *db, Arena *arena, Report *report, Diag *diag)
{
    NightRows nights = {0};
    if (!db_read_nights(db, arena, &nights, diag))
        return false;
    for (size_t i = nights.count; i-- > 0 && !spans_configs(&report->crossed.cross_scores);) {
        NightResults results = {0};
        if (!db_read_night_results(db, arena, nights.items[i].id, &results, diag))
            return false;
        if (report->last_night == NULL) {
            report->last_night = &nights.items[i];
            report->failures = results.failures;
        }
        bool is_first = report->crossed_night == NULL && results.cross_scores.count > 0;
        if (is_first || spans_configs(&results.cross_scores)) {
            report->crossed_night = &nights.items[i];
            report->crossed = results;
        }
    }
    return true;
}

/* An ordering can ship sooner than a policy, so its verdict counts first. */
static void rank_configs(Arena *arena, Report *report)
{
    report->ranked = ARENA_NEW(arena, const ReportedConfig *, report->configs.count);
    size_t count = 0;
    for (int place = 0; place < 4; place++) {
        for (size_t i = 0; i < report->configs.count; i++) {
            const ReportedConfig *config = &report->configs.items[i];
            int lacks_ordering = !run_is_candidate(config->latest);
            int lacks_policy = !run_is_candidate(latest_policy(config));
            if (2 * lacks_ordering + lacks_policy == place)
                report->ranked[count++] = config;
        }
    }
}

bool report_load(Database *db, Arena *arena, Report *report, Diag *diag)
{
    *report = (Report){.database = arena_string(arena, db_path(db))};
    if (!db_read_runs(db, arena, &report->runs, diag))
        return false;
    group_runs(arena, report);
    for (size_t i = 0; i < report->configs.count; i++) {
        if (!load_config(db, arena, report, &report->configs.items[i], diag))
            return false;
    }
    rank_configs(arena, report);
    return load_nights(db, arena, report, diag) &&
           db_read_confirmations(db, arena, &report->confirmations, diag);
}

const RunRow *report_find_run(const Report *report, RunId run)
{
    for (size_t i = report->runs.count; i-- > 0;) {
        if (report->runs.items[i].id == run)
            return &report->runs.items[i];
    }
    return NULL;
}

const char *report_config_of(const Report *report, RunId run)
{
    const RunRow *row = report_find_run(report, run);
    return row != NULL ? row->config : "";
}

bool orders_heuristics(const RunRow *run, const Candidate *candidate)
{
    return candidate->ordering.length >= HEURISTIC_COUNT && !text_equals(run->evaluator, "command");
}

bool candidate_asserts(const RunRow *run, const Candidate *candidate)
{
    return orders_heuristics(run, candidate) && ordering_asserts_in_ryujit(&candidate->ordering);
}

const PickRow *usable_pick(const ReportedRun *run)
{
    const Candidate *winner = &run->winner->candidate;
    if (!orders_heuristics(run->row, winner))
        return NULL;
    if (winner->ordering.length == HEURISTIC_COUNT && candidate_runs_unpatched(winner))
        return run->winner;
    bool has_portable =
        run->portable != NULL && candidate_runs_unpatched(&run->portable->candidate);
    return has_portable ? run->portable : NULL;
}

bool pick_is_candidate(const PickRow *pick)
{
    return pick != NULL && pick->verdict != NULL &&
           text_equals(pick->verdict, verdict_names[VERDICT_CANDIDATE]);
}

TextList set_members(Arena *arena, const OrderingSetRow *set)
{
    TextList members = {0};
    char *rest = set->orderings != NULL ? arena_string(arena, set->orderings) : NULL;
    while (rest != NULL)
        ARRAY_PUSH(arena, &members, strsep(&rest, "\n"));
    return members;
}

const ReportedRun *latest_policy(const ReportedConfig *config)
{
    return config->extended != NULL ? config->extended->latest : NULL;
}

bool run_is_candidate(const ReportedRun *run)
{
    return run != NULL && text_equals(run->row->verdict, verdict_names[VERDICT_CANDIDATE]);
}
