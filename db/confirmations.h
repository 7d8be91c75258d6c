/* confirmations.h: each look at the sealed part of a corpus. */
#ifndef DB_CONFIRMATIONS_H
#define DB_CONFIRMATIONS_H
#include "base/ordering.h"
#include "db/database.h"

typedef struct {
    const char *at;
    const char *config;
    const char *corpus;
    const char *corpus_hash;
    Candidate candidate;
    const char *incumbent;
    double ratio;
    double ratio_low;
    double ratio_high;
    const char *verdict;
    const char *reason;
} ConfirmationRow;

typedef ARRAY(ConfirmationRow) ConfirmationRows;

bool db_add_confirmations(Database *db, const ConfirmationRows *rows, Diag *diag);

/* Oldest first. */
bool db_read_confirmations(Database *db, Arena *arena, ConfirmationRows *out, Diag *diag);
#endif
