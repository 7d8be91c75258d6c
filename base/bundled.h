/* bundled.h: the files that ship with the program, which users may name by a bare word. */
#ifndef BASE_BUNDLED_H
#define BASE_BUNDLED_H
#include "base/arena.h"
#include "base/diag.h"

/* Where such a file is, given its path in the checkout, such as "configs/targets/linux-x64.yaml".
 */
char *path_of_bundled(Arena *arena, const char *relative);

/* The bundled files of one kind. */
typedef struct {
    const char *noun;
    const char *folder;
    const char *suffix;
} Shelf;

#define BUNDLED_CONFIGS ((Shelf){"config", "configs", ".yaml"})
#define BUNDLED_CORPORA ((Shelf){"corpus", "corpus", ""})
#define BUNDLED_RULES ((Shelf){"rule", "rules", ".pec"})
#define BUNDLED_PROGRAMS ((Shelf){"program", "rules/examples", ".prog"})

/* The path of the file of that name, or NULL. A name with a slash or a dot is never one. */
const char *bundled_find(Arena *arena, Shelf shelf, const char *name);

/* That path if there is one, and else the name itself. Fails for a bare word that names nothing. */
const char *bundled_or_path(Arena *arena, Shelf shelf, const char *name, Diag *diag);

/* Sets the help to the nearest name. */
void bundled_suggest(Arena *arena, Shelf shelf, const char *unknown, Diag *diag);
#endif
