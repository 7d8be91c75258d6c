/* driver.h: what differs between the kinds of program, and one run of a program. */
#ifndef FITNESS_PROGRAM_DRIVER_H
#define FITNESS_PROGRAM_DRIVER_H
#include "fitness/program.h"
#include "fitness/program/output.h"

#define ORDERING_MARK "{ordering}"
#define CORPUS_MARK "{corpus}"
#define OUTPUT_MARK "{output}"
#define JOBS_MARK "{jobs}"

struct ProgramDriver {
    size_t most_jobs; /* that one run can be given */
    /* NULL if the status means that the output is to be read, and otherwise what it does mean. */
    const char *(*judge_status)(int status);
    OutputReader *read_output;
    /* NULL, or an ordering that must change some score, to show that the program heeds them. */
    const char *probe;
    /* NULL, or what rewrites the words of one run, which has the temporary folder to itself. */
    bool (*prepare)(Arena *arena, const char *folder, TextList *arguments, TextList *environment,
                    Diag *diag);
    const char *help; /* for a program that gives no scores, or does not heed the ordering */
};

/* The keys that both kinds share: environment, inputs, timeout and retries. */
bool program_read_common(Arena *arena, const Setting *section, ProgramSettings *settings,
                         Diag *diag);

/* A list of words, or one word. */
bool program_read_words(Arena *arena, const Setting *node, TextList *words, Diag *diag);

/* Links are kept, since a program may act on the name that it is called by. */
const char *program_absolute_path(Arena *arena, const char *path);

/* The absolute path of an existing file or folder that the config names. NULL on failure. */
const char *program_find_input(Arena *arena, const Setting *node, Diag *diag);

/* The same for a program, which is looked up in PATH if it has no '/'. */
const char *program_find_executable(Arena *arena, const Setting *node, Diag *diag);

bool program_mentions(const ProgramSettings *settings, const char *mark);

typedef struct {
    const ProgramSettings *settings;
    const char *corpus; /* an absolute path, or NULL */
    size_t jobs;
} ProgramCall;

typedef struct {
    ScoreRows rows;      /* in order of key */
    const char *failure; /* NULL, or why there are no rows */
    const char *errors;  /* the end of its standard error, as UTF-8 */
} ProgramRun;

/* Runs the program once. False only if it cannot be started, or we are asked to stop. */
bool program_run(Arena *arena, const ProgramCall *call, const Ordering *ordering, ProgramRun *run,
                 Diag *diag);
#endif
