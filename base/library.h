/* library.h: shared libraries that are loaded on first use, since few commands need them and
 * loading them takes longer than a short command does. */
#ifndef BASE_LIBRARY_H
#define BASE_LIBRARY_H
#include "base/diag.h"

/* It stays loaded, and may be asked for again. `package` is the one that provides it. */
bool library_load(const char *soname, const char *package, Diag *diag);

/* Of a library that has been loaded. Never NULL. */
void *library_symbol(const char *name);

/* A function of such a library, with the type that its header declares. */
#define LOADED(function) (__extension__(__typeof__(&(function))) library_symbol(#function))
#endif
