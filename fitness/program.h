/* program.h: evaluators that run another program for each candidate: any command, or SuperPMI with
 * a real JIT. docs/measuring.md describes their config sections. */
#ifndef FITNESS_PROGRAM_H
#define FITNESS_PROGRAM_H
#include "base/settings.h"
#include "fitness/evaluator.h"

typedef struct ProgramDriver ProgramDriver;
typedef struct {
    size_t letter_count;
    bool is_unpatched_jit; /* so a search must keep N and P after M */

    /* The rest is the evaluator's own. */
    const ProgramDriver *driver;
    SourcePosition position;
    const char *folder;       /* absolute: where the program runs */
    TextList arguments;       /* the first is the program */
    TextList environment;     /* NAME=VALUE */
    TextList inputs;          /* files and folders that the scores depend on */
    TextList named_files;     /* by its words: inputs too, unless the program writes them */
    TextList mentioned_files; /* the same within words; a later change to one is no error */
    const char *caveat;       /* NULL, or what the user should know before the first run */
    double timeout_seconds;
    uint64_t retries;
    uint64_t most_at_once;
} ProgramSettings;

/* These read a config's section, in which paths are relative to the config's folder. They run
 * nothing, and return NULL on failure. */
const ProgramSettings *command_settings_read(Arena *arena, const Setting *section, Diag *diag);
const ProgramSettings *superpmi_settings_read(Arena *arena, const Setting *section, Diag *diag);

/* `corpus` is one path: SuperPMI's collection, or what "{corpus}" stands for in a command. A
 * command without that word takes none. Opening scores the default ordering twice, to learn the
 * methods and whether scores are noisy; if they are not, asking for the default later runs nothing.
 * End with its `close`. */
Evaluator *program_evaluator_open(Arena *arena, const ProgramSettings *settings,
                                  const char *const *corpus, size_t corpus_count, size_t jobs,
                                  const Progress *progress, Diag *diag);
#endif
