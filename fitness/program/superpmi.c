/* superpmi.c: replays a collection through one real JIT, with the ordering forced, and reads each
 * method's PerfScore from SuperPMI's details file. */
#include <strings.h>

#include "base/files.h"
#include "base/memory.h"
#include "fitness/program/driver.h"

#define ORDERING_OPTION "JitLsraOrdering"

enum {
    STATUS_CLEAN = 0,
    STATUS_COMPILE_ERRORS = 1,
    STATUS_DIFFERENCES = 2,
    STATUS_MISSES = 3,
    STATUS_JIT_DID_NOT_START = 254,
    STATUS_FATAL = 255,
};

static const char *judge_status(int status)
{
    switch (status) {
    case STATUS_CLEAN:
    case STATUS_COMPILE_ERRORS:
    case STATUS_DIFFERENCES:
    case STATUS_MISSES:
        return NULL; /* the rows say which methods failed */
    case STATUS_JIT_DID_NOT_START:
        return " (the JIT failed to start; its interface version must be SuperPMI's)";
    case STATUS_FATAL:
        return " (a fatal error, or bad arguments)";
    default:
        return "";
    }
}

static const ProgramDriver driver = {
    .most_jobs = 64, /* SuperPMI refuses more workers */
    .judge_status = judge_status,
    .read_output = superpmi_output_read,
    /* It takes the first free register whatever the preferences, and asserts in no JIT. */
    .probe = "AMLKJIHGFEDCBNOPQ",
    .help = "use a Checked or Debug JIT: a Release build ignores " ORDERING_OPTION
            " and gives no PerfScore",
};

static void force_option(Arena *arena, TextList *arguments, const char *name, const char *value)
{
    ARRAY_PUSH(arena, arguments, "-jitoption");
    ARRAY_PUSH(arena, arguments, "force");
    ARRAY_PUSH(arena, arguments, arena_format(arena, "%s=%s", name, value));
}

static bool read_options(Arena *arena, const Setting *options, TextList *arguments, Diag *diag)
{
    /* As SuperPMI's own comparisons set them: no failure is hidden, and no padding is scored. */
    static const char *const usual[][2] = {
        {"JitEnableNoWayAssert", "1"},
        {"JitNoForceFallback", "1"},
        {"JitAlignLoops", "0"},
    };
    if (!settings_expect(options, SETTING_MAP, diag))
        return false;
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        if (settings_get(options, usual[i][0]) == NULL)
            force_option(arena, arguments, usual[i][0], usual[i][1]);
    }
    for (size_t i = 0; options != NULL && i < options->children.count; i++) {
        const Setting *option = &options->children.items[i];
        const char *value = NULL;
        if (!settings_text(option, &value, diag))
            return false;
        if (strcasecmp(option->key, ORDERING_OPTION) == 0) {
            diag_error(diag, option->key_position, "lsratune sets " ORDERING_OPTION " itself");
            diag_help(diag, "remove it; 'incumbent' names the ordering to beat");
            return false;
        }
        force_option(arena, arguments, option->key, value);
    }
    force_option(arena, arguments, ORDERING_OPTION, ORDERING_MARK);
    return true;
}

static bool read_command_line(Arena *arena, const Setting *section, ProgramSettings *settings,
                              Diag *diag)
{
    static const char *const replay[] = {"-v", "ewi", "-p", JOBS_MARK, "-details", OUTPUT_MARK};
    const char *program =
        program_find_executable(arena, settings_require(section, "program", diag), diag);
    if (program == NULL)
        return false;
    const char *jit = program_find_input(arena, settings_require(section, "jit", diag), diag);
    if (jit == NULL)
        return false;
    ARRAY_PUSH(arena, &settings->inputs, program);
    ARRAY_PUSH(arena, &settings->inputs, jit);
    /* SuperPMI loads its disassembler library from the current folder. */
    settings->folder = path_beside(arena, program, ".");

    TextList *arguments = &settings->arguments;
    ARRAY_PUSH(arena, arguments, program);
    for (size_t i = 0; i < COUNT_OF(replay); i++)
        ARRAY_PUSH(arena, arguments, replay[i]);
    if (!program_read_words(arena, settings_get(section, "arguments"), arguments, diag) ||
        !read_options(arena, settings_get(section, "options"), arguments, diag))
        return false;
    ARRAY_PUSH(arena, arguments, jit);
    ARRAY_PUSH(arena, arguments, CORPUS_MARK);
    return true;
}

const ProgramSettings *superpmi_settings_read(Arena *arena, const Setting *section, Diag *diag)
{
    static const char *const keys[] = {"program",     "jit",    "patched", "options", "arguments",
                                       "environment", "inputs", "timeout", "retries"};
    ProgramSettings *settings = ARENA_NEW(arena, ProgramSettings, 1);
    settings->driver = &driver;
    settings->letter_count = HEURISTIC_COUNT;
    settings->most_at_once = 1; /* one replay uses every job */
    bool is_patched = false;
    bool is_read = settings_check_keys(section, keys, COUNT_OF(keys), diag) &&
                   program_read_common(arena, section, settings, diag) &&
                   read_command_line(arena, section, settings, diag) &&
                   settings_flag(settings_get(section, "patched"), &is_patched, diag);
    settings->is_unpatched_jit = !is_patched;
    return is_read ? settings : NULL;
}
