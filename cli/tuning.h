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

/* Runs `work` on each MPI rank, or in the one process. Signals become requests to stop. */
CommandResult run_on_cluster(const Invocation *invocation, ClusterWork *work);
#endif
