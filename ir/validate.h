/* validate.h: the rules of method.h. Code outside this folder calls method_finish. */
#ifndef IR_VALIDATE_H
#define IR_VALIDATE_H
#include "ir/method.h"

/* The message names the broken rule alone, so that importers can count methods by it. The place
 * is a line if `lines` is given, and otherwise ends the help. */
bool method_validate(const Method *method, const MethodLines *lines, Diag *diag);
#endif
