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

/* "night 3", or "run 5" for one outside any night. */
const char *occasion_text(Arena *arena, const RunRow *run);

/* Makes a config's name safe where it is going. */
typedef char *NameQuoter(Arena *arena, const char *name);

/* The answer in a line, which names the configs that have a candidate if they are few. */
const char *headline_text(Arena *arena, const Report *report, NameQuoter *quote);

/* "ordering" or "policy". */
const char *answer_noun(const RunRow *run);

/* What a search for a policy came back with, which may be a plain ordering after all. */
const char *policy_kind_text(const Candidate *winner);

/* A verdict in words that need no manual, such as "do not switch" for "keep". */
const char *verdict_words(const char *verdict);

/* What to do about the run's verdict, or NULL. A command names the database if it must. */
const char *next_step_text(Arena *arena, const RunRow *run, const char *database);
bool is_command(const char *next_step);

/* The genes that differ from RyuJIT's, or only their number if that would be long; "" for none. */
const char *genes_text(Arena *arena, const char *options);

/* The end of a long name, without the arguments and type parameters of a .NET one. */
const char *short_method_name(Arena *arena, const char *name);

/* The winner and the incumbent beside the JIT's own allocation, or NULL if that is not known. */
const char *own_jit_text(Arena *arena, const CorpusRow *corpus);

/* What to build first, and what the policy needs most. There must be a trait. */
const char *first_trait_text(Arena *arena, const TraitRows *traits);

/* Of the default's time to allocate, in whole percent, since the timing is no finer. */
const char *added_time_text(Arena *arena, const TraitRow *trait);

const char *gain_meaning(Arena *arena, const Report *report);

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

/* What became of the config's newest run, or NULL if it finished. */
const char *unfinished_text(Arena *arena, const ReportedConfig *config);

/* Why RyuJIT cannot use the candidate as it is, or NULL if it can. */
const char *obstacles_text(Arena *arena, const RunRow *run, const Candidate *candidate);
#endif
