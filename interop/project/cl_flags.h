/* cl_flags.h: the command lines of Microsoft's cl.exe, and of clang-cl. */
#ifndef INTEROP_PROJECT_CL_FLAGS_H
#define INTEROP_PROJECT_CL_FLAGS_H
#include "interop/project/compile_commands.h"

bool cl_runs(const TextList *words);

/* The command's flags as gcc spells them. Those that may change the code and have no such spelling
 * are added to `dropped`. */
TextList cl_translate(Arena *arena, const CompileCommand *command, TextList *dropped);
#endif
