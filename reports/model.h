/* model.h: all that a report shows, read from the database before anything is written. */
#ifndef REPORTS_MODEL_H
#define REPORTS_MODEL_H
#include "db/builds.h"
#include "db/changes.h"
#include "db/confirmations.h"
#include "db/explanations.h"
#include "db/nights.h"
#include "db/results.h"
#include "db/runs.h"

typedef struct {
    const RunRow *row;
    RunState state;
    RunResults results; /* with methods and listings only if it is its config's latest */

    /* All NULL unless the run reached a verdict, and `portable` may be even then. */
    const PickRow *winner;
    const PickRow *incumbent;
    const PickRow *portable;
    const CorpusRow *weakest; /* of the corpora that decide, the one with the least gain */

    /* Instructions that the winner's build ran over the incumbent's. NAN unless it is its config's
     * latest, and was measured. */
    double measured;
} ReportedRun;

/* A config's searches for an ordering. Those for a policy make a second one, which it points to, so
 * that whatever shows one answer can show the other. */
typedef struct ReportedConfig ReportedConfig;
struct ReportedConfig {
    const char *name;
    const char *slug;        /* for file names and anchors: no other config has it */
    ARRAY(ReportedRun) runs; /* oldest first */

    /* The newest run that reached a verdict and the one before it, or NULL. */
    const ReportedRun *latest;
    const ReportedRun *previous;

    /* Of the latest. */
    GenerationRows generations;
    EvaluationRows leaders; /* its fittest orderings */
    Explanation explanation;
    MeasuredBuilds builds; /* none unless it was measured */

    bool is_extended;
    const ReportedConfig *extended; /* or NULL. Its latest run, if any, extends this one's. */
};

typedef struct {
    ARRAY(ReportedConfig) configs; /* in order of their first runs */
    const ReportedConfig **ranked; /* the same, those with candidates first */
    const char *database;          /* its path */
    RunRows runs;
    ConfirmationRows confirmations;

    const NightRow *last_night;    /* or NULL */
    NightFailureRows failures;     /* of the last night */
    const NightRow *crossed_night; /* the last that scored winners across configs, or NULL */
    NightResults crossed;
} Report;

bool report_load(Database *db, Arena *arena, Report *report, Diag *diag);

/* NULL if there is none. */
const RunRow *report_find_run(const Report *report, RunId run);

/* The name of the config that a run belongs to. */
const char *report_config_of(const Report *report, RunId run);

/* The config's search for a policy, if it reached a verdict, or else NULL. */
const ReportedRun *latest_policy(const ReportedConfig *config);

/* False for NULL. */
bool run_is_candidate(const ReportedRun *run);

/* Whether it is known to order RyuJIT's heuristics. A command's letters may stand for anything. */
bool orders_heuristics(const RunRow *run, const Candidate *candidate);

/* Whether it would make an unpatched RyuJIT assert. */
bool candidate_asserts(const RunRow *run, const Candidate *candidate);

/* The winner if an unpatched RyuJIT can use it, or else the best that it can, or NULL. */
const PickRow *usable_pick(const ReportedRun *run);

/* Whether the pick, which may be NULL, passed every gate. An export activates no other. */
bool pick_is_candidate(const PickRow *pick);

/* Empty for the headroom. */
TextList set_members(Arena *arena, const OrderingSetRow *set);

/* Whether the corpus was judged in the run's last stage, which decides the verdict. */
bool corpus_decides(const ReportedRun *run, const CorpusRow *corpus);
#endif
