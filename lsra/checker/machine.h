/* machine.h: a machine whose registers and slots hold the names of values, not numbers. It runs
 * one stretch of code, and knows where the latest definition of each value can be found. */
#ifndef LSRA_CHECKER_MACHINE_H
#define LSRA_CHECKER_MACHINE_H
#include "lsra/allocation.h"

/* Where a value is on every path that has defined it. While no path has, it may hold anything, so
 * it is as good as everywhere. A zeroed Places is nowhere. */
typedef struct {
    RegSet registers; /* for a pair, first registers */
    bool in_slot;
    bool is_undefined;
} Places;

typedef struct {
    Places places;
    uint32_t constant; /* the one it equals, if this stretch of code shows that */
    uint64_t stretch;  /* the entry is void unless this is the machine's */
} KnownValue;

typedef struct {
    ARRAY(ValueId) values; /* all that may be here, and some that have since been redefined */
    uint32_t constant;
    ValueId constant_value; /* which gives the constant's class and width */
} KnownRegister;

typedef struct {
    Arena *arena;
    const Method *method;
    uint64_t stretch;
    KnownValue *values;
    KnownRegister registers[MAX_REGISTERS];
    RegSet occupied; /* registers of which anything is known */
} KnownState;

void machine_start(KnownState *machine, Arena *arena, const Method *method);

/* Forgets everything, in time that does not depend on the number of values. */
void machine_clear(KnownState *machine);

void machine_put(KnownState *machine, ValueId value, Places places);
Places machine_places(const KnownState *machine, ValueId value);

/* NO_REGISTER is the value's slot, here and below. */
bool machine_has(const KnownState *machine, ValueId value, Register location);
bool machine_has_constant(const KnownState *machine, const Operand *definition, Register reg);

void machine_clobber(KnownState *machine, RegSet registers);

/* Makes every other copy of the value stale. The caller clobbers the register, if it changes. */
void machine_define(KnownState *machine, ValueId value, Register location, uint32_t constant);

void machine_copy(KnownState *machine, ValueId source, Register from, ValueId result, Register to);

/* A move, store, load or exchange. Where the value is not at hand, it writes garbage. */
void machine_transfer(KnownState *machine, const Step *step);
#endif
