/* score.h: scores a list of candidates against the first, on every method of a corpus. */
#ifndef TUNE_SCORE_SCORE_H
#define TUNE_SCORE_SCORE_H
#include "base/progress.h"
#include "ir/corpus.h"
#include "tune/config/config.h"

typedef struct {
    const Corpus *corpus;
    Candidates candidates;
    bool check;
    size_t jobs;
    FILE *csv; /* NULL, or where to write each method's score under each candidate but the first */
    const Progress *progress;
} ScoreRequest;

typedef struct {
    Aggregate aggregate; /* each method counts once */
    double total;        /* each counts by its weight */
    const char *failure; /* NULL unless a method failed */
} CandidateScore;

typedef struct {
    CandidateScore *by_candidate;
    double seconds; /* of evaluation alone */
} ScoreSheet;

bool score_candidates(Arena *arena, const ScoreRequest *request, ScoreSheet *sheet, Diag *diag);
#endif
