/* store.h: a stack of languages on a backend, with the recipes from which their rules are rebuilt.
 *
 * Work is counted in limbs handled, never timed, and is the same on every backend. */
#ifndef REI_RULES_STORE_H
#define REI_RULES_STORE_H
#include "rei/cpu/row_set.h"
#include "rei/infer.h"
#include "rei/rules/rule.h"
#include "rei/rules/sample.h"

enum {
    MOST_CHUNK_PAIRS = 1 << 20,
};

typedef ARRAY(uint32_t) RowNumbers;

typedef struct {
    const RuleSample *sample;
    RuleBackend *backend;
    size_t jobs;
    Arena arena;
    ARRAY(RuleHit) rows; /* lower the count to drop those that were pushed last */
    RowSet distinct;     /* those that were kept */
    size_t kept_count;
    double work;
    Diag *diag;
} RuleStore;

/* Takes the joins that pass, a chunk at a time, and may change the windows in between. */
typedef struct JoinSink JoinSink;
struct JoinSink {
    bool (*take)(JoinSink *sink, const RuleHit *hits, size_t count); /* false to stop */
    const SumWindow *windows;
    uint32_t least_change;
    size_t chunk_pairs; /* grows with each chunk */
};

/* `backend` is not INFER_AUTO. Later failures go to `diag` too. */
bool rule_store_open(RuleStore *store, const RuleSample *sample, InferBackend backend, size_t jobs,
                     Diag *diag);
void rule_store_close(RuleStore *store);

/* Builds the recipes' rows, and appends their numbers to a list in the arena. */
bool rule_store_push(RuleStore *store, const Recipes *recipes, Arena *arena, RowNumbers *numbers);

/* The same, but only for those that are neither empty nor kept already. Never drop these. */
bool rule_store_keep(RuleStore *store, const Recipes *recipes, Arena *arena, RowNumbers *numbers);

/* Joins each of the lefts, which should be the fewer, with each of the rights. Returns false if the
 * sink stopped, or on failure. */
bool rule_store_join(RuleStore *store, const RowNumbers *lefts, const RowNumbers *rights,
                     JoinSink *sink);

/* Gives the sink the atoms of a cost that pass its windows, and stores none. */
bool rule_store_atoms(RuleStore *store, uint32_t cost, JoinSink *sink);

RowNumbers rule_store_select(const RuleStore *store, const RowNumbers *rows,
                             const SumWindow *windows, Arena *arena);

/* How many rows to push at a time, when they are soon dropped. */
size_t rule_store_chunk_rows(const RuleStore *store);

const OrderRule *rule_store_rule(const RuleStore *store, Recipe recipe, Arena *arena);
#endif
