/* platform.h: the processor and system that a listing is for, and their target. */
#ifndef INTEROP_DOTNET_PLATFORM_H
#define INTEROP_DOTNET_PLATFORM_H
#include "interop/dotnet/lift/lift.h"

/* Reads a line like "; Emitting BLENDED_CODE for generic X64 + VEX on Unix", which may be empty.
 * What it leaves out comes from the target, which may be NULL. */
bool platform_read(const char *line, const Target *target, SourcePosition position, Platform *out,
                   Diag *diag);

/* The name of the platform's bundled target, or NULL. */
const char *platform_target(Platform platform);
#endif
