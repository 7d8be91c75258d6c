#include "db/measurements.h"

#include "db/sql.h"

static const Column measurement_columns[] = {
    COLUMN(MeasurementRow, evaluator_hash), CANDIDATE_COLUMNS(MeasurementRow),
    COLUMN(MeasurementRow, repeat),         COLUMN(MeasurementRow, at),
    COLUMN(MeasurementRow, scores),         COLUMN(MeasurementRow, failure),
};
static const Table measurements = TABLE("measurements", MeasurementRow, measurement_columns);

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "scores are stored as they are in memory");

bool db_put_measurement(Database *db, const MeasurementRow *row, Diag *diag)
{
    return sql_put(db, &measurements, row, 1, diag);
}

bool db_find_measurement(Database *db, Arena *arena, const MeasurementRow *key,
                         MeasurementRows *out, Diag *diag)
{
    Sql which = SQL("WHERE evaluator_hash = ? AND ordering = ? AND options = ? AND repeat = ?",
                    BOUND(key->evaluator_hash), BOUND(key->candidate), BOUND(key->repeat));
    return sql_select(db, arena, &measurements, which, out, diag);
}

bool db_drop_measurements(Database *db, const char *evaluator_hash, Diag *diag)
{
    return sql_run(
        db, SQL("DELETE FROM measurements WHERE evaluator_hash = ?", BOUND(evaluator_hash)), diag);
}
