/* source_name.h: the name that all instantiations and overloads of a .NET method share. */
#ifndef INTEROP_DOTNET_SOURCE_NAME_H
#define INTEROP_DOTNET_SOURCE_NAME_H
#include "base/arena.h"

/* The name without its signature and type arguments, or `name` itself if that leaves nothing.
 * Listings and SuperPMI both use it, so that a method is held out in both or in neither. */
const char *dotnet_source_name(Arena *arena, const char *name);
#endif
