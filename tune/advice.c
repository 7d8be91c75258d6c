/* advice.c: what to do about a verdict. */
#include <string.h>

#include "base/bundled.h"
#include "base/text.h"
#include "lsra/candidate_text.h"
#include "reports/advice.h"
#include "tune/tune.h"

static const char *confirm_command(Arena *arena, const Config *config, const Candidate *winner)
{
    const char *command =
        arena_format(arena, "lsratune confirm %s %s", text_shell_word(arena, config->path),
                     candidate_text(winner).text);
    return config->has_second
               ? command
               : arena_format(arena, "%s%s", command, config_corpus_flags(arena, config));
}

const char *advice_for(Arena *arena, const Config *config, const RunRow *run,
                       const RunResults *results)
{
    if (text_equals(run->verdict, verdict_names[VERDICT_CANDIDATE]))
        return confirm_command(arena, config, &results_pick(results, ROLE_WINNER)->candidate);
    const char *advice =
        advice_on_verdict(arena, run, results, config->fitness.objective.regression_penalty);

    /* A bundled config is not the user's to edit. */
    bool names_a_key = advice != NULL && strstr(advice, " gates.") != NULL;
    if (!names_a_key || bundled_find(arena, BUNDLED_CONFIGS, config->path) == NULL)
        return advice;
    return arena_format(arena, "%s; for a config to edit: lsratune init %s%s", advice, config->path,
                        config_corpus_flags(arena, config));
}
