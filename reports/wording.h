/* wording.h: the figures and sentences that the page, the summary and the exports share.
 * All of it is plain text, in the arena, that the caller must still escape. */
#ifndef REPORTS_WORDING_H
#define REPORTS_WORDING_H
#include "reports/model.h"

#define RELEASE_BUILD_CAVEAT \
    "Only Debug and Checked JITs read DOTNET_JitLsraOrdering; Release builds ignore it."

/* The percentage by which a ratio lies below 1, so that more is better. */
double gain_of(double ratio);

/* "+1.23%", or a dash for a ratio that is undefined. */
const char *gain_text(Arena *arena, double ratio);

/* "+0.81% to +1.66%", from the ends of the ratio's interval. */
const char *interval_text(Arena *arena, double ratio_low, double ratio_high);

/* "87.0%" for 0.87, or a dash. */
const char *share_text(Arena *arena, double share);

/* "12,345", and "1 method" or "2 methods". */
const char *count_text(Arena *arena, size_t count);
const char *counted(Arena *arena, size_t count, const char *noun);

/* "2027-01-31" and "2027-01-31 02:00 UTC", from a stored time. */
const char *day_text(Arena *arena, const char *time);
const char *minute_text(Arena *arena, const char *time);

/* The answer in a line. It quotes no name. */
const char *headline_text(Arena *arena, const Report *report);

const char *gain_meaning(const Report *report);

/* What kind of gain an evaluator gives: "modelled", or "reported" by a user's own command. */
const char *gain_kind(const char *evaluator);

const char *instruction_change_text(Arena *arena, const CorpusRow *corpus);

/* "passed", "failed" or "not run", and the same with its figures. */
const char *checker_word(const ReportedRun *run);
const char *checker_text(Arena *arena, const ReportedRun *run);

const char *real_jit_text(const ReportedRun *run);

/* Which of the corpus, the allocator, the target and the incumbent changed, or NULL if none did. */
const char *changes_text(Arena *arena, const ReportedRun *before, const ReportedRun *after);

/* What is new since the config's previous verdict, or NULL if it had none. */
const char *news_text(Arena *arena, const ReportedConfig *config);

const char *run_state_name(RunState state);

/* What became of the config's newest run, or NULL if it finished. */
const char *unfinished_text(Arena *arena, const ReportedConfig *config);

/* Why RyuJIT cannot use the candidate as it is, or NULL if it can. */
const char *obstacles_text(Arena *arena, const RunRow *run, const Candidate *candidate);
#endif
