#include "fitness/measure/workshop.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/text.h"
#include "base/utf8.h"
#include "interop/input.h"

enum {
    LOG_BYTES_SHOWN = 1200,
    LARGEST_LOG_BYTES = 1 << 30,
};

char *workshop_path(const Workshop *workshop, const char *name)
{
    return path_within(workshop->arena, workshop->folder, name);
}

static bool copy_folder(const Workshop *workshop, const char *from, const char *to, Diag *diag)
{
    const char *words[] = {"find", "-H", from,    "-mindepth", "1",     "-maxdepth",
                           "1",    "!",  "-name", ".git",      "-exec", "cp",
                           "-a",   "-t", to,      "{}",        "+",     NULL};
    ProcessRequest request = {.arguments = words};
    ProcessResult result;
    if (!folder_create(to, diag) || !process_run(workshop->arena, &request, &result, diag))
        return false;
    if (result.status != 0) {
        diag_error(diag, workshop->request->settings->position, "cannot copy the project: %s",
                   text_trim(result.errors));
        diag_help(diag,
                  "set 'folder' to the project's own, and TMPDIR to one outside it with room");
    }
    return result.status == 0;
}

/* These hold the original's paths, so a build in the copy would write there. */
static bool is_configured_for_original(Arena *arena, const FTSENT *entry)
{
    if (entry->fts_level == FTS_ROOTLEVEL)
        return false;
    return text_equals(entry->fts_name, "CMakeCache.txt") ||
           text_equals(entry->fts_name, "CMakeFiles") ||
           path_exists(path_within(arena, entry->fts_path, "CMakeCache.txt")) ||
           path_exists(path_within(arena, entry->fts_path, "meson-private"));
}

