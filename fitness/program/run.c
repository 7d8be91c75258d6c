/* run.c: one run of a program: its command line, how it ended, and what it wrote. */
#include <string.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/text.h"
#include "base/utf8.h"
#include "fitness/program/driver.h"

#define MAX_OUTPUT_BYTES ((size_t)4 << 30)

enum {
    ERROR_BYTES_KEPT = 1200,
};

typedef struct {
    const char *mark;
    const char *text;
} Substitution;

typedef struct {
    Arena *arena;
    Substitution substitutions[4];
} Expansion;

/* In one pass, so that a path which holds a mark stays as it is. */
static const char *expand(const Expansion *expansion, const char *word)
{
    ARRAY(char) result = {0};
    while (*word != '\0') {
        const char *piece = word;
        size_t piece_length = 1;
        size_t consumed = 1;
        for (size_t i = 0; i < COUNT_OF(expansion->substitutions); i++) {
            const Substitution *substitution = &expansion->substitutions[i];
            if (text_starts_with(word, substitution->mark)) {
                piece = substitution->text;
                piece_length = strlen(piece);
                consumed = strlen(substitution->mark);
            }
        }
        for (size_t i = 0; i < piece_length; i++)
            ARRAY_PUSH(expansion->arena, &result, piece[i]);
        word += consumed;
    }
    ARRAY_PUSH(expansion->arena, &result, '\0');
    return result.items;
}

static TextList expand_all(const Expansion *expansion, const TextList *words)
{
    TextList result = {0};
    for (size_t i = 0; i < words->count; i++)
        ARRAY_PUSH(expansion->arena, &result, expand(expansion, words->items[i]));
    return result;
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static const char *last_words(Arena *arena, char *text)
{
    text = text_trim(text);
    size_t length = strlen(text);
    if (length > ERROR_BYTES_KEPT)
        text += length - ERROR_BYTES_KEPT;
    while (continues_character(*text))
        text++;
    return text_as_utf8(arena, text);
}

static const char *judge_ending(Arena *arena, const ProgramSettings *settings,
                                const ProcessResult *result)
{
    const char *ending = process_ending(arena, result, settings->timeout_seconds);
    if (result->flooded)
        return arena_format(arena, "%s (write the scores to the file \"" OUTPUT_MARK "\")", ending);
    if (result->timed_out)
        return ending;
    const char *meaning = settings->driver->judge_status(result->status);
    if (meaning == NULL)
        return NULL;
    return arena_format(arena, "%s%s", ending, meaning);
}

static const char *describe_fault(Arena *arena, const Diag *diag)
{
    const char *place = diag->line > 0 ? arena_format(arena, " on line %zu", diag->line) : "";
    return arena_format(arena, "wrote bad output%s: %s (%s)", place, diag->message, diag->help);
}

/* Returns NULL, or why there are no rows. */
static const char *read_result(Arena *arena, const ProgramSettings *settings,
                               const ProcessResult *result, const char *output_path,
                               ScoreRows *rows)
{
    const char *failure = judge_ending(arena, settings, result);
    if (failure != NULL)
        return failure;
    if (output_path != NULL && !path_exists(output_path))
        return "left no output to read";

    Arena text_arena = {0};
    Diag diag;
    const char *text = output_path != NULL
                           ? text_read_own_file(&text_arena, output_path, MAX_OUTPUT_BYTES, &diag)
                           : text_decode(result->output, result->output_length, NULL, &diag);
    bool is_read = text != NULL && settings->driver->read_output(arena, text, rows, &diag);
    arena_free(&text_arena);
    return is_read ? NULL : describe_fault(arena, &diag);
}

static bool run_into(Arena *arena, const ProgramCall *call, const Ordering *ordering,
                     const char *output_path, ProgramRun *run, Diag *diag)
{
    const ProgramSettings *settings = call->settings;
    OrderingText letters = ordering_text(ordering);
    Expansion expansion = {
        arena,
        {
            {ORDERING_MARK, letters.letters},
            {CORPUS_MARK, call->corpus != NULL ? call->corpus : ""},
            {OUTPUT_MARK, output_path != NULL ? output_path : ""},
            {JOBS_MARK, arena_format(arena, "%zu", call->jobs)},
        },
    };
    TextList arguments = expand_all(&expansion, &settings->arguments);
    TextList environment = expand_all(&expansion, &settings->environment);
    if (settings->driver->prepare != NULL &&
        !settings->driver->prepare(arena, path_beside(arena, output_path, ""), &arguments,
                                   &environment, diag))
        return false;
    ARRAY_PUSH(arena, &arguments, NULL);
    ARRAY_PUSH(arena, &environment, NULL);
    ProcessRequest request = {
        .arguments = arguments.items,
        .environment = environment.items,
        .folder = settings->folder,
        .timeout_seconds = settings->timeout_seconds,
        .output_is_log = output_path != NULL,
    };
    ProcessResult result;
    if (!process_run(arena, &request, &result, diag))
        return false;

    *run = (ProgramRun){0};
    const char *failure = read_result(arena, settings, &result, output_path, &run->rows);
    if (failure != NULL)
        *run = (ProgramRun){.failure = text_as_utf8(arena, failure)};
    /* A program that writes its scores to a file may well log to standard output. */
    bool logs_to_output = output_path != NULL && result.errors[0] == '\0';
    run->errors = last_words(arena, logs_to_output ? result.output : result.errors);
    return true;
}

bool program_run(Arena *arena, const ProgramCall *call, const Ordering *ordering, ProgramRun *run,
                 Diag *diag)
{
    if (!program_mentions(call->settings, OUTPUT_MARK))
        return run_into(arena, call, ordering, NULL, run, diag);
    const char *folder = folder_create_temporary(arena, diag);
    if (folder == NULL)
        return false;
    const char *path = program_absolute_path(arena, arena_format(arena, "%s/scores.csv", folder));
    bool has_run = run_into(arena, call, ordering, path, run, diag);
    folder_remove(folder);
    return has_run;
}
