/* given_ir.h: LLVM IR that a user made, brought into the state in which clang would hand it over.
 */
#ifndef INTEROP_LLVM_GIVEN_IR_H
#define INTEROP_LLVM_GIVEN_IR_H
#include "interop/llvm/unit.h"

/* Sets the unit's `ir_path` to a copy that is optimised and has no debug information. */
bool given_ir_prepare(Unit *unit, Diag *diag);

/* After LLVM has refused the input: says so if that is because a newer LLVM made it. */
void given_ir_blame_version(const Unit *unit, Diag *diag);
#endif
