/* settings.h: a YAML file as a tree that remembers positions, and strict readers for its nodes.
 *
 * A reader given a NULL node, as settings_get returns for an absent key, succeeds and leaves *out
 * alone. So set the defaults first, and use settings_require for keys that have none. */
#ifndef BASE_SETTINGS_H
#define BASE_SETTINGS_H
#include <stdint.h>

#include "base/arena.h"
#include "base/diag.h"

enum {
    SETTINGS_MAX_DEPTH = 32,
    /* These two hold with aliases written out, too. */
    SETTINGS_MAX_BYTES = 4 << 20,
    SETTINGS_MAX_NODES = 200000,
};

typedef enum {
    SETTING_SCALAR,
    SETTING_LIST,
    SETTING_MAP,
} SettingKind;

typedef struct Setting Setting;
struct Setting {
    SettingKind kind;
    const char *key; /* its key, or for an item its list's; "the file" at the root */
    SourcePosition key_position;
    SourcePosition position;
    const char *text; /* a scalar's */
    ARRAY(Setting) children;
};

/* Refuses repeated keys and a second document. Returns NULL on failure. */
const Setting *settings_load(Arena *arena, const char *path, Diag *diag);

/* The same for text in memory. `path` is for messages. */
const Setting *settings_parse(Arena *arena, const char *text, const char *path, Diag *diag);

const Setting *settings_get(const Setting *map, const char *key);
const Setting *settings_require(const Setting *map, const char *key, Diag *diag);

bool settings_expect(const Setting *node, SettingKind kind, Diag *diag);

/* Checks that the node is a map with no keys but these. */
bool settings_check_keys(const Setting *node, const char *const *keys, size_t count, Diag *diag);

bool settings_text(const Setting *node, const char **out, Diag *diag);
bool settings_flag(const Setting *node, bool *out, Diag *diag);
bool settings_unsigned(const Setting *node, uint64_t least, uint64_t most, uint64_t *out,
                       Diag *diag);
bool settings_number(const Setting *node, double least, double most, double *out, Diag *diag);

/* Gives the index of the node's text among `names`. */
bool settings_choice(const Setting *node, const char *const *names, size_t count, size_t *out,
                     Diag *diag);
#endif
