/* A hidden list in the folder has a line "HASH NAME" for each file that lsratune wrote there.
 * A file that it does not name, as in a report of the first release or one copied without hidden
 * files, is known by how it opens. */
#include "reports/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/files.h"
#include "base/inputs.h"
#include "base/memory.h"
#include "base/text.h"
#include "reports/outputs.h"

#define LIST_NAME ".lsratune-files"

enum {
    HASH_COLUMNS = 17, /* with the space after it */
    LARGEST_FILE_BYTES = 1 << 30,
    OPENING_BYTES = 2048,
};

/* Shell patterns. An export must also name the config that its file is named after, so that a
 * user's copy of one is not taken for ours. */
static const struct {
    const char *name;
    const char *opening;
    const char *before_config;
} known_files[] = {
    {"index.html", "<!DOCTYPE html>\n<html lang='en'>* · lsratune</title>*", NULL},
    {"summary.md", "## lsratune: *", NULL},
    {SHIPPING_PAGE, SHIPPING_OPENING "*", NULL},
    {"verdicts.csv", "config,run,verdict,ordering,*", NULL},
    {"methods.csv", "config,run,corpus,evaluator,method,*", NULL},
    {"cross.csv", "tuned_on,scored_on,ordering,*", NULL},
    {"history.csv", "config,run,night,started,*", NULL},
    {"extended-verdicts.csv", "config,run,verdict,ordering,*", NULL},
    {"extended-methods.csv", "config,run,corpus,evaluator,method,*", NULL},
    {"extended-history.csv", "config,run,night,started,*", NULL},
    {"traits.csv", "config,run,name,kind,*", NULL},
    {EXPORT_FOLDER "/*.h", "/\\* Orderings that lsratune tuned for *", " for "},
    {EXPORT_FOLDER "/*.env", "# Tuned by lsratune for *", " for "},
    {EXPORT_FOLDER "/*.json", "{\n  \"config\": *\n  \"run\": *\n  \"verdict\": *", "\": \""},
    {EXPORT_FOLDER "/*.policy.yaml", "# *lsratune*", " for "},
};

typedef struct {
    Arena *arena;
    const char *path;
    TextList listed; /* the lines of the list */
} ReportFolder;

static const char *line_for(Arena *arena, ReportFile file)
{
    uint64_t hash = XXH3_64bits(file.text, strlen(file.text));
    return arena_format(arena, "%016" PRIx64 " %s", hash, file.name);
}

/* NULL if there is no such text file. */
static char *read_file(const ReportFolder *folder, const char *name)
{
    Diag ignored;
    const char *path = path_within(folder->arena, folder->path, name);
    return path_is_file(path)
               ? text_read_own_file(folder->arena, path, LARGEST_FILE_BYTES, &ignored)
               : NULL;
}

static void read_list(ReportFolder *folder)
{
    LineReader lines = {.rest = read_file(folder, LIST_NAME)};
    for (const char *line = text_next_line(&lines); line != NULL; line = text_next_line(&lines)) {
        if (strlen(line) > HASH_COLUMNS)
            ARRAY_PUSH(folder->arena, &folder->listed, line);
    }
}

/* A file's name has '_' for each odd character of the config's, and then ends in a hash. */
static bool names_own_config(Arena *arena, ReportFile file, const char *before_config)
{
    const char *name = strchr(file.name, '/') + 1;
    const char *slug = arena_substring(arena, name, strcspn(name, "."));
    return strstr(file.text, arena_format(arena, "%s%s,", before_config, slug)) != NULL ||
           strstr(file.text, arena_format(arena, "%s%s\"", before_config, slug)) != NULL ||
           fnmatch("*-[0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f]", slug, 0) ==
               0;
}

static bool opens_as_ours(Arena *arena, ReportFile file)
{
    file.text = arena_substring(arena, file.text, strnlen(file.text, OPENING_BYTES));
    for (size_t i = 0; i < COUNT_OF(known_files); i++) {
        const char *before_config = known_files[i].before_config;
        if (fnmatch(known_files[i].name, file.name, 0) == 0)
            return fnmatch(known_files[i].opening, file.text, 0) == 0 &&
                   (before_config == NULL || names_own_config(arena, file, before_config));
    }
    return false;
}

/* The file's line for the list, or NULL if it is absent or not as lsratune left it. */
static const char *line_if_ours(const ReportFolder *folder, const char *name)
{
    ReportFile file = {name, read_file(folder, name)};
    if (file.text == NULL)
        return NULL;
    const char *line = line_for(folder->arena, file);
    bool is_listed = false;
    for (size_t i = 0; i < folder->listed.count; i++) {
        if (text_equals(folder->listed.items[i], line))
            return line;
        is_listed |= text_equals(folder->listed.items[i] + HASH_COLUMNS, name);
    }
    return !is_listed && opens_as_ours(folder->arena, file) ? line : NULL;
}

