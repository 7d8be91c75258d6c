#include "reports/wording.h"

#include <math.h>
#include <string.h>

#include "base/statistics.h"
#include "base/text.h"
#include "lsra/candidate_text.h"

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

static size_t count_verdicts(const Report *report, const char *verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < report->configs.count; i++) {
        const ReportedRun *run = report->configs.items[i].latest;
        count += run != NULL && text_equals(run->row->verdict, verdict);
    }
    return count;
}

const char *headline_text(Arena *arena, const Report *report)
{
    size_t candidates = count_verdicts(report, "candidate");
    size_t unsure = count_verdicts(report, "inconclusive");
    size_t kept = count_verdicts(report, "keep");
    size_t total = report->configs.count;
    if (candidates + unsure + kept == 0)
        return "No run has reached a verdict yet";
    if (candidates > 0 && total == 1)
        return "A better ordering was found";
    if (candidates == total)
        return arena_format(arena, "All %zu configs have a better ordering", total);
    if (candidates > 0)
        return arena_format(arena, "%zu of %zu configs %s a better ordering", candidates, total,
                            candidates == 1 ? "has" : "have");
    if (kept < total)
        return "No ordering is clearly better yet";
    return total == 1 ? "Keep the ordering now shipped" : "Keep the orderings now shipped";
}

const char *gain_meaning(const Report *report)
{
    for (size_t i = 0; i < report->configs.count; i++) {
        const ReportedRun *run = report->configs.items[i].latest;
        if (run != NULL && text_equals(run->weakest->evaluator, "command"))
            return "A gain is the fall in score from the ordering now shipped, on methods that the "
                   "search never saw. Modelled gains are PerfScores; reported ones are whatever "
                   "the config's command scores.";
    }
    return "A gain is the fall in PerfScore from the ordering now shipped, on methods that the "
           "search never saw. It is modelled, not timed.";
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
    return arena_format(arena, "%s (%s)", counted(arena, difference, noun),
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
    const char *sampled = counted(arena, run->row->checked, "sampled ordering");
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
    if (text_equals(run->row->verdict, "candidate"))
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
    if (count == 0)
        return NULL;

    const char *list = names[0];
    for (size_t i = 1; i < count; i++)
        list = arena_format(arena, "%s%s%s", list, i + 1 < count ? ", " : " and ", names[i]);
    return arena_format(arena, "%s changed", list);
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
        news = arena_format(arena, "%s; the verdict was %s", news, before->row->verdict);
    return changes != NULL ? arena_format(arena, "%s; the %s", news, changes) : news;
}

const char *run_state_name(RunState state)
{
    static const char *const names[] = {
        [RUN_FINISHED] = "finished",
        [RUN_RUNNING] = "running",
        [RUN_FAILED] = "failed",
        [RUN_INTERRUPTED] = "interrupted",
    };
    return names[state];
}

const char *unfinished_text(Arena *arena, const ReportedConfig *config)
{
    const ReportedRun *run = &config->runs.items[config->runs.count - 1];
    size_t id = (size_t)run->row->id;
    const char *done = counted(arena, run->row->evaluations, "ordering");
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
    const char *assertion =
        candidate_asserts(run, candidate) ? "asserts on an unpatched JIT" : NULL;
    if (!candidate_has_genes(candidate))
        return assertion;
    const char *options = arena_format(arena, "needs %s", candidate_options_text(candidate).text);
    return assertion != NULL ? arena_format(arena, "%s and %s", assertion, options) : options;
}
