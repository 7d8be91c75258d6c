/* callee.h: what a call's text tells of the registers that it reads, clobbers and returns in. */
#ifndef INTEROP_DOTNET_LIFT_CALLEE_H
#define INTEROP_DOTNET_LIFT_CALLEE_H
#include "interop/dotnet/lift/machine.h"

#define HELPER_PREFIX "CORINFO_HELP_"

struct Callee {
    /* Without `hidden` arguments. A signature does not tell a class from a struct, so these are a
     * guess, to be checked against what the caller really sets up. */
    RegSet arguments;
    RegSet likely_results;
    RegSet possible_results;
    RegSet kills;
    RegSet argument_pairs; /* those that start a pair, for a double on 32-bit Arm */
    RegSet result_pairs;
    bool is_known;   /* the text is a signature, or names a helper whose arguments are listed */
    bool is_special; /* it has a convention of its own, so its arguments are certain */
    bool is_barrier; /* RyuJIT treats it as an instruction with fixed operands, not as a call */
    bool never_returns;
    bool ends_check;   /* the JIT calls it from a check, such as of bounds, within a block */
    bool is_slow_path; /* a test beside it seldom finds it to be needed, as to set up a class */
};

/* `text` is a signature or a helper's name; of anything else, nothing is assumed. `hidden` counts
 * integer arguments that no signature shows, such as a return buffer or a generic context. */
Callee callee_describe(const JitMachine *machine, const char *text, unsigned hidden);
#endif
