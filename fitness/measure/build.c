/* build.c: runs a project's own build, with `lsratune cc` as its compiler. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "fitness/measure/workshop.h"
#include "interop/llvm/tools.h"

#define LOG_NAME "methods.log"

enum {
    LARGEST_LOG_BYTES = 1 << 30,
};

static const char *inherited_path(void)
{
    const char *path = getenv("PATH");
    return path != NULL ? path : "/usr/bin:/bin";
}

/* Makefiles often name their compiler, so scripts under the usual names go first in PATH. */
static bool write_compilers(const Workshop *workshop, const char *setting, Diag *diag)
{
    static const char *const names[][2] = {
        {"cc", "cc"},   {"gcc", "cc"},  {"clang", "cc"},    {"clang-19", "cc"},
        {"c++", "c++"}, {"g++", "c++"}, {"clang++", "c++"}, {"clang++-19", "c++"},
    };
    Arena *arena = workshop->arena;
    const char *opening =
        arena_format(arena,
                     "#!/bin/sh\n"
                     "unset LSRATUNE_ORDERING LSRATUNE_POLICY LSRATUNE_ALLOCATOR LSRATUNE_CORPUS "
                     "LSRATUNE_PROFILE_GENERATE\n"
                     "export PATH=%s LSRATUNE_LOG=%s LSRATUNE_PROFILE=%s %s\n"
                     "exec %s",
                     text_shell_word(arena, inherited_path()),
                     text_shell_word(arena, workshop_path(workshop, LOG_NAME)),
                     text_shell_word(arena, workshop->profile != NULL ? workshop->profile : ""),
                     setting, text_shell_word(arena, path_absolute(arena, "/proc/self/exe")));
    /* Valgrind 3.19 gives up on clang's DWARF 5. */
    const char *flags =
        "--start-no-unused-arguments -fdebug-default-version=4 --end-no-unused-arguments";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = arena_format(arena, "%s/bin/%s", workshop->folder, names[i][0]);
        const char *script = arena_format(arena, "%s %s %s \"$@\"\n", opening, names[i][1], flags);
        if (!output_write_text(path, script, diag))
            return false;
        chmod(path, S_IRWXU);
    }
    return true;
}

bool workshop_build(const Workshop *workshop, const char *setting, MeasuredBuild *build, Diag *diag)
{
    Arena *arena = workshop->arena;
    unlink(workshop_path(workshop, LOG_NAME));
    if (!write_compilers(workshop, setting, diag) || !workshop_lay_out(workshop, diag))
        return false;
    /* A cache would hand one build another's objects, and an outer make its own CC. */
    const char *environment[] = {
        arena_format(arena, "PATH=%s/bin:%s", workshop->folder, inherited_path()),
        "CC=cc",
        "CXX=c++",
        "CCACHE_DISABLE=1",
        "MAKEFLAGS=",
        NULL,
    };
    const TextList *commands = &workshop->request->settings->build;
    for (size_t i = 0; build->failure == NULL && i < commands->count; i++) {
        ShellStep step = {commands->items[i], .environment = environment, .is_build = true};
        ProcessResult result;
        if (!workshop_run(workshop, arena, step, build, &result, diag))
            return false;
    }
    return true;
}

bool workshop_count_methods(const Workshop *workshop, MeasuredBuild *build, Diag *diag)
{
    Arena *arena = workshop->arena;
    const char *path = workshop_path(workshop, LOG_NAME);
    LineReader lines = {.rest = text_read_own_file(arena, path, LARGEST_LOG_BYTES, diag)};
    const char *cause = "it ran neither $CC nor $CXX on a source with functions";
    build->methods = 0;
    build->fallbacks = 0;
    for (char *line = text_next_line(&lines); line != NULL; line = text_next_line(&lines)) {
        json_t *source = json_loads(line, 0, NULL);
        build->methods += json_number_value(json_object_get(source, "methods"));
        build->fallbacks += json_number_value(json_object_get(source, "fallbacks"));
        const char *problem = json_string_value(json_object_get(source, "left_to_clang"));
        if (problem != NULL)
            cause = arena_format(arena, "a source was left to clang, as %s", problem);
        json_decref(source);
    }
    if (build->methods > 0)
        return true;
    diag_error(diag, workshop->request->settings->position,
               "our allocator had no part in the build: %s", cause);
    diag_help(diag, "have it use $CC and optimise, as in: make -B CC=\"$CC\" CFLAGS=-O2");
    return false;
}

static const char *assignment(Arena *arena, const char *variable, const char *value)
{
    return arena_format(arena, "%s=%s", variable, text_shell_word(arena, value));
}

static bool merge_profiles(Workshop *workshop, const char *folder, Diag *diag)
{
    Arena *arena = workshop->arena;
    TextList raw = {0};
    if (!folder_list(arena, folder, ".profraw", &raw) || raw.count == 0) {
        diag_error(diag, workshop->request->settings->position, "the runs left no profile");
        diag_help(
            diag,
            "have the build use $CC, and the runs use what it built, which must exit normally");
        return false;
    }
    workshop->profile = workshop_path(workshop, "merged.profdata");
    TextList words = {0};
    text_list_add(arena, &words, (const char *[]){"merge", folder, "-o", workshop->profile}, 4);
    ProcessResult result;
    return tool_run(arena, &(Tools){0}, TOOL_PROFDATA, &words, &result, diag);
}

bool workshop_profile(Workshop *workshop, Diag *diag)
{
    Arena *arena = workshop->arena;
    const MeasureRequest *request = workshop->request;
    if (!request->settings->profiles)
        return true;
    progress_step(request->progress, "profiling", 0, 1, NULL);
    const char *folder = workshop_path(workshop, "profiles");
    MeasuredBuild build = {.name = "instrumented"};
    if (!workshop_build(workshop, assignment(arena, "LSRATUNE_PROFILE_GENERATE", folder), &build,
                        diag))
        return false;
    /* What the build itself ran, such as configure's probes, is no part of the workload. */
    folder_remove(folder);
    const char *environment[] = {"LLVM_PROFILE_FILE=", NULL};
    const TextList *runs = &request->settings->runs;
    for (size_t i = 0; build.failure == NULL && i < runs->count; i++) {
        ShellStep step = {runs->items[i], .environment = environment};
        ProcessResult result;
        if (!workshop_run(workshop, arena, step, &build, &result, diag))
            return false;
    }
    progress_step(request->progress, "profiling", 1, 1, NULL);
    return workshop_require(workshop, &build, diag) && merge_profiles(workshop, folder, diag);
}

static bool collect(Workshop *workshop, Corpus *corpus, Diag *diag)
{
    Arena *arena = workshop->arena;
    const char *folder = workshop_path(workshop, "corpus");
    MeasuredBuild build = {.name = "collecting"};
    if (!workshop_profile(workshop, diag))
        return false;
    progress_step(workshop->request->progress, "building", 0, 1, NULL);
    if (!workshop_build(workshop, assignment(arena, "LSRATUNE_CORPUS", folder), &build, diag))
        return false;
    progress_step(workshop->request->progress, "building", 1, 1, NULL);
    return workshop_require(workshop, &build, diag) &&
           workshop_count_methods(workshop, &build, diag) &&
           corpus_read(arena, folder, corpus, diag);
}

bool measure_collect(Arena *arena, const MeasureRequest *request, Corpus *corpus, Diag *diag)
{
    Workshop workshop;
    bool is_collected =
        workshop_open(&workshop, arena, request, diag) && collect(&workshop, corpus, diag);
    workshop_close(&workshop);
    return is_collected;
}
