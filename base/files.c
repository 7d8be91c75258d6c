#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/inputs.h"
#include "base/text.h"

enum {
    OPEN_FOLDER_LIMIT = 16,
    LINK_LIMIT = 40,
};

char *path_beside(Arena *arena, const char *file, const char *path)
{
    const char *slash = strrchr(file, '/');
    if (path[0] == '/' || slash == NULL)
        return arena_string(arena, path);
    return arena_format(arena, "%.*s/%s", (int)(slash - file), file, path);
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

char *path_absolute(Arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    return arena_string(arena, realpath(path, resolved) != NULL ? resolved : path);
}

char *path_stem(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash != NULL ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return arena_substring(arena, name,
                           dot != NULL && dot > name ? (size_t)(dot - name) : strlen(name));
}

char *path_within(Arena *arena, const char *folder, const char *name)
{
    return arena_format(arena, "%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name);
}

static int compare_entries(const struct dirent **left, const struct dirent **right)
{
    return strcmp((*left)->d_name, (*right)->d_name);
}

bool folder_list(Arena *arena, const char *folder, const char *suffix, TextList *paths)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, compare_entries);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (name[0] != '.' && text_ends_with(name, suffix))
            ARRAY_PUSH(arena, paths, path_within(arena, folder, name));
        free(entries[i]);
    }
    free(entries);
    return count >= 0;
}

bool folder_create(const char *path, Diag *diag)
{
    Arena arena = {0};
    char *prefix = arena_format(&arena, "%s/", path);
    bool made = true;
    for (char *slash = strchr(prefix + 1, '/'); made && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = mkdir(prefix, 0777) == 0 || errno == EEXIST;
        if (!made)
            diag_failure(diag, "cannot make the folder %s: %s", prefix, strerror(errno));
        *slash = '/';
    }
    arena_free(&arena);
    return made;
}

char *folder_create_temporary(Arena *arena, Diag *diag)
{
    const char *parent = getenv("TMPDIR");
    if (parent == NULL || parent[0] == '\0')
        parent = P_tmpdir;
    char *path = mkdtemp(arena_format(arena, "%s/lsratune-XXXXXX", parent));
    if (path == NULL) {
        diag_failure(diag, "cannot make a temporary folder in %s: %s", parent, strerror(errno));
        diag_help(diag, "set TMPDIR to a folder that you can write to");
    }
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

void folder_remove(const char *path)
{
    nftw(path, remove_entry, OPEN_FOLDER_LIMIT, FTW_DEPTH | FTW_PHYS);
}

bool output_check(const char *path, Diag *diag)
{
    if (!inputs_include(path))
        return true;
    diag_error(diag, IN_FILE(path), "the output would overwrite an input");
    diag_help(diag, "give the output another path");
    return false;
}

static bool report_unwritable(const OutputFile *output, Diag *diag)
{
    diag_failure(diag, "cannot write %s: %s", output->path, strerror(errno));
    return false;
}

/* Unlike realpath, this also follows a link to a file that is yet to be made. */
static char *follow_links(Arena *arena, char *path)
{
    char target[PATH_MAX];
    for (int i = 0; i < LINK_LIMIT; i++) {
        ssize_t length = readlink(path, target, sizeof target);
        if (length < 0)
            return path;
        path = path_beside(arena, path, arena_substring(arena, target, (size_t)length));
    }
    errno = ELOOP;
    return NULL;
}

/* Where writing would put the file, which need not exist yet. */
static const char *place_of(Arena *arena, const char *path)
{
    const char *file = follow_links(arena, arena_string(arena, path));
    if (file == NULL)
        return path;
    return path_within(arena, path_absolute(arena, path_beside(arena, file, ".")), basename(file));
}

bool outputs_check_distinct(Arena *arena, const char *path, const char *other, Diag *diag)
{
    bool is_device = path_exists(path) && !path_is_file(path);
    if (other == NULL || is_device || strcmp(place_of(arena, path), place_of(arena, other)) != 0)
        return true;
    diag_error(diag, IN_FILE(path), "two outputs would be written to this one file");
    diag_help(diag, "give one of them another path");
    return false;
}

static bool is_standard_output(const struct stat *file)
{
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && standard.st_dev == file->st_dev &&
           standard.st_ino == file->st_ino;
}

static FILE *open_stream(OutputFile *output, Arena *arena)
{
    struct stat old;
    output->replaces = stat(output->path, &old) == 0;
    if (output->replaces && !S_ISREG(old.st_mode))
        return fopen(output->path, "we");
    /* As with /dev/stdout: a new file in its place would get nothing of what is printed later. */
    if (output->replaces && is_standard_output(&old)) {
        int copy = dup(STDOUT_FILENO);
        return copy >= 0 ? fdopen(copy, "w") : NULL;
    }

    output->final_path = follow_links(arena, output->path);
    if (output->final_path == NULL)
        return NULL;
    output->temporary_path = arena_format(arena, "%s.%d.part", output->final_path, getpid());
    unlink(output->temporary_path);
    FILE *stream = fopen(output->temporary_path, "wxe");
    if (stream != NULL && output->replaces)
        fchmod(fileno(stream), old.st_mode & ACCESSPERMS);
    return stream;
}

bool output_file_open(OutputFile *output, Arena *arena, const char *path, Diag *diag)
{
    *output = (OutputFile){.path = arena_string(arena, path)};
    /* The folders come first: "new/../input" names nothing until they exist. */
    if (!folder_create(path_beside(arena, path, "."), diag) || !output_check(path, diag))
        return false;
    output->stream = open_stream(output, arena);
    return output->stream != NULL || report_unwritable(output, diag);
}

bool output_file_commit(OutputFile *output, Diag *diag)
{
    bool written = fflush(output->stream) == 0 && !ferror(output->stream);
    /* Or a power cut could leave neither the old file nor the new. */
    if (written && output->replaces && output->temporary_path != NULL)
        written = fsync(fileno(output->stream)) == 0;
    written = fclose(output->stream) == 0 && written;
    output->stream = NULL;
    if (written && output->temporary_path != NULL)
        written = rename(output->temporary_path, output->final_path) == 0;
    if (!written) {
        report_unwritable(output, diag);
        output_file_discard(output);
    }
    return written;
}

void output_file_discard(OutputFile *output)
{
    if (output->stream != NULL)
        fclose(output->stream);
    output->stream = NULL;
    if (output->temporary_path != NULL)
        remove(output->temporary_path);
}

bool output_write_text(const char *path, const char *text, Diag *diag)
{
    Arena arena = {0};
    OutputFile output;
    bool written = output_file_open(&output, &arena, path, diag);
    if (written) {
        fputs(text, output.stream);
        written = output_file_commit(&output, diag);
    }
    arena_free(&arena);
    return written;
}
