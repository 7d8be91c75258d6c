#include "base/library.h"

#include <dlfcn.h>
#include <stdlib.h>

bool library_load(const char *soname, const char *package, Diag *diag)
{
    if (dlopen(soname, RTLD_NOW | RTLD_GLOBAL) != NULL)
        return true;
    diag_failure(diag, "cannot load %s: %s", soname, dlerror());
    diag_help(diag, "install %s, in the version that this program was built with", package);
    return false;
}

void *library_symbol(const char *name)
{
    void *symbol = dlsym(RTLD_DEFAULT, name);
    if (symbol == NULL)
        abort();
    return symbol;
}
