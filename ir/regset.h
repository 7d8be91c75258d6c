/* regset.h: registers by number, and sets of them as bit masks. */
#ifndef IR_REGSET_H
#define IR_REGSET_H
#include <stdbool.h>
#include <stdint.h>

typedef uint8_t Register;
typedef uint64_t RegSet;

enum {
    MAX_REGISTERS = 64,
    NO_REGISTER = 0xFF, /* as a location: the value's stack slot */
};

static inline RegSet regset_of(Register reg)
{
    return (RegSet)1 << reg;
}

static inline bool regset_has(RegSet set, Register reg)
{
    return (set >> reg & 1) != 0;
}

static inline unsigned regset_count(RegSet set)
{
    return (unsigned)__builtin_popcountll(set);
}

static inline bool regset_is_single(RegSet set)
{
    return set != 0 && (set & (set - 1)) == 0;
}

/* The set must not be empty. */
static inline Register regset_lowest(RegSet set)
{
    return (Register)__builtin_ctzll(set);
}

static inline Register regset_highest(RegSet set)
{
    return (Register)(MAX_REGISTERS - 1 - __builtin_clzll(set));
}

/* Removes and returns the lowest register: while (set != 0) visit(regset_pop(&set)). */
static inline Register regset_pop(RegSet *set)
{
    Register lowest = regset_lowest(*set);
    *set &= *set - 1;
    return lowest;
}
#endif
