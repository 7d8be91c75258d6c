/* tuning.h: what the commands that take a config have in common. */
#ifndef CLI_TUNING_H
#define CLI_TUNING_H
#include "cli/answers.h"
#include "cli/command.h"
#include "db/runs.h"
#include "tune/tune.h"

#define FLAG_CORPUS \
    {"--corpus", "PATH", "a .lir file or folder, in place of the config's corpora", true}
#define FLAG_BUDGET {"--budget", "N", "distinct candidates for each search to evaluate", false}
#define FLAG_SEED {"--seed", "N", "the seed of the search's random choices", false}
#define FLAG_STRATEGY {"--strategy", "NAME", "ga, random, local or article", false}
#define FLAG_COLD {"--cold", NULL, "start from no known ordering", false}

/* Applies --budget, --seed, --strategy and --cold. */
bool apply_search_flags(const Invocation *invocation, Config *config);

/* Applies --corpus. */
void apply_corpus_flags(const Invocation *invocation, Config *config);

typedef CommandResult ClusterWork(const Invocation *invocation, const Resources *resources);

/* Runs `work` on each MPI rank, or in the one process, with signals turned into requests to stop.
 */
CommandResult run_on_cluster(const Invocation *invocation, ClusterWork *work);

/* The keys ordering, options and genes. */
json_t *candidate_json(const Candidate *candidate, bool has_options);
json_t *pick_json(const PickRow *pick, bool has_options);
json_t *corpora_json(const RunResults *results);

json_t *answers_json(const Answers *answers);

/* Where the corpus's scores come from: "modelled", or such as "by superpmi". */
const char *evaluator_text(Arena *arena, const CorpusRow *corpus);

/* A few lines on each corpus, against the incumbent. `part` names the methods judged. */
void print_corpora(Arena *arena, const RunResults *results, const char *part);

/* A line if an unpatched RyuJIT could not use the ordering. */
void print_caution(const Config *config, const Candidate *candidate);
#endif
