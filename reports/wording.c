#include "reports/wording.h"

#include <math.h>
#include <string.h>

#include "base/statistics.h"
#include "base/text.h"
#include "lsra/candidate_text.h"

enum {
    MOST_NAMED_CONFIGS = 3,
    LONGEST_GENES = 48,
    LONGEST_METHOD_NAME = 44,
};

double gain_of(double ratio)
{
    return 100 * (1 - ratio);
}

static const char *signed_percent(Arena *arena, double percent)
{
    if (!isfinite(percent))
        return "–";
    if (percent == 0)
        return "0.00%";
    int decimals = fabs(percent) < 10 ? decimals_to_show(percent) : 1;
    return arena_format(arena, "%s%.*f%%", percent < 0 ? "−" : "+", decimals, fabs(percent));
}

const char *gain_text(Arena *arena, double ratio)
{
    return signed_percent(arena, gain_of(ratio));
}

const char *interval_text(Arena *arena, double ratio_low, double ratio_high)
{
    if (!isfinite(ratio_low) || !isfinite(ratio_high))
        return "too few for an interval";
    return arena_format(arena, "%s to %s", gain_text(arena, ratio_high),
                        gain_text(arena, ratio_low));
}

const char *share_text(Arena *arena, double share)
{
    return isfinite(share) ? arena_format(arena, "%.1f%%", 100 * share) : "–";
}

const char *count_text(Arena *arena, size_t count)
{
    if (count < 1000)
        return arena_format(arena, "%zu", count);
    return arena_format(arena, "%s,%03zu", count_text(arena, count / 1000), count % 1000);
}

const char *counted(Arena *arena, size_t count, const char *noun)
{
    return arena_format(arena, "%s %s%s", count_text(arena, count), noun, count == 1 ? "" : "s");
}

const char *day_text(Arena *arena, const char *time)
{
    return arena_format(arena, "%.10s", time);
}

const char *minute_text(Arena *arena, const char *time)
{
    const size_t day_length = strlen("2027-01-31T");
    if (strlen(time) < day_length)
        return time;
    return arena_format(arena, "%.10s %.5s UTC", time, time + day_length);
}

const char *occasion_text(Arena *arena, const RunRow *run)
{
    if (run->night != 0)
        return arena_format(arena, "night %zu", (size_t)run->night);
    return arena_format(arena, "run %zu", (size_t)run->id);
}

/* "a", "a and b", or "a, b and c". There must be one. */
static const char *list_text(Arena *arena, const char *const *items, size_t count)
{
    const char *list = items[0];
    for (size_t i = 1; i < count; i++)
        list = arena_format(arena, "%s%s%s", list, i + 1 < count ? ", " : " and ", items[i]);
    return list;
}

/* The configs whose ordering, or whose policy, is a candidate. NULL if there are none. */
static const char *candidates_text(Arena *arena, const Report *report, bool of_policies,
                                   NameQuoter *quote)
{
    TextList names = {0};
    size_t total = report->configs.count;
    for (size_t i = 0; i < total; i++) {
        const ReportedConfig *config = &report->configs.items[i];
        const ReportedRun *run = of_policies ? latest_policy(config) : config->latest;
        if (run_is_candidate(run) && (!of_policies || candidate_has_genes(&run->winner->candidate)))
            ARRAY_PUSH(arena, &names, quote(arena, config->name));
    }
    if (names.count == 0)
        return NULL;
    if (names.count == total && total >= MOST_NAMED_CONFIGS)
        return arena_format(arena, "all %zu configs", total);
    if (names.count > MOST_NAMED_CONFIGS)
        return arena_format(arena, "%zu of %zu configs", names.count, total);
    return list_text(arena, names.items, names.count);
}

