#include "tests/support/tuning.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"

const char *toy_program(Test *test)
{
    return path_absolute(&test->arena, "tests/data/tune/toy.sh");
}

static const char *write_config(Test *test, const char *name, const char *text)
{
    return test_write(test, arena_format(&test->arena, "%s.yaml", name), text);
}

const char *toy_config(Test *test, const char *name, const char *environment, const char *more)
{
    return write_config(test, name,
                        arena_format(&test->arena,
                                     "evaluator: command\n"
                                     "command:\n"
                                     "  run: ['%s', '{ordering}']\n"
                                     "  letters: 5\n"
                                     "  retries: 0\n"
                                     "  environment: {%s}\n%s",
                                     toy_program(test), environment, more));
}

const char *kernels_config(Test *test, const char *name, const char *more)
{
    const char *corpus = path_absolute(&test->arena, "corpus/linux-x64/kernels.lir");
    return write_config(test, name,
                        arena_format(&test->arena, "corpora: ['%s']\n%s", corpus, more));
}

static int write_row(void *stream, int count, char **values, char **names)
{
    (void)names;
    for (int i = 0; i < count; i++)
        fprintf(stream, "%s%c", values[i] != NULL ? values[i] : "", i + 1 < count ? '|' : '\n');
    return 0;
}

const char *test_query(Test *test, const char *database, const char *sql)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    sqlite3 *handle = NULL;
    sqlite3_open(database, &handle);
    sqlite3_busy_timeout(handle, 10000);
    int status = sqlite3_exec(handle, sql, write_row, stream, NULL);
    const char *error = arena_string(&test->arena, sqlite3_errmsg(handle));
    sqlite3_close(handle);
    fclose(stream);
    const char *rows = arena_substring(&test->arena, text, length > 0 ? length - 1 : 0);
    free(text);
    if (status != SQLITE_OK)
        FAIL("%s: %s", sql, error);
    return rows;
}

const char *test_dump(Test *test, const char *database)
{
    const char *selections =
        test_query(test, database,
                   "SELECT printf('SELECT %Q, %s FROM %s ORDER BY 2, 3, 4;', tables.name, "
                   "              group_concat('[' || columns.name || ']') || ', 0', tables.name) "
                   "FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns "
                   "WHERE tables.type = 'table' AND columns.name NOT IN ('started', 'finished', "
                   "'at', 'seconds') "
                   "  AND (tables.name, columns.name) != ('nights', 'command') "
                   "GROUP BY tables.name");
    return test_query(test, database, selections);
}

json_t *json_at(json_t *root, const char *path)
{
    char copy[128];
    snprintf(copy, sizeof copy, "%s", path);
    for (char *rest = copy; root != NULL && rest != NULL;) {
        const char *key = strsep(&rest, ".");
        root = json_is_array(root) ? json_array_get(root, strtoul(key, NULL, 10))
                                   : json_object_get(root, key);
    }
    if (root == NULL)
        FAIL("the JSON has no %s", path);
    return root;
}

const char *json_text_at(json_t *root, const char *path)
{
    const char *text = json_string_value(json_at(root, path));
    if (text == NULL)
        FAIL("%s is not a string", path);
    return text;
}

double json_number_at(json_t *root, const char *path)
{
    json_t *value = json_at(root, path);
    if (!json_is_number(value))
        FAIL("%s is not a number", path);
    return json_number_value(value);
}
