/* assemblies.c: lists assemblies without running them, through a small program that the SDK's own
 * compiler builds on the spot, so that no package is restored. */
#include <string.h>

#include "base/bundled.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/text.h"
#include "interop/dotnet/recording.h"

typedef struct {
    Arena *arena;
    const char *folder;
    const char *sdk;     /* its folder */
    const char *runtime; /* likewise */
    Diag *diag;
} Toolset;

static bool run_dotnet(const Toolset *tools, TextList arguments, TextList settings,
                       ProcessResult *result)
{
    Arena *arena = tools->arena;
    TextList words = {0};
    ARRAY_PUSH(arena, &words, "dotnet");
    text_list_add(arena, &words, arguments.items, arguments.count);
    ARRAY_PUSH(arena, &words, NULL);
    ARRAY_PUSH(arena, &settings, "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1");
    ARRAY_PUSH(arena, &settings, "DOTNET_EnableDiagnostics=0");
    ARRAY_PUSH(arena, &settings, NULL);
    ProcessRequest request = {.arguments = words.items, .environment = settings.items};
    return process_run(arena, &request, result, tools->diag);
}

/* Turns the last line "PREFIX VERSION [FOLDER]" into FOLDER/VERSION. NULL if there is none. */
static const char *find_newest(const Toolset *tools, const char *flag, const char *prefix)
{
    ProcessResult result;
    if (!run_dotnet(tools, (TextList){.items = &flag, .count = 1}, (TextList){0}, &result))
        return NULL;
    const char *newest = NULL;
    LineReader lines = {.rest = result.output};
    for (char *line; (line = text_next_line(&lines)) != NULL;) {
        char *folder = strstr(line, " [");
        if (folder == NULL || !text_starts_with(line, prefix) || !text_ends_with(line, "]"))
            continue;
        line[strlen(line) - 1] = '\0';
        *folder = '\0';
        newest = path_within(tools->arena, folder + strlen(" ["), line + strlen(prefix));
    }
    return newest;
}

static bool find_tools(Toolset *tools)
{
    tools->sdk = find_newest(tools, "--list-sdks", "");
    tools->runtime = find_newest(tools, "--list-runtimes", "Microsoft.NETCore.App ");
    if (tools->sdk != NULL && tools->runtime != NULL)
        return true;
    diag_failure(tools->diag, "found no .NET SDK");
    diag_help(tools->diag, "put the dotnet of an SDK, version 8 or later, on PATH");
    return false;
}

/* Gives the path of the assembly that it built, or NULL. */
static const char *compile(const Toolset *tools, const char *source, const char *name,
                           const char *kind)
{
    Arena *arena = tools->arena;
    const char *built = arena_format(arena, "%s/%s.dll", tools->folder, name);
    const char *fixed[] = {path_within(arena, tools->sdk, "Roslyn/bincore/csc.dll"),
                           "-nologo",
                           "-optimize",
                           "-unsafe",
                           arena_format(arena, "-target:%s", kind),
                           arena_format(arena, "-out:\"%s\"", built),
                           arena_format(arena, "\"%s\"", path_absolute(arena, source))};
    TextList words = {0};
    text_list_add(arena, &words, fixed, COUNT_OF(fixed));
    TextList libraries = {0};
    folder_list(arena, tools->runtime, ".dll", &libraries);
    for (size_t i = 0; i < libraries.count; i++) {
        const char *path = libraries.items[i];
        if (text_starts_with(strrchr(path, '/'), "/System.") && !strstr(path, ".Native.dll"))
            ARRAY_PUSH(arena, &words, arena_format(arena, "-reference:\"%s\"", path));
    }
    TextList settings = {0};
    ARRAY_PUSH(arena, &settings, "DOTNET_JitDisasm=");
    ARRAY_PUSH(arena, &settings, "DOTNET_ReadyToRun=1");
    ProcessResult result;
    if (!run_dotnet(tools, words, settings, &result))
        return NULL;
    if (result.status == 0)
        return built;
    diag_error(tools->diag, IN_FILE(source), "it does not compile:\n%s%s", result.output,
               text_trim(result.errors));
    diag_help(tools->diag, "use an SDK of version 8 or later; build a project, and give its .dll");
    return NULL;
}

static const char *build_lister(const Toolset *tools)
{
    Arena *arena = tools->arena;
    const char *settings = arena_format(arena,
                                        "{\"runtimeOptions\": {\"framework\": {\"name\": "
                                        "\"Microsoft.NETCore.App\", \"version\": \"%s\"}}}\n",
                                        strrchr(tools->runtime, '/') + 1);
    if (!output_write_text(path_within(arena, tools->folder, LISTER_NAME ".runtimeconfig.json"),
                           settings, tools->diag))
        return NULL;
    const char *source = path_of_bundled(arena, "scripts/dotnet/" LISTER_NAME ".cs");
    return compile(tools, source, LISTER_NAME, "exe");
}

/* Precompiled code is turned off for these assemblies alone, or start-up would be listed too. */
static TextList settings_for(Arena *arena, TextList assemblies, const char *listing)
{
    const char *names = "";
    for (size_t i = 0; i < assemblies.count; i++) {
        const char *name = assemblies.items[i];
        bool is_file = text_ends_with(name, ".dll") || text_ends_with(name, ".cs");
        names = arena_format(arena, "%s%s;", names, is_file ? path_stem(arena, name) : name);
    }
    TextList settings = {0};
    ARRAY_PUSH(arena, &settings, arena_format(arena, "DOTNET_ReadyToRunExcludeList=%s", names));
    ARRAY_PUSH(arena, &settings, "DOTNET_TieredCompilation=0");
    ARRAY_PUSH(arena, &settings, "DOTNET_JitDisasmOnlyOptimized=1");
    ARRAY_PUSH(arena, &settings, recording_filter(arena));
    ARRAY_PUSH(arena, &settings, arena_format(arena, "DOTNET_JitStdOutFile=%s", listing));
    return settings;
}

bool recording_of_assemblies(Arena *arena, TextList assemblies, const char *folder, Recording *out,
                             const char **notes, Diag *diag)
{
    Toolset tools = {.arena = arena, .folder = folder, .diag = diag};
    const char *lister = find_tools(&tools) ? build_lister(&tools) : NULL;
    if (lister == NULL)
        return false;
    TextList words = {0};
    ARRAY_PUSH(arena, &words, lister);
    for (size_t i = 0; i < assemblies.count; i++) {
        const char *assembly = assemblies.items[i];
        if (text_ends_with(assembly, ".cs")) {
            /* Numbered, since the runtime loads only one assembly of a name. */
            const char *name = arena_format(arena, "%s.%zu", path_stem(arena, assembly), i + 1);
            assembly = compile(&tools, assembly, name, "library");
        }
        if (assembly == NULL)
            return false;
        ARRAY_PUSH(arena, &words, assembly);
    }
    const char *listing = path_within(arena, folder, "listing");
    ProcessResult result;
    if (!run_dotnet(&tools, words, settings_for(arena, assemblies, listing), &result))
        return false;
    *notes = text_trim(result.errors);
    if (result.status != 0) {
        diag_error(diag, NO_POSITION, "%s", **notes != '\0' ? *notes : "the runtime crashed");
        diag_help(diag, "give .dll files or framework assemblies' names; a command goes after --");
        return false;
    }
    *out = (Recording){0};
    if (path_exists(listing))
        ARRAY_PUSH(arena, &out->listings, listing);
    return true;
}
