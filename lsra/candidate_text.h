/* candidate_text.h: a candidate in words: "HEDC...Q", or "HEDC...Q,loop-awareness=on". */
#ifndef LSRA_CANDIDATE_TEXT_H
#define LSRA_CANDIDATE_TEXT_H
#include "base/ordering.h"

typedef struct {
    char text[256];
} CandidateText;

CandidateText candidate_text(const Candidate *candidate);

/* Only the options that differ from RyuJIT's, with commas between: "" if none does. */
CandidateText candidate_options_text(const Candidate *candidate);

/* Reads what candidate_text writes. The options named are set on top of those in *candidate. */
bool candidate_parse(const char *text, size_t letter_count, SourcePosition position,
                     Candidate *candidate, Diag *diag);
#endif
