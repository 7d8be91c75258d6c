/* command.c: any program as the fitness function. It prints a number, or a CSV of methods. */
#include <string.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "fitness/program/driver.h"

static const char *judge_status(int status)
{
    return status == 0 ? NULL : "";
}

static const ProgramDriver driver = {
    .most_jobs = SIZE_MAX,
    .judge_status = judge_status,
    .read_output = command_output_read,
    .help = "the default ordering is the baseline, so it must give a score",
};

static void add_if_file(Arena *arena, const ProgramSettings *settings, const char *name,
                        TextList *files)
{
    const char *path = name[0] == '/' ? name : path_within(arena, settings->folder, name);
    /* These would be our own streams, not the program's. */
    bool is_stream = text_starts_with(path, "/dev/std") || text_starts_with(path, "/dev/fd/") ||
                     text_starts_with(path, "/proc/");
    if (!is_stream && path_is_file(path))
        ARRAY_PUSH(arena, files, path);
}

/* Finds the files in words such as score.py, --config=my.txt, @flags and "./score.sh < in". */
static void add_files_named(Arena *arena, ProgramSettings *settings, const char *word)
{
    static const char separators[] = " \t\n=,:;@<>|&()'\"";
    add_if_file(arena, settings, word, &settings->named_files);
    TextList *mentioned = &settings->mentioned_files;
    if (word[0] == '-' && word[1] != '\0')
        add_if_file(arena, settings, word + 2, mentioned);
    if (strpbrk(word, separators) == NULL)
        return;
    for (const char *sign = strchr(word, '='); sign != NULL; sign = strchr(sign + 1, '=')) {
        if (strpbrk(sign + 1, separators) != NULL)
            add_if_file(arena, settings, sign + 1, mentioned);
    }
    for (char *rest = arena_string(arena, word); rest != NULL;)
        add_if_file(arena, settings, strsep(&rest, separators), mentioned);
}

static bool read_run(Arena *arena, const Setting *section, ProgramSettings *settings, Diag *diag)
{
    const Setting *run = settings_require(section, "run", diag);
    if (run == NULL || !program_read_words(arena, run, &settings->arguments, diag))
        return false;
    if (settings->arguments.count == 0) {
        diag_error(diag, run->position, "run names no program");
        diag_help(diag, "write it as in [./score.sh, \"" ORDERING_MARK "\"]");
        return false;
    }
    const char *program =
        program_find_executable(arena, run->kind == SETTING_LIST ? run->children.items : run, diag);
    settings->arguments.items[0] = program;
    ARRAY_PUSH(arena, &settings->inputs, program);
    for (size_t i = 1; i < settings->arguments.count; i++)
        add_files_named(arena, settings, settings->arguments.items[i]);
    return program != NULL;
}

const ProgramSettings *command_settings_read(Arena *arena, const Setting *section, Diag *diag)
{
    static const char *const keys[] = {"run",     "letters", "environment", "inputs",
                                       "timeout", "retries", "max_jobs"};
    ProgramSettings *settings = ARENA_NEW(arena, ProgramSettings, 1);
    settings->driver = &driver;
    settings->most_at_once = UINT32_MAX;
    uint64_t letters = HEURISTIC_COUNT;
    bool is_read = settings_check_keys(section, keys, COUNT_OF(keys), diag) &&
                   program_read_common(arena, section, settings, diag) &&
                   read_run(arena, section, settings, diag) &&
                   settings_unsigned(settings_get(section, "letters"), 2, ORDERING_MAX_LENGTH,
                                     &letters, diag) &&
                   settings_unsigned(settings_get(section, "max_jobs"), 1, UINT32_MAX,
                                     &settings->most_at_once, diag);
    settings->letter_count = letters;
    ARRAY_PUSH(arena, &settings->environment, "LSRATUNE_ORDERING=" ORDERING_MARK);
    return is_read ? settings : NULL;
}
