/* levels.h: which of the cached languages cost what, and how the next level is made. */
#ifndef REI_SEARCH_LEVELS_H
#define REI_SEARCH_LEVELS_H
#include "rei/problem.h"

typedef struct {
    int64_t cost;
    LanguageRange languages; /* never empty */
} Level;

typedef struct {
    Arena *arena;
    const Problem *problem;
    ARRAY(Level) levels;
    uint32_t language_count;

    /* Every language that costs less than this is cached. The products give those at this cost. */
    int64_t next_cost;
    ARRAY(LevelProduct) next_products;
    uint64_t next_candidates;
} Levels;

void levels_start(Levels *levels, Arena *arena, const Problem *problem);

/* Notes that the next products took the cache to this many languages. */
void levels_advance(Levels *levels, uint32_t language_count);

/* The cached languages that cost from `least` to `most`. */
LanguageRange levels_between(const Levels *levels, int64_t least, int64_t most);

const Level *levels_find(const Levels *levels, uint32_t language);

int64_t operator_cost(const RegexCosts *costs, Operator op);
int64_t cheapest_join(const RegexCosts *costs); /* of the binary operators */
#endif
