/* measurements.h: what outside programs printed. Rows follow the conventions of runs.h. */
#ifndef DB_MEASUREMENTS_H
#define DB_MEASUREMENTS_H
#include "base/ordering.h"
#include "db/database.h"

typedef struct {
    const char *evaluator_hash;
    Candidate candidate;
    size_t repeat;
    const char *at;
    Blob scores;
    const char *failure;
} MeasurementRow;

typedef ARRAY(MeasurementRow) MeasurementRows;

bool db_put_measurement(Database *db, const MeasurementRow *row, Diag *diag);

/* The row with `key`'s evaluator hash, candidate and repeat, or none. */
bool db_find_measurement(Database *db, Arena *arena, const MeasurementRow *key,
                         MeasurementRows *out, Diag *diag);

bool db_drop_measurements(Database *db, const char *evaluator_hash, Diag *diag);
#endif
