#include "cli/tuning.h"

#include "base/interrupt.h"

bool apply_search_flags(const Invocation *invocation, Config *config)
{
    const Arguments *arguments = invocation->arguments;
    Diag *diag = invocation->diag;
    SearchSettings *search = &config->search;
    size_t strategy = search->strategy;
    if (!arguments_unsigned(arguments, "--budget", 1, SEARCH_MAX_BUDGET, &search->budget, diag) ||
        !arguments_unsigned(arguments, "--seed", 0, INT64_MAX, &search->seed, diag) ||
        !arguments_choice(arguments, "--strategy", strategy_names, STRATEGY_COUNT, &strategy, diag))
        return false;
    search->strategy = (Strategy)strategy;
    if (arguments_has(arguments, "--budget"))
        config->extended_budget = search->budget;
    config->cold = arguments_has(arguments, "--cold");
    return true;
}

void apply_corpus_flags(const Invocation *invocation, Config *config)
{
    TextList paths = *arguments_all(invocation->arguments, "--corpus");
    config_replace_corpora(invocation->arena, config, paths);
}

CommandResult run_on_cluster(const Invocation *invocation, ClusterWork *work)
{
    Resources resources = {.progress = invocation->progress};
    if (!arguments_jobs(invocation->arguments, &resources.jobs, invocation->diag) ||
        !cluster_join(&resources.cluster, invocation->diag))
        return COMMAND_FAILED;
    interrupt_catch();
    bool is_worker = cluster_is_worker(resources.cluster);
    if (is_worker)
        resources.progress = NULL;
    CommandResult result = work(invocation, &resources);
    cluster_leave(resources.cluster, invocation->diag);
    return is_worker ? COMMAND_DONE : result;
}
