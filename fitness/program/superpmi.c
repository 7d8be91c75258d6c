/* superpmi.c: replays a collection through one real JIT, with the ordering forced, and reads each
 * method's PerfScore from SuperPMI's details file. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "fitness/program/driver.h"

#define ORDERING_OPTION "JitLsraOrdering"
#define VERSIONS_MUST_MATCH "its interface version must be SuperPMI's"
/* Where SuperPMI's workers split the command line that it gives them. */
#define WORD_BREAKS " \t\n\""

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
        return " (the JIT failed to start; " VERSIONS_MUST_MATCH ")";
    case STATUS_FATAL: /* which a worker's 254 becomes, too */
        return " (a fatal error or bad arguments, or the JIT failed to start in a "
               "worker; " VERSIONS_MUST_MATCH ")";
    default:
        return "";
    }
}

static bool link_input(const char *path, const char *link, Diag *diag)
{
    if (!path_exists(path) || symlink(path, link) == 0)
        return true;
    diag_failure(diag, "cannot make the link %s: %s", link, strerror(errno));
    diag_help(diag, "set TMPDIR to a folder that can hold links");
    return false;
}

/* Keeps the suffix, which SuperPMI checks, and the table of contents that it looks for beside. */
static bool avoid_breaks(Arena *arena, const char *link, const char **path, Diag *diag)
{
    const char *real = *path;
    if (strpbrk(real, WORD_BREAKS) == NULL)
        return true;
    const char *suffix = strrchr(basename(real), '.');
    *path =
        arena_format(arena, "%s%s", link, suffix && !strpbrk(suffix, WORD_BREAKS) ? suffix : "");
    return link_input(real, *path, diag) && link_input(arena_format(arena, "%s.mct", real),
                                                       arena_format(arena, "%s.mct", *path), diag);
}

/* The last two words are the JIT and the collection. Workers that are killed leave files in TMPDIR.
 */
static bool prepare(Arena *arena, const char *folder, TextList *arguments, TextList *environment,
                    Diag *diag)
{
    for (size_t i = environment->count; i-- > 0;) {
        if (text_starts_with(environment->items[i], "TMPDIR="))
            environment->items[i] = environment->items[--environment->count];
    }
    ARRAY_PUSH(arena, environment, arena_format(arena, "TMPDIR=%s", folder));
    const char **inputs = &arguments->items[arguments->count - 2];
    return avoid_breaks(arena, path_within(arena, folder, "jit"), &inputs[0], diag) &&
           avoid_breaks(arena, path_within(arena, folder, "collection"), &inputs[1], diag);
}

static const ProgramDriver driver = {
    .most_jobs = 64, /* SuperPMI refuses more workers */
    .judge_status = judge_status,
    .read_output = superpmi_output_read,
    .prepare = prepare,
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

/* SuperPMI takes any start of a flag's name, in any case. */
static bool is_flag(const char *word, const char *name)
{
    return word[0] == '-' && word[1] != '\0' && strncasecmp(word + 1, name, strlen(word + 1)) == 0;
}

/* NULL, or the word that keeps SuperPMI from sharing the work out. */
static const char *bar_to_workers(Arena *arena, const char *program, TextList words)
{
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (is_flag(word, "compile") || is_flag(word, "matchHash") || is_flag(word, "stride") ||
            strpbrk(word, WORD_BREAKS) != NULL)
            return word;
    }
    const char *paths[] = {path_absolute(arena, program), getenv("TMPDIR")};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (paths[i] != NULL && strpbrk(paths[i], WORD_BREAKS) != NULL)
            return paths[i];
    }
    return NULL;
}

static bool read_command_line(Arena *arena, const Setting *section, ProgramSettings *settings,
                              Diag *diag)
{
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

    TextList own = {0};
    if (!program_read_words(arena, settings_get(section, "arguments"), &own, diag) ||
        !read_options(arena, settings_get(section, "options"), &own, diag))
        return false;
    const char *bar = bar_to_workers(arena, program, own);
    if (bar != NULL)
        settings->caveat = arena_format(
            arena, "SuperPMI runs in one process, since its workers cannot take '%s'", bar);

    TextList *arguments = &settings->arguments;
    text_list_add(arena, arguments, (const char *[]){program, "-v", "ewi"}, 3);
    if (bar == NULL)
        text_list_add(arena, arguments, (const char *[]){"-p", JOBS_MARK}, 2);
    text_list_add(arena, arguments, (const char *[]){"-details", OUTPUT_MARK}, 2);
    text_list_add(arena, arguments, own.items, own.count);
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
