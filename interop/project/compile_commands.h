/* compile_commands.h: reads a compile_commands.json, as CMake, Meson and Bear write it. */
#ifndef INTEROP_PROJECT_COMPILE_COMMANDS_H
#define INTEROP_PROJECT_COMPILE_COMMANDS_H
#include "base/diag.h"
#include "interop/input.h"

enum {
    MAX_COMPILE_COMMANDS_BYTES = 256 << 20,
    MAX_RESPONSE_FILE_BYTES = 1 << 20,
    MAX_RESPONSE_FILES = 32, /* of one command, however they nest */
};

/* The project was in one folder when it was built, and is now in another. */
typedef struct {
    const char *from;
    const char *to;
} Move;

typedef struct {
    const char *folder; /* where it ran, which need not be on this machine */
    const char *file;   /* as seen from the current folder */
    TextList words;
    bool is_from_windows; /* so a backslash separates folders */
    const Move *move;     /* or NULL */
} CompileCommand;

typedef ARRAY(CompileCommand) CompileCommands;

/* Opens no file but this one. */
bool compile_commands_read(Arena *arena, const char *path, CompileCommands *commands, Diag *diag);

/* Replaces each word "@FILE" by the words in that file. */
bool compile_command_expand(Arena *arena, CompileCommand *command, Diag *diag);

/* A path that the command names, as seen from the current folder. */
const char *compile_command_path(Arena *arena, const CompileCommand *command, const char *path);
#endif
