/* jobs.h: the commands that clang's driver would run. Asking it spares us its thousands of flags.
 */
#ifndef INTEROP_LLVM_DRIVER_JOBS_H
#define INTEROP_LLVM_DRIVER_JOBS_H
#include "interop/llvm/unit.h"

typedef struct {
    TextList words;     /* the program first */
    const char *source; /* NULL unless the job turns a source into code */
    const char *output;
    const char *triple;
    const char *obstacle; /* NULL, or why only clang can compile the source */
    Build build;
} DriverJob;

typedef struct {
    ARRAY(DriverJob) jobs; /* none if clang refuses the command line, or has nothing to run */
    const char *warnings;  /* the driver's own, with their newlines */
} DriverJobs;

/* The jobs keep their temporary files in `folder`. */
bool jobs_list(Arena *arena, Tools *tools, const TextList *arguments, const char *folder,
               DriverJobs *out, Diag *diag);

/* Then it must be run once, and with our own standard input. */
bool job_reads_stream(const DriverJob *job);

/* The words of a job with a source, changed to stop at optimised bitcode with line tables at most.
 */
TextList job_to_bitcode(Arena *arena, const DriverJob *job, const char *path);
#endif
