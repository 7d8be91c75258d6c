/* split.h: which methods a search may learn from. A method's part depends on its source name
 * alone, so it is the same for every seed, target and night, and related methods stay together. */
#ifndef FITNESS_SPLIT_H
#define FITNESS_SPLIT_H
#include "fitness/evaluator.h"

typedef enum {
    SPLIT_TRAIN,   /* three fifths of the names */
    SPLIT_HOLDOUT, /* a fifth: it judges winners, and never steers a search */
    SPLIT_SEALED,  /* a fifth: scored only on request, so that use does not wear it out */
    SPLIT_PART_COUNT,
} SplitPart;

SplitPart split_part_of(const char *source_name);

/* "train", "holdout" or "sealed". */
const char *split_part_name(SplitPart part);
#endif
