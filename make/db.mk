# The schema is written as SQL files, one for each version, and compiled in as strings.

MIGRATIONS := $(shell printf '%s\n' $(wildcard db/migrations/*.sql) | sort --version-sort)
EXTRA_OBJECTS += $(BUILD)/db/migrations.o

$(BUILD)/db/migrations.c: $(MIGRATIONS) make/db.mk
	@mkdir -p $(@D)
	@{ echo '#include "db/migrations.h"'; \
	   echo 'const char *const db_migrations[] = {'; \
	   for file in $(MIGRATIONS); do sed 's/[\\"]/\\&/g; s/.*/"&\\n"/' $$file; echo ,; done; \
	   echo '};'; \
	   echo 'const size_t db_migration_count = $(words $(MIGRATIONS));'; } > $@

$(BUILD)/db/migrations.o: $(BUILD)/db/migrations.c db/migrations.h
	@$(CC) $(LANGUAGE) $(CFLAGS) -c -o $@ $<
