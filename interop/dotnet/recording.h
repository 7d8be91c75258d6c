/* recording.h: has a .NET runtime list the code that it compiles. */
#ifndef INTEROP_DOTNET_RECORDING_H
#define INTEROP_DOTNET_RECORDING_H
#include "base/arena.h"
#include "base/diag.h"

#define LISTER_NAME "PrepareMethods" /* the bundled program that has assemblies compiled */

typedef struct {
    TextList listings; /* paths, one for each process that compiled anything */
    int status;        /* the command's, or 128 plus the signal that ended it */
} Recording;

/* Runs the command on this process's own streams, and passes it the signals that ask us to stop.
 * The listings go in `folder`, which must be empty. */
bool recording_of_command(Arena *arena, TextList command, const char *folder, Recording *out,
                          Diag *diag);

/* Has the dotnet on PATH compile whole assemblies without running them. Each is a framework
 * assembly's name, a .dll, or a .cs file to compile first. `notes` gets what it had to say. */
bool recording_of_assemblies(Arena *arena, TextList assemblies, const char *folder, Recording *out,
                             const char **notes, Diag *diag);

/* The setting that picks the methods to list: the user's own, or else all. */
const char *recording_filter(Arena *arena);
#endif
