/* build_flags.h: from a build's own command, the flags that say what its source means.
 *
 * Only flags known here are kept. So none can make clang write a file, load a plug-in or choose
 * another machine, and none is one that only gcc takes. */
#ifndef INTEROP_PROJECT_BUILD_FLAGS_H
#define INTEROP_PROJECT_BUILD_FLAGS_H
#include "interop/project/compile_commands.h"

enum {
    MAX_KEPT_FLAG_BYTES = 128000, /* of one command: within what Linux lets even one word hold */
};

typedef struct {
    InputKind kind;   /* INPUT_C, INPUT_CPP or INPUT_OTHER_LANGUAGE */
    TextList kept;    /* for clang, with paths that hold from the current folder */
    TextList dropped; /* but for those, such as warnings and outputs, that cannot change the code */
} BuildFlags;

/* Returns false if the kept flags are over the limit. */
bool build_flags_choose(Arena *arena, const CompileCommand *command, BuildFlags *flags);
#endif
