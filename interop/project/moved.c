#include "interop/project/moved.h"

#include <string.h>
#include <strings.h>

#include "base/files.h"
#include "base/text.h"

enum {
    MOST_LEVELS_UP = 3, /* from the commands to the project's root, as from out/build/x64-debug */
    MOST_SAMPLED = 20,  /* files that propose a move and vote on it */
};

/* The old folders are not here, so ".." cannot be left for the system to resolve. */
static char *without_dots(Arena *arena, const char *path)
{
    char *plain = ARENA_NEW(arena, char, strlen(path) + 2);
    char *end = plain;
    char *rest = arena_string(arena, path);
    for (const char *part; (part = strsep(&rest, "/")) != NULL;) {
        if (text_equals(part, "..")) {
            end = strrchr(plain, '/') != NULL ? strrchr(plain, '/') : plain;
            *end = '\0';
        } else if (part[0] != '\0' && !text_equals(part, ".")) {
            end = stpcpy(stpcpy(end, "/"), part);
        }
    }
    return plain + (path[0] != '/' && plain[0] == '/');
}

/* Windows' tools spell one folder in either case. */
const char *move_apply(Arena *arena, const Move *move, const char *path)
{
    const char *plain = without_dots(arena, path);
    size_t length = strlen(move->from);
    if (strncasecmp(plain, move->from, length) != 0 ||
        (plain[length] != '/' && plain[length] != '\0'))
        return path;
    return arena_format(arena, "%s%s", move->to, plain + length);
}

static size_t stride_of(const CompileCommands *commands)
{
    return commands->count / MOST_SAMPLED + 1;
}

static size_t count_found(Arena *arena, const Move *move, const CompileCommands *commands)
{
    size_t count = 0;
    for (size_t i = 0; i < commands->count; i += stride_of(commands))
        count += path_is_file(move_apply(arena, move, commands->items[i].file));
    return count;
}

/* The move that keeps most of the file's path, with `from` NULL if there is none. */
static Move propose(Arena *arena, const char *folder, const char *file)
{
    const char *plain = without_dots(arena, file);
    for (const char *tail = plain; (tail = strchr(tail + (*tail != '\0'), '/')) != NULL;) {
        const char *root = folder;
        for (size_t level = 0; level <= MOST_LEVELS_UP; level++) {
            if (path_is_file(arena_format(arena, "%s%s", root, tail)))
                return (Move){arena_substring(arena, plain, (size_t)(tail - plain)), root};
            root = without_dots(arena, arena_format(arena, "%s/..", root));
        }
    }
    return (Move){0};
}

const Move *commands_follow_move(Arena *arena, const char *path, CompileCommands *commands)
{
    for (size_t i = 0; i < commands->count; i++) {
        if (path_exists(commands->items[i].file))
            return NULL;
    }
    const char *folder = path_absolute(arena, path_beside(arena, path, "."));
    Move *best = ARENA_NEW(arena, Move, 1);
    size_t most_found = 0;
    for (size_t i = 0; i < commands->count; i += stride_of(commands)) {
        Move move = propose(arena, folder, commands->items[i].file);
        size_t found = move.from != NULL ? count_found(arena, &move, commands) : 0;
        if (found > most_found) {
            most_found = found;
            *best = move;
        }
    }
    for (size_t i = 0; most_found > 0 && i < commands->count; i++) {
        commands->items[i].move = best;
        commands->items[i].file = move_apply(arena, best, commands->items[i].file);
    }
    return most_found > 0 ? best : NULL;
}
