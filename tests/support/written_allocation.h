/* written_allocation.h: a method and an allocation of it, both written out in a test. */
#ifndef TESTS_SUPPORT_WRITTEN_ALLOCATION_H
#define TESTS_SUPPORT_WRITTEN_ALLOCATION_H
#include "lsra/allocation.h"
#include "tests/support/testing.h"

/* Of tests/data/lir/small.yaml. `body` is what follows "method f" in a .lir file, with ';' for a
 * line's end. The opcodes "do" and "jump" are declared. */
const Method *written_method(Test *test, const char *body);

/* Statements with ';' between them, starting in the prolog. A register may be "slot".
 *     block                   on to the next block
 *     edge N                  splits the current block's edge N, counting from 0
 *     do R...    omit R       the next instruction: its uses' registers, then its definitions'
 *     move V R R    store V R    load V R    swap V R V R      with '!' first, for resolution */
Allocation written_allocation(Test *test, const Method *method, const char *text);
#endif