/* Sources become newer than whatever was built from them before, so that it is all built again. */
static void make_unbuilt(Workshop *workshop, char *copy)
{
    clock_gettime(CLOCK_REALTIME_COARSE, &workshop->copied);
    Arena scratch = {0};
    FTS *walk = fts_open((char *[]){copy, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    for (FTSENT *entry = NULL; walk != NULL && (entry = fts_read(walk)) != NULL;) {
        arena_reset(&scratch);
        if (entry->fts_info == FTS_D)
            chmod(entry->fts_path, entry->fts_statp->st_mode | S_IRWXU);
        if (is_configured_for_original(&scratch, entry)) {
            fts_set(walk, entry, FTS_SKIP);
            folder_remove(entry->fts_path);
        } else if (entry->fts_info == FTS_F && input_is_source(input_kind_of(entry->fts_name))) {
            utimensat(AT_FDCWD, entry->fts_path, NULL, 0);
        }
    }
    if (walk != NULL)
        fts_close(walk);
    arena_free(&scratch);
}

bool workshop_open(Workshop *workshop, Arena *arena, const MeasureRequest *request, Diag *diag)
{
    *workshop = (Workshop){.arena = arena, .request = request};
    const MeasureSettings *settings = request->settings;
    if (!path_exists(path_within(arena, settings->folder, "."))) {
        diag_error(diag, settings->position, "there is no folder %s", settings->folder);
        diag_help(diag, "correct 'folder', which starts from the config's own");
        return false;
    }
    const char *folder = folder_create_temporary(arena, diag);
    if (folder == NULL)
        return false;
    workshop->folder = path_absolute(arena, folder);
    workshop->work = workshop_path(workshop, "work");
    char *copy = workshop_path(workshop, "copy");
    if (!copy_folder(workshop, settings->folder, copy, diag))
        return false;
    make_unbuilt(workshop, copy);
    return true;
}

void workshop_close(const Workshop *workshop)
{
    if (workshop->folder != NULL)
        folder_remove(workshop->folder);
}

bool workshop_lay_out(const Workshop *workshop, Diag *diag)
{
    folder_remove(workshop->work);
    return copy_folder(workshop, workshop_path(workshop, "copy"), workshop->work, diag);
}

static bool move_folder(const char *from, const char *to, Diag *diag)
{
    if (rename(from, to) == 0)
        return true;
    diag_failure(diag, "cannot move %s: %s", from, strerror(errno));
    return false;
}

static const char *parking_of(const Workshop *workshop, size_t build)
{
    return arena_format(workshop->arena, "%s/build-%zu", workshop->folder, build);
}

bool workshop_park(const Workshop *workshop, size_t build, Diag *diag)
{
    return move_folder(workshop->work, parking_of(workshop, build), diag);
}

bool workshop_fetch(const Workshop *workshop, size_t build, Diag *diag)
{
    return move_folder(parking_of(workshop, build), workshop->work, diag);
}

void workshop_blame(const Workshop *workshop, MeasuredBuild *build, const char *failure,
                    const char *log)
{
    Arena *arena = workshop->arena;
    build->failure = text_as_utf8(arena, arena_string(arena, failure));
    const char *path = arena_format(arena, "%s-%s.log", workshop->request->log_prefix, build->name);
    Diag cause;
    if (output_write_text(path, log, &cause))
        build->log = path;
    else
        progress_note(workshop->request->progress, "warning: %s", cause.message);
}

/* A path with plain arguments needs no shell, whose own instructions would be counted too. */
static void add_command(Arena *arena, ShellStep step, TextList *words)
{
    TextList plain = {0};
    bool needs_shell = step.wrapper == NULL || !text_starts_with(step.command, "./");
    for (char *rest = arena_string(arena, step.command); !needs_shell && rest != NULL;) {
        const char *word = strsep(&rest, " ");
        needs_shell = !text_equals(text_shell_word(arena, word), word);
        ARRAY_PUSH(arena, &plain, word);
    }
    if (needs_shell)
        text_list_add(arena, words, (const char *[]){"/bin/sh", "-ec", step.command}, 3);
    else
        text_list_add(arena, words, plain.items, plain.count);
    ARRAY_PUSH(arena, words, NULL);
}

bool workshop_run(const Workshop *workshop, Arena *arena, ShellStep step, MeasuredBuild *build,
                  ProcessResult *result, Diag *diag)
{
    TextList words = {0};
    for (const char *const *word = step.wrapper; word != NULL && *word != NULL; word++)
        ARRAY_PUSH(arena, &words, *word);
    add_command(arena, step, &words);
    ProcessRequest request = {
        .arguments = words.items,
        .environment = step.environment,
        .folder = workshop->work,
        .timeout_seconds = workshop->request->settings->timeout_seconds,
        .output_is_log = step.is_build,
    };
    if (!process_run(arena, &request, result, diag))
        return false;
    if (result->status == 0 || build == NULL)
        return true;
    char *failure = arena_format(arena, "'%s' %s%s", step.command,
                                 process_ending(arena, result, request.timeout_seconds),
                                 step.wrapper != NULL ? " under Cachegrind" : "");
    for (char *line_end = strchr(failure, '\n'); line_end; line_end = strchr(line_end, '\n'))
        *line_end = ' ';
    workshop_blame(workshop, build, failure,
                   arena_format(arena, "%s%s", result->output, result->errors));
    return true;
}

bool workshop_require(const Workshop *workshop, const MeasuredBuild *build, Diag *diag)
{
    if (build->failure == NULL)
        return true;
    Arena *arena = workshop->arena;
    char *log = build->log ? text_read_own_file(arena, build->log, LARGEST_LOG_BYTES, diag) : NULL;
    const char *end = log != NULL ? text_trim(log) : "";
    if (strlen(end) > LOG_BYTES_SHOWN)
        end += strlen(end) - LOG_BYTES_SHOWN;
    diag_failure(diag, "in the %s build, %s%s%s", build->name, build->failure,
                 end[0] != '\0' ? "\n" : "", text_as_utf8(arena, end));
    diag_help(diag,
              "mend the config's 'measure' section, whose commands run in a copy of its folder%s%s",
              build->log != NULL ? "; the log is " : "", build->log != NULL ? build->log : "");
    return false;
}
