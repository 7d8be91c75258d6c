/* prune.h: drops the bulky detail of old runs. Their winners, verdicts and charts stay. */
#ifndef DB_PRUNE_H
#define DB_PRUNE_H
#include "db/database.h"

typedef struct {
    size_t runs;
    size_t measurements;
    size_t bytes_before;
    size_t bytes_after;
} PruneSummary;

/* Keeps whole each config's newest `keep` finished runs, and any unfinished run newer than the
 * oldest of them or still at work. Then gives the space back to the file system. */
bool db_prune(Database *db, size_t keep, PruneSummary *summary, Diag *diag);
#endif
