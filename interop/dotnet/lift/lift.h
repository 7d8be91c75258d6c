/* lift.h: all that a reader of listings knows of the lifter. */
#ifndef INTEROP_DOTNET_LIFT_LIFT_H
#define INTEROP_DOTNET_LIFT_LIFT_H
#include "base/key_table.h"
#include "lsra/allocation.h"

#define LABEL_PREFIX "G_M"
#define MIXED_TEXT "its text is mixed with another method's"

typedef enum {
    ARCHITECTURE_X64,
    ARCHITECTURE_X86,
    ARCHITECTURE_ARM64,
    ARCHITECTURE_ARM,
} Architecture;

typedef enum {
    SYSTEM_UNIX,
    SYSTEM_WINDOWS,
    SYSTEM_APPLE,
} System;

typedef struct {
    Architecture architecture;
    System system;
} Platform;

typedef struct JitMachine JitMachine;

/* One optimised method of a listing. */
typedef struct {
    const char *signature;
    const char *features; /* the line that names the processor, or "" if the text has lost it */
    bool is_replacement;  /* it takes over the frame of a running, unoptimised version (OSR) */
    ARRAY(char *) lines;  /* after its heading, comments too. Lifting cuts them up. */
} MethodText;

/* Fails if the target lacks one of the platform's registers. */
const JitMachine *lift_describe_machine(Arena *arena, const Target *target, Platform platform,
                                        Diag *diag);

/* Gives a method that has its name, target, position and weight the rest, and rebuilds RyuJIT's
 * allocation of it, all in `arena` but for the opcodes. Returns NULL, or why it cannot. */
const char *lift_method(Arena *arena, const JitMachine *machine, KeyTable *opcodes,
                        const MethodText *text, Method *method, Allocation *allocation);
#endif
