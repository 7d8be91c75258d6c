/* callee.h: what a call's text tells of the registers that it reads, clobbers and returns in. */
#ifndef INTEROP_DOTNET_X64_CALLEE_H
#define INTEROP_DOTNET_X64_CALLEE_H
#include "interop/dotnet/x64/machine.h"

typedef struct {
    /* Without `hidden` arguments. A signature does not tell a class from a struct, so these are a
     * guess, to be checked against what the caller really sets up. */
    RegSet arguments;
    RegSet likely_results;
    RegSet possible_results;
    RegSet kills;
    bool is_barrier; /* RyuJIT treats it as an instruction with fixed operands, not as a call */
} Callee;

/* `text` is a signature or a helper's name; of anything else, nothing is assumed. `hidden` counts
 * integer arguments that no signature shows, such as a return buffer or a generic context. */
Callee callee_describe(const Machine *machine, const char *text, unsigned hidden);

bool callee_never_returns(const char *text);

/* Whether the JIT calls it from a check, such as of bounds, that lies within a block. */
bool callee_ends_check(const char *text);

/* Whether it does what a test beside it seldom finds to be needed, such as setting up a class. */
bool callee_is_slow_path(const char *text);
#endif
