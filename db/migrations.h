/* migrations.h: the text of db/migrations/N.sql, which takes a database from version N - 1 to N.
 * make/db.mk generates the definitions. */
#ifndef DB_MIGRATIONS_H
#define DB_MIGRATIONS_H
#include <stddef.h>

extern const char *const db_migrations[];
extern const size_t db_migration_count;
#endif