/* Of the entries in the places where a report has files. */
static TextList names_present(const ReportFolder *folder)
{
    Arena *arena = folder->arena;
    TextList names = {0};
    folder_list(arena, folder->path, "", &names);
    folder_list(arena, path_within(arena, folder->path, EXPORT_FOLDER), "", &names);
    for (size_t i = 0; i < names.count; i++)
        names.items[i] += strlen(path_within(arena, folder->path, ""));
    return names;
}

static bool is_among(const ReportFiles *files, const char *name)
{
    for (size_t i = 0; i < files->count; i++) {
        if (text_equals(files->items[i].name, name))
            return true;
    }
    return false;
}

/* Whether the name is that of a known file, with `suffix`, a pattern, after it. */
static bool has_known_name(Arena *arena, const char *name, const char *suffix)
{
    for (size_t i = 0; i < COUNT_OF(known_files); i++) {
        if (fnmatch(arena_format(arena, "%s%s", known_files[i].name, suffix), name, 0) == 0)
            return true;
    }
    return false;
}

static bool check_replaceable(const ReportFolder *folder, const char *name, TextList *lines,
                              Diag *diag)
{
    const char *path = path_within(folder->arena, folder->path, name);
    if (!output_check(path, diag))
        return false;
    if (!path_is_file(path))
        return true;
    const char *line = line_if_ours(folder, name);
    if (line == NULL) {
        diag_error(diag, IN_FILE(path),
                   "the report would replace this file, which lsratune did not write or which has "
                   "been changed since");
        diag_help(diag, "move it away, or give -o another folder");
        return false;
    }
    ARRAY_PUSH(folder->arena, lines, line);
    return true;
}

/* Removes our files that the new report lacks, and those that a killed writer left half done. */
static void remove_stale(const ReportFolder *folder, const ReportFiles *files)
{
    Arena *arena = folder->arena;
    TextList names = names_present(folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const char *path = path_within(arena, folder->path, name);
        bool is_stale = has_known_name(arena, name, "") && !is_among(files, name) &&
                        line_if_ours(folder, name) != NULL;
        if ((is_stale || has_known_name(arena, name, ".[0-9]*.part")) && !inputs_include(path))
            unlink(path);
    }
}

static bool write_list(const ReportFolder *folder, const TextList *lines, Diag *diag)
{
    OutputFile output;
    if (!output_file_open(&output, folder->arena,
                          path_within(folder->arena, folder->path, LIST_NAME), diag))
        return false;
    for (size_t i = 0; i < lines->count; i++)
        fprintf(output.stream, "%s\n", lines->items[i]);
    return output_file_commit(&output, diag);
}

static bool update(ReportFolder *folder, const ReportFiles *files, Diag *diag)
{
    Arena *arena = folder->arena;
    read_list(folder);
    TextList new_lines = {0};
    TextList both = {0};
    for (size_t i = 0; i < files->count; i++) {
        ARRAY_PUSH(arena, &new_lines, line_for(arena, files->items[i]));
        if (!check_replaceable(folder, files->items[i].name, &both, diag))
            return false;
    }

    /* While files are being replaced, either version of each is ours. */
    text_list_add(arena, &both, folder->listed.items, folder->listed.count);
    text_list_add(arena, &both, new_lines.items, new_lines.count);
    if (!write_list(folder, &both, diag))
        return false;
    for (size_t i = 0; i < files->count; i++) {
        const char *path = path_within(arena, folder->path, files->items[i].name);
        if (!output_write_text(path, files->items[i].text, diag))
            return false;
    }
    remove_stale(folder, files);

    /* A changed file that was left stays listed, or its opening would make it ours next time. */
    for (size_t i = 0; i < folder->listed.count; i++) {
        const char *name = folder->listed.items[i] + HASH_COLUMNS;
        if (!is_among(files, name) && path_exists(path_within(arena, folder->path, name)))
            ARRAY_PUSH(arena, &new_lines, folder->listed.items[i]);
    }
    return write_list(folder, &new_lines, diag);
}

bool report_folder_update(Arena *arena, const char *folder, const ReportFiles *files, Diag *diag)
{
    if (!folder_create(folder, diag))
        return false;
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0) {
        diag_failure(diag, "cannot open the folder %s: %s", folder, strerror(errno));
        return false;
    }
    /* Two reports take turns, where the file system has locks. */
    flock(lock, LOCK_EX);
    bool is_updated = update(&(ReportFolder){.arena = arena, .path = folder}, files, diag);
    close(lock);
    return is_updated;
}