static const char *headline_without_candidates(const Report *report)
{
    size_t judged = 0;
    size_t kept = 0;
    for (size_t i = 0; i < report->configs.count; i++) {
        const ReportedConfig *config = &report->configs.items[i];
        const ReportedRun *policy = latest_policy(config);
        judged += config->latest != NULL;
        kept += config->latest != NULL && text_equals(config->latest->row->verdict, "keep") &&
                (policy == NULL || text_equals(policy->row->verdict, "keep"));
    }
    if (judged == 0)
        return "No run has reached a verdict yet";
    if (kept < report->configs.count)
        return "Nothing is clearly better yet";
    return kept == 1 ? "Stay with the ordering now shipped" : "Stay with the orderings now shipped";
}

const char *headline_text(Arena *arena, const Report *report, NameQuoter *quote)
{
    const char *orderings = candidates_text(arena, report, false, quote);
    const char *policies = candidates_text(arena, report, true, quote);
    if (orderings == NULL && policies == NULL)
        return headline_without_candidates(report);
    if (orderings == NULL)
        return arena_format(arena, "A better policy for %s", policies);
    if (policies == NULL)
        return arena_format(arena, "A better ordering for %s", orderings);
    if (text_equals(orderings, policies))
        return arena_format(arena, "A better ordering and a better policy for %s", orderings);
    return arena_format(arena, "A better ordering for %s; a better policy for %s", orderings,
                        policies);
}

const char *answer_noun(const RunRow *run)
{
    return run->extends != 0 ? "policy" : "ordering";
}

const char *policy_kind_text(const Candidate *winner)
{
    return candidate_has_genes(winner) ? "new heuristics and mechanisms, for a JIT to build"
                                       : "a plain ordering: nothing new did better";
}

const char *verdict_words(const char *verdict)
{
    if (text_equals(verdict, "candidate"))
        return "passes every gate";
    if (text_equals(verdict, "inconclusive"))
        return "not proven";
    return text_equals(verdict, "keep") ? "do not switch" : verdict;
}

bool is_command(const char *next_step)
{
    return text_starts_with(next_step, "lsratune ");
}

/* Version 1 stored no next step. */
static const char *confirm_command(Arena *arena, const RunRow *run)
{
    const char *command =
        arena_format(arena, "lsratune confirm %s best", text_shell_word(arena, run->config_path));
    char *rest = arena_string(arena, run->corpus_paths);
    for (char *path = strsep(&rest, "\n"); path != NULL; path = strsep(&rest, "\n")) {
        if (path[0] != '\0')
            command = arena_format(arena, "%s --corpus %s", command, text_shell_word(arena, path));
    }
    return command;
}

const char *next_step_text(Arena *arena, const RunRow *run, const char *database)
{
    const char *step = run->next;
    if (step == NULL && text_equals(run->verdict, "candidate"))
        step = confirm_command(arena, run);
    if (step == NULL || !is_command(step) || text_equals(database, DEFAULT_DATABASE))
        return step;
    return arena_format(arena, "%s --db %s", step, text_shell_word(arena, database));
}

const char *genes_text(Arena *arena, const char *options)
{
    if (strlen(options) <= LONGEST_GENES)
        return arena_string(arena, options);
    size_t count = 1;
    for (const char *at = strchr(options, ','); at != NULL; at = strchr(at + 1, ','))
        count++;
    return counted(arena, count, "gene");
}

const char *short_method_name(Arena *arena, const char *name)
{
    if (strlen(name) <= LONGEST_METHOD_NAME)
        return name;
    char *bare = ARENA_NEW(arena, char, strlen(name) + 1);
    size_t length = 0;
    size_t depth = 0;
    for (const char *at = name; *at != '\0' && (*at != '(' || depth > 0 || length == 0); at++) {
        depth += *at == '[';
        if (depth == 0)
            bare[length++] = *at;
        depth -= *at == ']' && depth > 0;
    }
    if (length <= LONGEST_METHOD_NAME)
        return length > 0 ? bare : name;
    const char *end = bare + length - LONGEST_METHOD_NAME;
    while ((*end & 0xC0) == 0x80) /* within a UTF-8 character */
        end++;
    const char *dot = strchr(end, '.');
    const char *colon = strchr(end, ':');
    return arena_format(arena, "…%s", dot != NULL && colon != NULL && dot < colon ? dot + 1 : end);
}

