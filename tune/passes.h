/* passes.h: the steps of a run and of a night, in order, for the files of tune/ alone. */
#ifndef TUNE_PASSES_H
#define TUNE_PASSES_H
#include "tune/tune.h"

/* run.c */

/* Readies the caches, which keep outside programs' results in the database. */
bool run_attach(Run *run, Database *db, Diag *diag);

/* Searches, and picks the best, from training methods alone. It stops soon after the `deadline`, a
 * time by clock_seconds that may be INFINITY. */
bool run_search(Run *run, double deadline, PickRow *found, Diag *diag);

/* Counts, and tells the user of, a candidate whose allocation the checker rejected. */
void run_report_rejection(Run *run, const Candidate *candidate, const char *failure);

/* Starts the run that extends this one, and has it search. It must be finished before its parent,
 * so that the same command resumes both. */
bool run_search_extended(Run *run, double deadline, PickRow *found, Diag *diag);

/* Stores why the run ended early, if the database still takes it. A signal is no failure. */
void run_record_failure(Run *run, const Diag *cause);

/* start.c */

/* Of all that steers the search or the choice of its winner. */
const char *run_settings_hash(Run *run);

/* Takes up the run that has the same settings and is unfinished or of this night, or else stores a
 * new one. `night` is 0 for a lone run. */
bool run_start(Run *run, NightId night, Diag *diag);

/* search.c */

/* Asks and tells until the search ends, storing each generation. Gives the search's own best. */
bool search_and_store(Run *run, double deadline, Candidate *best, Diag *diag);

/* A short search that is not stored, since it is cheap to repeat. */
typedef struct {
    SearchProblem problem;
    SearchSettings settings;
    FitnessOracle oracle;
    const Run *racer; /* NULL, or the run whose fitness the oracle gives, to race as it does */
    bool simplifies;  /* then move the best toward the default, as far as costs nothing */
    const Progress *progress;
    const char *label;
} SideSearch;

/* The ordering has length 0 if no candidate keeps the constraints and has a finite fitness. */
bool search_aside(const SideSearch *side, Candidate *best, Diag *diag);

/* choose.c: only training methods have a say. */

/* Adds the "found" pick, and any second stage's scores. `best` is the search's own choice. */
bool choose_winner(Arena *arena, Run *run, Candidate best, RunResults *results, Diag *diag);

/* Runs the steady programs again on the winner and its nearest rival, which drops their stored
 * scores if those prove stale. Choosing the winner did as much for noisy ones. */
bool choose_verify(Arena *arena, Run *run, const Candidate *winner, Diag *diag);

/* Adds all the candidates that the run evaluated in full and did not rule out, the best first. */
bool choose_ranked(Arena *arena, Run *run, Candidates *ranked, Diag *diag);

/* At most `limit` of the run's best candidates, no two of one fitness, the best first. */
bool choose_elite(Arena *arena, Run *run, size_t limit, Candidates *elite, Diag *diag);

/* conclude.c */

/* Judges the winner, analyses it unless `is_hurried`, and stores all that in one transaction. */
bool run_finish(Run *run, const PickRow *winner, bool is_hurried, Diag *diag);

/* judge.c */

typedef struct {
    const Stage *stage;
    const Scores *scores; /* the candidate's are in ROW_FIRST */
    const CorpusVerdict *corpora;
    bool is_incumbent;
    bool has_unsteady_scores; /* they differ from those that chose the candidate minutes ago */

    /* A candidate must be one on each corpus. */
    Verdict verdict;
    size_t deciding; /* the first corpus with that verdict */
} Judgement;

/* On the unsealed methods, with the held-out ones as the unseen. `just_judged` is NULL, or a look
 * that this run took and has not stored yet. Returns NULL on failure. */
const Judgement *judge_winner(Arena *arena, const Run *run, Stage *stage, const Candidate *winner,
                              const Candidate *just_judged, Diag *diag);

/* Adds a row for each corpus, and its gates. */
void judgement_add_rows(Arena *arena, const Judgement *judgement, RunId run, size_t stage_number,
                        RunResults *results);

/* wording.c: one line each. */

const char *gate_text(Arena *arena, const Gate *gate);
const char *corpus_reason(Arena *arena, const Judgement *judgement, size_t corpus);
const char *judgement_reason(Arena *arena, const Judgement *judgement);

/* advice.c */

/* What to do about the verdict, in a line; NULL if nothing is known to help. */
const char *advice_for(Arena *arena, const Run *run, const Judgement *judgement,
                       const RunResults *results);

/* detail.c */

/* Adds a row for each training and held-out method. With the built-in allocator it also splits each
 * change into its parts, counts instructions, and lists the methods that changed most. The
 * last rows of the results' corpora must be the judgement's. */
bool detail_add(Arena *arena, const Judgement *judgement, RunResults *results, Diag *diag);

/* Two allocations of a method side by side, as they are stored. Returns NULL on failure. */
const char *detail_listing(Arena *arena, const Method *method, const Candidate *before,
                           const Candidate *after, Diag *diag);

/* analyse.c */

/* The moves from the default to the winner. */
bool analyse_moves(Arena *arena, Run *run, const Candidate *winner, RunResults *results,
                   Diag *diag);

/* The candidate without its genes, and without its letters after Q. */
Candidate ryujit_letters_of(const Candidate *candidate);

/* The best candidate that an unpatched RyuJIT accepts, by a short search with the built-in
 * evaluator. Its ordering has length 0 if the config allows none. */
bool analyse_portable(Arena *arena, Run *run, const Candidate *winner, Candidate *portable,
                      Diag *diag);

/* traits.c */

/* Drops the mechanisms and features that add next to nothing to the policy's fitness. */
bool traits_prune(Run *run, Candidate *policy, Diag *diag);

/* What each of the rest gains and costs on the held-out methods. */
bool analyse_traits(Arena *arena, Run *run, const Candidate *policy, RunResults *results,
                    Diag *diag);

/* sets.c */

/* The best sets of two, three and four orderings, and the headroom beyond them. */
bool analyse_sets(Arena *arena, Run *run, const Candidate *winner, RunResults *results, Diag *diag);

/* exchange.c: each config's winner, tried on the night's other configs. */

/* Sets the member's winner: what it found, or what another found if that is better on this one's
 * training methods. */
bool exchange_adopt(Night *night, Member *member, Diag *diag);

/* Adds to the night's results every winner's scores on this member. */
bool exchange_cross_score(Night *night, Member *member, Diag *diag);

/* Where among the night's other configs a run's candidate does worst. */
bool exchange_find_worst(const Run *run, const Candidate *candidate, WorstTarget *worst,
                         Diag *diag);

/* measure.c */

/* Measures the finished member's winners, if its config says how and that is not done already. */
bool measure_member(Night *night, Member *member, Diag *diag);

/* shared.c */

/* Adds to the night's results the one ordering that serves all its configs best, by the mean and by
 * the worst case, if at least two configs order RyuJIT's 17 letters. */
bool shared_find(Night *night, Diag *diag);
#endif
