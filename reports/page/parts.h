/* parts.h: small pieces of markup that several sections use. */
#ifndef REPORTS_PAGE_PARTS_H
#define REPORTS_PAGE_PARTS_H
#include "reports/markup.h"
#include "reports/wording.h"

/* Whether the letter can ever decide anything in this ordering of RyuJIT's heuristics. */
bool letter_can_act(const Ordering *ordering, uint8_t letter);

/* The letters as plain text, with the genes, or their number, after them. */
void put_candidate(const Document *page, const Candidate *candidate);

/* The letters as tiles that name their heuristics; those that cannot act are faint. */
void put_tiles(const Document *page, const RunRow *run, const Candidate *candidate);

/* A tag for each reason why RyuJIT cannot use the candidate as it is. */
void put_obstacles(const Document *page, const RunRow *run, const Candidate *candidate);

/* A verdict, the outcome of a gate, or the state of a run. */
void put_badge(const Document *page, const char *word);

/* A command to copy, or a sentence. Nothing if the run has no next step. */
void put_next_step(const Document *page, const Report *report, const RunRow *run);

/* "good", "bad" or "neutral". */
const char *class_of_ratio(double ratio);

void put_gain_cell(const Document *page, double ratio);

/* A table's row: the title, the candidate with its obstacles, and its two gains. */
void put_scored_row(const Document *page, const RunRow *run, const char *title,
                    const Candidate *candidate, double train, double holdout);

/* A bar whose full length stands for `largest`. */
void put_meter_cell(const Document *page, double gain, double largest);

/* `headings` are separated by '|'. One that begins with '#' is over numbers. */
void open_table(const Document *page, const char *class, const char *headings);
void close_table(const Document *page);

/* A section that answers one question about a config. Close it with </section>. */
void open_section(const Document *page, const ReportedConfig *config, const char *anchor,
                  const char *title);
#endif
