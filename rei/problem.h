/* problem.h: examples and options, turned into the tables that a search reads. */
#ifndef REI_PROBLEM_H
#define REI_PROBLEM_H
#include "rei/infer.h"
#include "rei/language.h"

typedef struct {
    Guide guide;
    const uint16_t *roots; /* by word w: the shortest r for which w is rr...r */
    uint32_t letter_count; /* the letters are the words from 1 */
    const char **letters;  /* as UTF-8 */

    uint32_t atom_count;
    const char **atom_texts; /* as regexes */
    const uint64_t *atom_rows;

    /* Divided by their common factor, `cost_unit`. The question is any optional part. */
    RegexCosts costs;
    uint32_t cost_unit;
} Problem;

bool problem_build(Arena *arena, const Examples *examples, const InferOptions *options,
                   Problem *problem, Diag *diag);
#endif
