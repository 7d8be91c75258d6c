/* backend.h: numbered rows of rules and the heavy jobs on them, done by cpu/ or by cuda/.
 * Both give the very same results, in the same order. */
#ifndef REI_RULES_BACKEND_H
#define REI_RULES_BACKEND_H
#include "base/arena.h"
#include "base/diag.h"
#include "rei/rules/recipe.h"

typedef ARRAY(RuleHit) RuleHits;

typedef struct RuleBackend RuleBackend;
struct RuleBackend {
    const char *device;

    /* Makes the rows from `rows.begin` on, from rows before it, and forgets any after them. */
    bool (*build)(RuleBackend *backend, LanguageRange rows, const Recipe *recipes,
                  RuleTally *tallies, Diag *diag);
    bool (*read_rows)(RuleBackend *backend, LanguageRange rows, uint64_t *limbs, Diag *diag);
    bool (*join)(RuleBackend *backend, const RuleJoin *join, Arena *arena, RuleHits *hits,
                 Diag *diag);
    void (*close)(RuleBackend *backend);
};
#endif
