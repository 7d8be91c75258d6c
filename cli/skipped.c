#include "cli/skipped.h"

#include "base/json.h"
#include "base/key_table.h"

enum {
    MOST_SHOWN = 20,
};

json_t *skipped_to_json(const SkippedMethod *methods, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_pack("{so so}", "name", json_text(methods[i].name),
                                              "reason", json_text(methods[i].reason)));
    return list;
}

static void print_by_reason(const SkippedMethod *methods, size_t count)
{
    Arena arena = {0};
    KeyTable reasons = {.arena = &arena};
    size_t *counts = ARENA_NEW(&arena, size_t, count);
    const char **examples = ARENA_NEW(&arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        size_t reason = key_table_add_string(&reasons, methods[i].reason);
        if (counts[reason]++ == 0)
            examples[reason] = methods[i].name;
    }
    for (size_t i = 0; i < reasons.keys.count && i < MOST_SHOWN; i++)
        printf("  %zu such as %s: %s\n", counts[i], examples[i], reasons.keys.items[i].bytes);
    printf("  --json names them all\n");
    arena_free(&arena);
}

void skipped_print(const SkippedMethod *methods, size_t count)
{
    if (count > MOST_SHOWN) {
        print_by_reason(methods, count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        printf("  %s: %s\n", methods[i].name, methods[i].reason);
}
