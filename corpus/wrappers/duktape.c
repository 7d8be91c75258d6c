/* Debian installs Duktape as source, in the package duktape-dev. */
#include <duktape.c>
