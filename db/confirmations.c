#include "db/confirmations.h"

#include "db/sql.h"

static const Column confirmation_columns[] = {
    COLUMN(ConfirmationRow, at),         COLUMN(ConfirmationRow, config),
    COLUMN(ConfirmationRow, corpus),     COLUMN(ConfirmationRow, corpus_hash),
    CANDIDATE_COLUMNS(ConfirmationRow),  COLUMN(ConfirmationRow, incumbent),
    COLUMN(ConfirmationRow, ratio),      COLUMN(ConfirmationRow, ratio_low),
    COLUMN(ConfirmationRow, ratio_high), COLUMN(ConfirmationRow, verdict),
    COLUMN(ConfirmationRow, reason),
};
static const Table confirmations = TABLE("confirmations", ConfirmationRow, confirmation_columns);

bool db_add_confirmations(Database *db, const ConfirmationRows *rows, Diag *diag)
{
    return SQL_PUT(db, &confirmations, rows, diag);
}

bool db_read_confirmations(Database *db, Arena *arena, ConfirmationRows *out, Diag *diag)
{
    return sql_select(db, arena, &confirmations, PLAIN_SQL("ORDER BY id"), out, diag);
}