const char *own_jit_text(Arena *arena, const CorpusRow *corpus)
{
    if (!isfinite(corpus->winner_to_jit) || !isfinite(corpus->incumbent_to_jit))
        return NULL;
    return arena_format(
        arena, "%s over the JIT's own allocation; our model of the incumbent has %s",
        gain_text(arena, corpus->winner_to_jit), gain_text(arena, corpus->incumbent_to_jit));
}

/* Features tend to pay only together, so the most needed is often no place to start. */
const char *first_trait_text(Arena *arena, const TraitRows *traits)
{
    const TraitRow *needed = &traits->items[0];
    const TraitRow *first = needed;
    for (size_t i = 1; i < traits->count; i++) {
        if (traits->items[i].alone < first->alone)
            first = &traits->items[i];
    }
    bool gains_alone = first->alone < 1;
    const char *need = arena_format(arena, "the policy needs %s most (%s over leaving it out)",
                                    gains_alone && first == needed ? "it" : needed->name,
                                    gain_text(arena, needed->left_out));
    if (!gains_alone)
        return arena_format(arena, "no part gains alone; %s", need);
    return arena_format(arena, "start with %s (alone, %s over the default); %s", first->name,
                        gain_text(arena, first->alone), need);
}

const char *added_time_text(Arena *arena, const TraitRow *trait)
{
    double percent = round(100 * trait->seconds);
    if (!isfinite(percent))
        return "–";
    return percent == 0 ? "0%"
                        : arena_format(arena, "%s%.0f%%", percent < 0 ? "−" : "+", fabs(percent));
}

const char *gain_meaning(Arena *arena, const Report *report)
{
    bool has_commands = false;
    bool has_builds = false;
    for (size_t i = 0; i < report->configs.count; i++) {
        const ReportedConfig *config = &report->configs.items[i];
        has_builds |= config->builds.count > 0;
        has_commands |=
            config->latest != NULL && text_equals(config->latest->weakest->evaluator, "command");
    }
    return arena_format(
        arena,
        "A gain is the fall in %s from the incumbent, the ordering now shipped, on methods that "
        "the search never saw. %s%s",
        has_commands ? "score" : "PerfScore",
        has_commands ? "Modelled gains are PerfScores; reported ones are whatever the config's "
                       "command scores."
                     : "It is modelled, not timed.",
        has_builds ? " One marked as measured is from running the whole program." : "");
}

const char *gain_kind(const char *evaluator)
{
    return text_equals(evaluator, "command") ? "reported" : "modelled";
}

const char *instruction_change_text(Arena *arena, const CorpusRow *corpus)
{
    size_t before = corpus->instructions_before;
    size_t after = corpus->instructions_after;
    if (before == 0)
        return "instructions not counted";
    if (after == before)
        return "as many instructions";
    size_t difference = after > before ? after - before : before - after;
    const char *noun = after > before ? "more instruction" : "fewer instruction";
    return arena_format(arena, "%s than the incumbent (%s)", counted(arena, difference, noun),
                        signed_percent(arena, 100 * ((double)after / (double)before - 1)));
}

static size_t rejected_methods(const ReportedRun *run)
{
    size_t failed = 0;
    for (size_t i = 0; i < run->results.corpora.count; i++) {
        const CorpusRow *corpus = &run->results.corpora.items[i];
        failed += corpus->stage == 1 ? corpus->failed : 0;
    }
    return failed;
}

const char *checker_word(const ReportedRun *run)
{
    if (!text_equals(run->row->evaluator, "builtin"))
        return "not run";
    return rejected_methods(run) + run->row->check_failures > 0 ? "failed" : "passed";
}

