/* measure.h: builds a user's whole program with clang and under candidates, and runs each build.
 * docs/measuring.md describes the config section and the method. */
#ifndef FITNESS_MEASURE_H
#define FITNESS_MEASURE_H
#include "base/ordering.h"
#include "base/progress.h"
#include "base/settings.h"
#include "fitness/gates.h"
#include "ir/corpus.h"

typedef struct {
    SourcePosition position;
    const char *folder; /* absolute: the project, which is copied and never changed */
    TextList build;     /* shell commands, as are the runs */
    TextList runs;
    bool profiles;    /* every build then uses a profile of the runs */
    uint64_t repeats; /* of the timed runs */
    double timeout_seconds;
} MeasureSettings;

/* Runs nothing. Returns NULL on failure. */
const MeasureSettings *measure_settings_read(Arena *arena, const Setting *section, Diag *diag);

enum {
    BUILD_CLANG,
    BUILD_INCUMBENT,
    BUILD_FIRST_CANDIDATE,
};

/* Of processor times, with its 95% interval. */
typedef struct {
    double ratio;
    double low;
    double high;
} TimeRatio;

/* Figures are summed over the run commands. A build that has a failure has NAN for them all. */
typedef struct {
    const char *name;
    Candidate candidate; /* clang's is the default ordering, and means nothing */
    const char *failure; /* NULL, or one line */
    const char *log;     /* NULL, or the file with what the failed command printed */
    double methods;      /* that we allocated */
    double fallbacks;
    double instructions;
    double data_references;
    double code_bytes;
    double seconds; /* the median */
    TimeRatio to_clang;
    TimeRatio to_incumbent;
} MeasuredBuild;

typedef ARRAY(MeasuredBuild) MeasuredBuilds;

typedef struct {
    const MeasureSettings *settings;
    const char *log_prefix; /* of the paths of logs */
    const Progress *progress;
} MeasureRequest;

/* Starts a list with clang's build and the incumbent's. */
MeasuredBuilds builds_start(Arena *arena, const Candidate *incumbent);

/* Adds nothing if the list has the candidate. */
void builds_add(Arena *arena, MeasuredBuilds *builds, const char *name, const Candidate *candidate);

/* NULL if the list lacks it. */
const MeasuredBuild *builds_find(const MeasuredBuilds *builds, const Candidate *candidate);

/* Fills in the builds. One of ours that fails or prints something else only gains a failure. This
 * fails if clang's does, since there is then nothing to compare with. */
bool measure_builds(Arena *arena, const MeasureRequest *request, MeasuredBuilds *builds,
                    Diag *diag);

/* Adds the methods that the build compiles to the corpus. */
bool measure_collect(Arena *arena, const MeasureRequest *request, Corpus *corpus, Diag *diag);

/* The best verdict that the measurement allows the build, and the figures behind it in one line. */
Verdict build_verdict(const MeasuredBuilds *builds, const MeasuredBuild *build);
const char *build_finding(Arena *arena, const MeasuredBuilds *builds, const MeasuredBuild *build);

/* The first candidate, or the incumbent if there is none. */
static inline size_t first_build_to_tell(const MeasuredBuilds *builds)
{
    return builds->count > BUILD_FIRST_CANDIDATE ? BUILD_FIRST_CANDIDATE : BUILD_INCUMBENT;
}

/* A row of a table: clang's figures as they are, and the others' as changes from those. */
typedef struct {
    const char *instructions;
    const char *data_references;
    const char *code_bytes;
    const char *time;
} BuildCells;

BuildCells build_cells(Arena *arena, const MeasuredBuilds *builds, const MeasuredBuild *build);
#endif
