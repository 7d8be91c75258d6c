/* bodies.h: a listing, in whatever form it was saved, cut into the bodies of its methods. */
#ifndef INTEROP_DOTNET_BODIES_H
#define INTEROP_DOTNET_BODIES_H
#include "interop/dotnet/lift/lift.h"
#include "interop/dotnet/tier.h"

/* A method may have several, one for each time that it was compiled. */
typedef struct {
    MethodText text;
    SourcePosition position;
    Tier tier;
    const char *damage; /* why its text cannot be trusted, or NULL */
    double call_count;  /* as this run's profile gives it, or 0 */
} PrintedBody;

typedef struct {
    ARRAY(PrintedBody) bodies;
    bool is_tiered;
    bool has_call_counts;
} PrintedFile;

/* The path "-" is standard input. A file without any method is read, as an empty one. */
bool bodies_read(Arena *arena, const char *path, PrintedFile *file, Diag *diag);

/* Whether the start of a regular file shows it to be a listing. */
bool bodies_are_in(const char *path);
#endif
