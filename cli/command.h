/* command.h: what each file under commands/ defines. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H
#include "base/json.h"
#include "base/progress.h"
#include "cli/arguments.h"

enum {
    STATUS_SUCCESS = 0,
    STATUS_NEGATIVE = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_FAILURE = 3,
};

typedef enum {
    COMMAND_DONE,     /* exit status 0 */
    COMMAND_NEGATIVE, /* exit status 1: not proved, not found, a gate failed */
    COMMAND_FAILED,   /* the Diag says why, and so whether the status is 2 or 3 */
} CommandResult;

typedef struct {
    Arena *arena; /* lasts as long as the command */
    const Arguments *arguments;
    const Progress *progress; /* draws on standard error */
    Diag *diag;
    int *passed_status; /* another program's: unless it is 0, ours whatever the result */
} Invocation;

#define ANY_NUMBER SIZE_MAX

typedef struct {
    const char *name;
    const char *operands; /* as the help shows them: "CORPUS..." */
    const char *summary;
    const char *example; /* a whole command line */
    size_t least_operands;
    size_t most_operands;
    const char *rest;     /* what the words after "--" are, or NULL if it takes none */
    bool takes_any_words; /* all as operands: `flags` is then only shown */
    const Flag *flags;
    size_t flag_count;
    CommandResult (*run)(const Invocation *invocation);
} Command;

/* Prints the value on standard output, and releases it. */
static inline void print_json(json_t *value)
{
    json_write(value, stdout);
}

/* help.c */
void print_overview(const Command *const *commands, size_t count, FILE *stream);
void print_help(Arena *arena, const Command *command);

extern const Command alloc_command;
extern const Command cc_command;
extern const Command compare_command;
extern const Command compile_command;
extern const Command confirm_command;
extern const Command cpp_command;
extern const Command explain_command;
extern const Command import_command;
extern const Command infer_command;
extern const Command init_command;
extern const Command measure_command;
extern const Command nightly_command;
extern const Command prove_command;
extern const Command prune_command;
extern const Command record_command;
extern const Command report_command;
extern const Command rewrite_command;
extern const Command runs_command;
extern const Command score_command;
extern const Command tune_command;
#endif
