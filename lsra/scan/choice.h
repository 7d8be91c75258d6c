/* choice.h: from a reference to its register: the candidates, the situation, the selection. */
#ifndef LSRA_SCAN_CHOICE_H
#define LSRA_SCAN_CHOICE_H
#include "lsra/scan/scan.h"

typedef enum {
    FOR_HOME,     /* an optional reference may go without */
    FOR_NEW_HOME, /* the value must leave a claimed register */
    FOR_COPY,     /* the value stays where it is; relations do not count */
} Purpose;

/* The registers that the reference may take now: for an operand, never none. */
static inline RegSet candidates_of(const Scan *scan, const Ref *ref)
{
    if (regset_is_single(ref->permitted))
        return ref->permitted;
    RegSet own = ref->fixed != NO_REGISTER ? regset_of(ref->fixed) : 0;
    RegSet open = (ref->permitted & ~places_touching(scan->blocked, ref->is_pair)) | own;
    RegSet unshared = open & ~places_touching(scan->registers.shared, ref->is_pair);
    return unshared != 0 ? unshared : open;
}

/* Picks a register for the reference and vacates it, or returns NO_REGISTER. */
Register choose_register(Scan *scan, RefId id, RegSet candidates, Purpose purpose);
#endif
