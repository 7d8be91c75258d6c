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

/* Both paths can be used from the current folder. */
typedef struct {
    const char *folder; /* where it ran */
    const char *file;
    TextList words;
} CompileCommand;

typedef ARRAY(CompileCommand) CompileCommands;

/* Opens no file but this one. */
bool compile_commands_read(Arena *arena, const char *path, CompileCommands *commands, Diag *diag);

/* Replaces each word "@FILE" by the words in that file. */
bool compile_command_expand(Arena *arena, CompileCommand *command, Diag *diag);

/* A path that the command names, as seen from the current folder. */
const char *compile_command_path(Arena *arena, const CompileCommand *command, const char *path);
#endif
