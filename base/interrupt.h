/* interrupt.h: turns SIGINT, SIGTERM and SIGHUP into a request to stop in good order. */
#ifndef BASE_INTERRUPT_H
#define BASE_INTERRUPT_H
#include "base/diag.h"

/* From now on the first such signal is only noted. A second ends the process as usual. */
void interrupt_catch(void);

bool interrupt_was_caught(void);

/* False, with the Diag set, once a signal has been caught. */
bool interrupt_check(Diag *diag);
#endif
