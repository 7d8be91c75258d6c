/* output.h: what a program wrote, as rows of scores. A Diag from here has a line but no path. */
#ifndef FITNESS_PROGRAM_OUTPUT_H
#define FITNESS_PROGRAM_OUTPUT_H
#include "fitness/evaluator.h"

typedef struct {
    const char *key; /* names the method in every run */
    ScoredMethod method;
    double score; /* NAN if the program says that the method failed */
    size_t line;
} ScoreRow;

typedef ARRAY(ScoreRow) ScoreRows;

/* Gives one row or more, in order of key and with no key twice. Their texts are in the arena. */
typedef bool OutputReader(Arena *arena, const char *text, ScoreRows *rows, Diag *diag);

/* One number, or a CSV of methods. */
OutputReader command_output_read;

/* SuperPMI's details file. */
OutputReader superpmi_output_read;
#endif
