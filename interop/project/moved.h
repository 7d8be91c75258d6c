/* moved.h: compile commands that were written on another machine, or before the project moved. */
#ifndef INTEROP_PROJECT_MOVED_H
#define INTEROP_PROJECT_MOVED_H
#include "interop/project/compile_commands.h"

/* If none of the files is where the commands say, seeks them around `path`, which the commands were
 * read from, and points the commands there. Returns NULL, or what was moved. */
const Move *commands_follow_move(Arena *arena, const char *path, CompileCommands *commands);

/* The path as it is after the move. */
const char *move_apply(Arena *arena, const Move *move, const char *path);
#endif
