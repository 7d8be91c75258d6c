/* site.h: the place in an allocation that the checker is looking at, and how it reports a fault. */
#ifndef LSRA_CHECKER_SITE_H
#define LSRA_CHECKER_SITE_H
#include "lsra/allocation.h"

typedef struct {
    const Method *method;
    const Allocation *allocation;
    Diag *diag;
    BlockId block;             /* NO_ID in the prolog */
    BlockId successor;         /* NO_ID unless on a split edge from `block` */
    InstructionId instruction; /* NO_ID between instructions */
} Site;

/* Always false. */
bool site_fault(const Site *site, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A register's name, or "its slot". */
const char *site_location(const Site *site, Register reg);
#endif
