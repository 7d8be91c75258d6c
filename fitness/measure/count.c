/* count.c: what a build executes, by Cachegrind, and how much code it has. */
#include <fcntl.h>
#include <fts.h>
#include <link.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"
#include "fitness/measure/workshop.h"

enum {
    LARGEST_COUNTS_BYTES = 1 << 30,
};

bool cachegrind_check(Arena *arena, Diag *diag)
{
    ProcessRequest request = {.arguments = (const char *[]){"valgrind", "--version", NULL}};
    ProcessResult result;
    if (process_run(arena, &request, &result, diag))
        return true;
    diag_help(diag, "measuring counts instructions with Cachegrind: apt install valgrind");
    return false;
}

/* The line that starts with the label, without it; or NULL. */
static char *line_after(Arena *arena, const char *text, const char *label)
{
    const char *line = strstr(text, label);
    if (line == NULL)
        return NULL;
    line += strlen(label);
    return arena_substring(arena, line, strcspn(line, "\n"));
}

/* The file has a line "events: Ir I1mr ...", and one "summary: 1234 56 ..." in the same order. */
static bool add_counts(Arena *arena, const char *path, MeasuredBuild *build, Diag *diag)
{
    const char *text = text_read_own_file(arena, path, LARGEST_COUNTS_BYTES, diag);
    if (text == NULL)
        return false;
    char *events = line_after(arena, text, "\nevents: ");
    char *counts = line_after(arena, text, "\nsummary: ");
    if (events == NULL || counts == NULL) {
        diag_failure(diag, "Cachegrind's counts are cut short");
        diag_help(diag, "check that TMPDIR has room, and that a run leaves no process behind");
        return false;
    }
    while (events != NULL) {
        const char *event = strsep(&events, " ");
        double count = strtod(counts, &counts);
        if (text_equals(event, "Ir"))
            build->instructions += count;
        else if (text_equals(event, "Dr") || text_equals(event, "Dw"))
            build->data_references += count;
    }
    return true;
}

static bool count_run(const Workshop *workshop, Arena *arena, const char *command,
                      MeasuredBuild *build, Diag *diag)
{
    const char *folder = workshop_path(workshop, "counts");
    /* Data references are counted only while a cache is simulated. The path comes from a variable,
     * since Valgrind would expand any '%' in it. */
    const char *valgrind[] = {
        "valgrind",
        "--quiet",
        "--tool=cachegrind",
        "--cache-sim=yes",
        "--trace-children=yes",
        "--vgdb=no",
        "--cachegrind-out-file=%q{LSRATUNE_COUNTS}/%p",
        NULL,
    };
    const char *environment[] = {arena_format(arena, "LSRATUNE_COUNTS=%s", folder), NULL};
    ShellStep step = {command, .wrapper = valgrind, .environment = environment};
    ProcessResult result;
    folder_remove(folder);
    if (!folder_create(folder, diag) || !workshop_run(workshop, arena, step, build, &result, diag))
        return false;
    if (build->failure != NULL)
        return true;
    TextList paths = {0};
    folder_list(arena, folder, "", &paths);
    if (paths.count == 0)
        workshop_blame(workshop, build, "Cachegrind counted nothing", result.errors);
    for (size_t i = 0; i < paths.count; i++) {
        if (!add_counts(arena, paths.items[i], build, diag))
            return false;
    }
    return true;
}

bool count_executed(const Workshop *workshop, MeasuredBuild *build, Diag *diag)
{
    const TextList *runs = &workshop->request->settings->runs;
    build->instructions = 0;
    build->data_references = 0;
    bool is_counted = true;
    for (size_t i = 0; is_counted && build->failure == NULL && i < runs->count; i++) {
        Arena scratch = {0};
        is_counted = count_run(workshop, &scratch, runs->items[i], build, diag);
        arena_free(&scratch);
    }
    return is_counted;
}

/* 0 unless the file is a program or shared library for this machine. */
static double code_bytes_of(int file)
{
    ElfW(Ehdr) header;
    if (pread(file, &header, sizeof header, 0) != sizeof header ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_type == ET_REL ||
        header.e_shentsize != sizeof(ElfW(Shdr)))
        return 0;
    double bytes = 0;
    for (size_t i = 0; i < header.e_shnum; i++) {
        ElfW(Shdr) section;
        off_t place = (off_t)(header.e_shoff + i * sizeof section);
        if (pread(file, &section, sizeof section, place) == sizeof section &&
            (section.sh_flags & SHF_EXECINSTR) != 0)
            bytes += (double)section.sh_size;
    }
    return bytes;
}

static bool is_since(struct timespec time, struct timespec start)
{
    return time.tv_sec != start.tv_sec ? time.tv_sec > start.tv_sec : time.tv_nsec > start.tv_nsec;
}

double count_code_bytes(const Workshop *workshop)
{
    char *roots[] = {arena_string(workshop->arena, workshop->work), NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (walk == NULL)
        return (double)NAN;
    double bytes = 0;
    for (FTSENT *entry = fts_read(walk); entry != NULL; entry = fts_read(walk)) {
        /* These hold the programs with which a compiler was probed. */
        if (text_equals(entry->fts_name, "CMakeFiles") ||
            text_equals(entry->fts_name, "meson-private"))
            fts_set(walk, entry, FTS_SKIP);
        if (entry->fts_info != FTS_F || !is_since(entry->fts_statp->st_mtim, workshop->copied))
            continue;
        int file = open(entry->fts_path, O_RDONLY | O_CLOEXEC);
        if (file >= 0) {
            bytes += code_bytes_of(file);
            close(file);
        }
    }
    fts_close(walk);
    return bytes > 0 ? bytes : (double)NAN;
}
