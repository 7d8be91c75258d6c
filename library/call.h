/* call.h: what each public function that can fail, or that handles numbers as text, does around its
 * work. The rest of the code expects the "C" locale, and the host program may have set another. */
#ifndef LIBRARY_CALL_H
#define LIBRARY_CALL_H
#include <locale.h>

#include "base/diag.h"
#include "library/lsratune.h"

typedef struct {
    locale_t host_locale;
    Diag diag;
} PublicCall;

void call_begin(PublicCall *call);

/* Returns `succeeded`. If that is false, the call's Diag goes into `error`, which may be NULL. */
bool call_end(PublicCall *call, bool succeeded, LsratuneError *error);

/* Refuses NULL. `name` says what the argument is, as in "the method". */
bool argument_require(const void *argument, const char *name, Diag *diag);

/* Refuses an array, of the `name`s, that holds NULL or text that is not UTF-8. */
bool argument_require_texts(const char *const *texts, size_t count, const char *name, Diag *diag);
#endif
