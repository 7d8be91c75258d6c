/* workshop.h: the scratch folder in which a project is copied, built and run.
 *
 * Every build is made and run at one path, and parked under another in between. So paths that a
 * program holds or prints, and their lengths, are the same for all. */
#ifndef FITNESS_MEASURE_WORKSHOP_H
#define FITNESS_MEASURE_WORKSHOP_H
#include <time.h>

#include "base/process.h"
#include "fitness/measure.h"

typedef struct {
    Arena *arena;
    const MeasureRequest *request;
    const char *folder;
    const char *work;    /* that one path */
    const char *profile; /* NULL, or the merged profile that builds use */
    struct timespec copied;
} Workshop;

/* workshop.c */

/* End with workshop_close, even after a failure. */
bool workshop_open(Workshop *workshop, Arena *arena, const MeasureRequest *request, Diag *diag);
void workshop_close(const Workshop *workshop);

char *workshop_path(const Workshop *workshop, const char *name);

/* Puts a fresh copy of the project at the working path. */
bool workshop_lay_out(const Workshop *workshop, Diag *diag);

bool workshop_park(const Workshop *workshop, size_t build, Diag *diag);
bool workshop_fetch(const Workshop *workshop, size_t build, Diag *diag);

typedef struct {
    const char *command;
    const char *const *wrapper;     /* NULL, or the words of a program that runs the command */
    const char *const *environment; /* as in a ProcessRequest */
    bool is_build;
} ShellStep;

/* Runs a command at the working path. If it fails, the build, unless NULL, gains a failure and a
 * log. False means only that it could not be tried. */
bool workshop_run(const Workshop *workshop, Arena *arena, ShellStep step, MeasuredBuild *build,
                  ProcessResult *result, Diag *diag);

void workshop_blame(const Workshop *workshop, MeasuredBuild *build, const char *failure,
                    const char *log);

/* For a build without which nothing can be measured: makes its failure, if any, the Diag's. */
bool workshop_require(const Workshop *workshop, const MeasuredBuild *build, Diag *diag);

/* build.c */

/* `setting` is a shell assignment for `lsratune cc`. The build is left at the working path. */
bool workshop_build(const Workshop *workshop, const char *setting, MeasuredBuild *build,
                    Diag *diag);

/* Reads what the last build logged. Fails if we allocated nothing in it. */
bool workshop_count_methods(const Workshop *workshop, MeasuredBuild *build, Diag *diag);

/* Collects the profile, if the settings ask for one. */
bool workshop_profile(Workshop *workshop, Diag *diag);

/* count.c */

bool cachegrind_check(Arena *arena, Diag *diag);

/* These two are of the build at the working path. */
bool count_executed(const Workshop *workshop, MeasuredBuild *build, Diag *diag);
double count_code_bytes(const Workshop *workshop);
#endif
