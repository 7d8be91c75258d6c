/* outputs.h: keeps a mistyped -o from destroying an input. */
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H
#include "cli/arguments.h"

/* Fails if `output` is the same file as one of the command's operands. */
bool check_output_spares_inputs(const Arguments *arguments, const char *output, Diag *diag);
#endif
