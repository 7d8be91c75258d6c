/* command.c: any program as the fitness function. It prints a number, or a CSV of methods. */
#include <math.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/text.h"
#include "fitness/program/driver.h"
#include "fitness/program/table.h"
#include "ir/method.h"

enum {
    COLUMN_METHOD,
    COLUMN_SCORE,
    COLUMN_WEIGHT,
    COLUMN_SOURCE,
};

static const TableColumn columns[] = {
    [COLUMN_METHOD] = {"method", true},
    [COLUMN_SCORE] = {"score", true},
    [COLUMN_WEIGHT] = {"weight", false},
    [COLUMN_SOURCE] = {"source", false},
};

static const char *judge_status(int status)
{
    return status == 0 ? NULL : "";
}

static bool is_given(const char *cell)
{
    return cell != NULL && cell[0] != '\0';
}

static const char *read_row(Arena *arena, const char *const *cells, void *context)
{
    const char *name = cells[COLUMN_METHOD];
    const char *source = is_given(cells[COLUMN_SOURCE]) ? cells[COLUMN_SOURCE] : name;
    ScoreRow row = {name, {name, source, .weight = 1}, NAN};
    if (!is_given(name))
        return "no method name";

    const char *score = cells[COLUMN_SCORE];
    if (is_given(score) && strcasecmp(score, "failed") != 0 &&
        (!text_to_double(score, &row.score) || row.score < 0))
        return arena_format(arena, "the score '%.40s', which is not a number from 0 up,", score);
    const char *weight = cells[COLUMN_WEIGHT];
    if (is_given(weight) && (!text_to_double(weight, &row.method.weight) || row.method.weight < 0 ||
                             row.method.weight > MAX_WEIGHT))
        return arena_format(arena, "the weight '%.40s', which is not from 0 to 1e100,", weight);
    ScoreRows *rows = context;
    ARRAY_PUSH(arena, rows, row);
    return NULL;
}

static const char *read_output(Arena *arena, const char *text, ScoreRows *rows)
{
    double score = 0;
    if (text_to_double(text_trim(arena_string(arena, text)), &score)) {
        ARRAY_PUSH(arena, rows, (ScoreRow){"score", {"score", "score", .weight = 1}, score});
        return score >= 0 ? NULL : "is negative, but scores are compared as ratios";
    }
    const char *fault = table_read(arena, text, columns, COUNT_OF(columns), read_row, rows);
    if (fault == NULL || text[0] == '\0')
        return fault;
    return arena_format(arena, "is not one number, and as a CSV it %s; it starts '%.60s'", fault,
                        text);
}

static const ProgramDriver driver = {
    .most_jobs = SIZE_MAX,
    .judge_status = judge_status,
    .read_output = read_output,
    .help = "the default ordering is the baseline, so it must give a score",
};

/* So that the script in [python3, score.py] counts as part of the program. */
static void add_files_named(Arena *arena, ProgramSettings *settings)
{
    for (size_t i = 1; i < settings->arguments.count; i++) {
        const char *word = settings->arguments.items[i];
        const char *path =
            word[0] == '/' ? word : arena_format(arena, "%s/%s", settings->folder, word);
        struct stat status;
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
            ARRAY_PUSH(arena, &settings->inputs, path);
    }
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
    if (settings_get(section, "inputs") == NULL)
        add_files_named(arena, settings);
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
