/* candidate_text.h: a candidate in words: "HEDC...Q", or with genes, as in
 * "RHEDC...Q,loop-awareness=on,cold-share=2.3,R.eviction=0.7". */
#ifndef LSRA_CANDIDATE_TEXT_H
#define LSRA_CANDIDATE_TEXT_H
#include "base/arena.h"
#include "base/ordering.h"

typedef struct {
    char text[8192];
} CandidateText;

CandidateText candidate_text(const Candidate *candidate);

/* Only the genes that differ from RyuJIT's, with commas between: "" if none does. */
CandidateText candidate_options_text(const Candidate *candidate);

/* Reads what candidate_text writes. The genes named are set on top of those in *candidate. */
bool candidate_parse(const char *text, size_t letter_count, SourcePosition position,
                     Candidate *candidate, Diag *diag);

/* The same for the allocator, which may have letters after Q. */
bool candidate_parse_any(const char *text, SourcePosition position, Candidate *candidate,
                         Diag *diag);

/* Applies each "NAME=VALUE", and refuses a name that is repeated. */
bool option_parse_each(TextList settings, Candidate *candidate, Diag *diag);
#endif
