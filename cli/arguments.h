/* arguments.h: a command's flags, and the parsed command line. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H
#include <stdint.h>

#include "base/arena.h"
#include "base/diag.h"
#include "db/database.h"

typedef struct {
    const char *name;  /* with its dashes: "--seed", "-o" */
    const char *value; /* its value's name in the help; NULL if it takes none */
    const char *help;
    bool repeats;
} Flag;

/* Flags that several commands share. */
#define FLAG_JSON {"--json", NULL, "print the result as JSON", false}
#define FLAG_JOBS \
    {"--jobs", "N", "threads to use (default: all cores); results never change", false}
#define FLAG_DB {"--db", "FILE", "the database (default: " DEFAULT_DATABASE ")", false}

typedef struct {
    Arena *arena;
    const Flag *flags;
    size_t flag_count;
    TextList *values;  /* by flag */
    TextList operands; /* what is not a flag */
    TextList rest;     /* what follows "--" */
} Arguments;

/* Accepts "--flag value" and "--flag=value", before or after operands. */
bool arguments_parse(Arena *arena, const Flag *flags, size_t flag_count, char *const *words,
                     Arguments *arguments, Diag *diag);

bool arguments_has(const Arguments *arguments, const char *flag);
const TextList *arguments_all(const Arguments *arguments, const char *flag);
const char *arguments_text(const Arguments *arguments, const char *flag, const char *fallback);

/* NULL, with an error, if the flag is absent. */
const char *arguments_require(const Arguments *arguments, const char *flag, Diag *diag);

/* These leave *out alone if the flag is absent. */
bool arguments_unsigned(const Arguments *arguments, const char *flag, uint64_t least, uint64_t most,
                        uint64_t *out, Diag *diag);
bool arguments_number(const Arguments *arguments, const char *flag, double least, double most,
                      double *out, Diag *diag);
bool arguments_choice(const Arguments *arguments, const char *flag, const char *const *names,
                      size_t count, size_t *out, Diag *diag);

/* The value of --db, or the default. */
const char *arguments_database(const Arguments *arguments);

/* The value of --jobs, or the number of cores. */
bool arguments_jobs(const Arguments *arguments, size_t *jobs, Diag *diag);
#endif
