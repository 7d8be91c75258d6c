/* SQLite fills, indexes, joins, sorts and changes a database in memory. */
#include <sqlite3.h>

#include "workload.h"

static const char script[] =
    "CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT UNIQUE, region INT);"
    "CREATE TABLE orders (id INTEGER PRIMARY KEY, customer INT, amount REAL, note TEXT);"
    "CREATE TABLE changes (id INT, amount REAL);"
    "CREATE TRIGGER audit AFTER UPDATE ON orders BEGIN"
    "  INSERT INTO changes VALUES (new.id, new.amount - old.amount); END;"
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 600)"
    "  INSERT INTO customers SELECT i, printf('c%05x', i * 7919 % 65521), i % 13 FROM n;"
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 6000)"
    "  INSERT INTO orders SELECT i, i * i % 599 + 1, i * 37 % 1000 / 8.0, hex(i * 31) FROM n;"
    "CREATE INDEX by_customer ON orders (customer, amount);"
    "SELECT region, count(*), sum(amount), max(note) FROM orders"
    "  JOIN customers ON customers.id = customer GROUP BY region ORDER BY 3;"
    "SELECT name FROM customers c WHERE EXISTS"
    "  (SELECT * FROM orders WHERE customer = c.id AND amount > 120) ORDER BY name LIMIT 40;"
    "SELECT id, sum(amount) OVER (PARTITION BY customer ORDER BY id) FROM orders WHERE id % 9 = 0;"
    "SELECT count(DISTINCT substr(note, 3, 4)) FROM orders WHERE note LIKE '%3_3%';"
    "BEGIN; UPDATE orders SET amount = amount * 1.25 WHERE customer % 5 = 0;"
    "DELETE FROM orders WHERE id % 7 = 0; COMMIT;"
    "SELECT json_group_array(amount) FROM (SELECT amount FROM changes ORDER BY 1, id LIMIT 200);"
    "PRAGMA integrity_check;";

static int take_row(void *context, int count, char **cells, char **names)
{
    (void)context;
    (void)names;
    for (int i = 0; i < count; i++)
        add_text_to_digest(cells[i] != NULL ? cells[i] : "null");
    return 0;
}

static void work(void)
{
    sqlite3 *database = NULL;
    require(sqlite3_open(":memory:", &database) == SQLITE_OK, "open");
    int status = sqlite3_exec(database, script, take_row, NULL, NULL);
    require(status == SQLITE_OK, sqlite3_errmsg(database));
    sqlite3_close(database);
}
