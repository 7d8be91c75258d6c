/* terminal.h: what standard error can show. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H
#include "base/diag.h"

/* False for a file, a pipe, or a terminal that TERM calls dumb. */
bool terminal_is_present(void);
int terminal_columns(void);

/* In colour on a terminal, unless NO_COLOR is set. */
void print_diag(const Diag *diag);
#endif