const char *checker_text(Arena *arena, const ReportedRun *run)
{
    const char *sampled = counted(arena, run->row->checked, "sampled candidate");
    if (text_equals(checker_word(run), "not run"))
        return "Not run: the allocations are another program's";
    if (text_equals(checker_word(run), "passed"))
        return arena_format(arena, "Passed the winner and %s", sampled);
    return arena_format(arena, "Rejected %s of the winner, and %zu of %s",
                        counted(arena, rejected_methods(run), "method"), run->row->check_failures,
                        sampled);
}

const char *real_jit_text(const ReportedRun *run)
{
    if (text_equals(run->weakest->evaluator, "command"))
        return "Scored by a command, not through SuperPMI";
    if (!text_equals(run->weakest->evaluator, "superpmi"))
        return "Not tried on a real JIT";
    if (run_is_candidate(run))
        return "Confirmed by a JIT through SuperPMI";
    return "Tried through SuperPMI, and not confirmed";
}

static bool is_same_candidate(const PickRow *left, const PickRow *right)
{
    return memcmp(&left->candidate, &right->candidate, sizeof left->candidate) == 0;
}

const char *changes_text(Arena *arena, const ReportedRun *before, const ReportedRun *after)
{
    const RunRow *old = before->row;
    const RunRow *new = after->row;
    const char *names[4];
    size_t count = 0;
    if (!text_equals(old->corpus_hash, new->corpus_hash))
        names[count++] = "corpus";
    if (old->allocator_version != new->allocator_version ||
        !text_equals(old->evaluator, new->evaluator))
        names[count++] = "allocator";
    if (!text_equals(old->target_hash, new->target_hash))
        names[count++] = "target";
    if (!is_same_candidate(before->incumbent, after->incumbent))
        names[count++] = "incumbent";
    return count > 0 ? arena_format(arena, "%s changed", list_text(arena, names, count)) : NULL;
}

const char *news_text(Arena *arena, const ReportedConfig *config)
{
    const ReportedRun *before = config->previous;
    const ReportedRun *after = config->latest;
    if (before == NULL)
        return NULL;
    const char *changes = changes_text(arena, before, after);
    const char *news = is_same_candidate(before->winner, after->winner) ? "Same" : "New";
    news = arena_format(arena, "%s winner", news);
    if (before->weakest->ratio != after->weakest->ratio)
        news = arena_format(arena, "%s; the gain was %s", news,
                            gain_text(arena, before->weakest->ratio));
    if (!text_equals(before->row->verdict, after->row->verdict))
        news = arena_format(arena, "%s; the verdict was “%s”", news,
                            verdict_words(before->row->verdict));
    return changes != NULL ? arena_format(arena, "%s; the %s", news, changes) : news;
}

const char *unfinished_text(Arena *arena, const ReportedConfig *config)
{
    const ReportedRun *run = &config->runs.items[config->runs.count - 1];
    size_t id = (size_t)run->row->id;
    const char *done =
        counted(arena, run->row->evaluations, config->is_extended ? "candidate" : "ordering");
    if (run->state == RUN_RUNNING)
        return arena_format(arena, "Run %zu is still going, with %s scored.", id, done);
    if (run->state == RUN_FAILED)
        return arena_format(arena, "Run %zu ended early: %s", id, run->row->error);
    if (run->state == RUN_INTERRUPTED)
        return arena_format(arena, "Run %zu stopped after %s. The same command resumes it.", id,
                            done);
    return NULL;
}

const char *obstacles_text(Arena *arena, const RunRow *run, const Candidate *candidate)
{
    if (run->extends != 0)
        return NULL; /* a policy is for a JIT to build */
    const char *assertion =
        candidate_asserts(run, candidate) ? "asserts on an unpatched JIT" : NULL;
    bool has_idle_letters =
        run->allocator_version != 0 && candidate->ordering.length > HEURISTIC_COUNT;
    if (!candidate_has_genes(candidate))
        return assertion == NULL && has_idle_letters ? "has idle letters after Q" : assertion;
    const char *options =
        arena_format(arena, "needs %s", genes_text(arena, candidate_options_text(candidate).text));
    return assertion != NULL ? arena_format(arena, "%s and %s", assertion, options) : options;
}
