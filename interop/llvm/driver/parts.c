#include "interop/llvm/driver/parts.h"

#include <sys/stat.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"

enum {
    PART_BYTES = 400000, /* of bitcode */
    MOST_PARTS = 32,
};

typedef struct {
    Arena *arena;
    const LlvmCompile *request;
    const char *stem; /* of each part's path, which ends in its number */
    size_t count;
    Tools tools;
    ProcessResult latest_run;
} Parts;

static bool run(Parts *parts, Tool tool, TextList words, const char *const *more, Diag *diag)
{
    for (; *more != NULL; more++)
        ARRAY_PUSH(parts->arena, &words, *more);
    return tool_run(parts->arena, &parts->tools, tool, &words, &parts->latest_run, diag);
}

static TextList paths_of(const Parts *parts, const char *suffix)
{
    TextList paths = {0};
    for (size_t i = 0; i < parts->count; i++)
        ARRAY_PUSH(parts->arena, &paths,
                   arena_format(parts->arena, "%s%zu%s", parts->stem, i, suffix));
    return paths;
}

static bool list_globals(Parts *parts, TextList files, KeyTable *names, Diag *diag)
{
    if (!run(parts, TOOL_NM, files,
             (const char *[]){"--extern-only", "--defined-only", "--just-symbol-name", NULL}, diag))
        return false;
    LineReader reader = {.rest = parts->latest_run.output};
    for (const char *line; (line = text_next_line(&reader)) != NULL;)
        key_table_add_string(names, line);
    return true;
}

/* Splitting makes static functions and data global, so that the parts can see each other's. */
static bool list_exposed(Parts *parts, const char *path, Diag *diag)
{
    KeyTable names = {.arena = parts->arena};
    TextList whole = {0};
    ARRAY_PUSH(parts->arena, &whole, parts->request->input);
    if (!list_globals(parts, whole, &names, diag))
        return false;
    size_t global_count = names.keys.count;
    OutputFile output;
    if (!list_globals(parts, paths_of(parts, ""), &names, diag) ||
        !output_file_open(&output, parts->arena, path, diag))
        return false;
    for (size_t i = global_count; i < names.keys.count; i++)
        fprintf(output.stream, "%s\n", names.keys.items[i].bytes);
    return output_file_commit(&output, diag);
}

static bool join(Parts *parts, Diag *diag)
{
    Arena *arena = parts->arena;
    const LlvmCompile *request = parts->request;
    const char *joined = arena_format(arena, "%s.o", parts->stem);
    const char *exposed = arena_format(arena, "%s.exposed", parts->stem);
    TextList words = paths_of(parts, ".o");
    text_list_add(arena, &words, request->clang_flags.items, request->clang_flags.count);
    return run(parts, TOOL_CLANG, words, (const char *[]){"-r", "-nostdlib", "-o", joined, NULL},
               diag) &&
           list_exposed(parts, exposed, diag) &&
           run(parts, TOOL_OBJCOPY, (TextList){0},
               (const char *[]){"--localize-symbols", exposed, joined, NULL}, diag) &&
           llvm_deliver(arena, joined, request->object_path, diag);
}

static bool compile_part(Arena *arena, LlvmCompile part, LlvmCompiled *result, Diag *diag)
{
    Arena scratch = {0};
    LlvmCompiled compiled = {0};
    bool is_done = llvm_compile(&scratch, &part, &compiled, diag);
    result->method_count += compiled.method_count;
    for (size_t i = 0; i < compiled.fallbacks.count; i++) {
        const SkippedMethod *fallback = &compiled.fallbacks.items[i];
        ARRAY_PUSH(arena, &result->fallbacks,
                   (SkippedMethod){arena_string(arena, fallback->name),
                                   arena_string(arena, fallback->reason)});
    }
    arena_free(&scratch);
    return is_done;
}

static bool split_and_compile(Parts *parts, LlvmCompiled *result, PartInputs *unallocated,
                              Diag *diag)
{
    Arena *arena = parts->arena;
    const char *count = arena_format(arena, "-j=%zu", parts->count);
    if (!run(parts, TOOL_SPLIT, (TextList){0},
             (const char *[]){count, "-o", parts->stem, parts->request->input, NULL}, diag))
        return false;
    for (size_t i = 0; i < parts->count; i++) {
        LlvmCompile part = *parts->request;
        const char *path = arena_format(arena, "%s%zu", parts->stem, i);
        part.input = path;
        part.object_path = arena_format(arena, "%s.o", path);
        if (part.unallocated_path != NULL) {
            part.unallocated_path = arena_format(arena, "%s.%zu", part.unallocated_path, i);
            ARRAY_PUSH(arena, unallocated,
                       (Input){.path = part.unallocated_path, .kind = INPUT_MIR});
        }
        if (!compile_part(arena, part, result, diag))
            return false;
    }
    return parts->request->object_path == NULL || join(parts, diag);
}

static size_t count_parts(const LlvmCompile *request)
{
    struct stat status;
    if (request->build->wants_assembly || stat(request->input, &status) != 0)
        return 1;
    size_t count = (size_t)status.st_size / PART_BYTES;
    return count < MOST_PARTS ? count : MOST_PARTS;
}

/* Without a linker that can join the parts, as for Windows, the module is compiled whole. */
bool compile_in_parts(Arena *arena, const LlvmCompile *request, const char *folder,
                      LlvmCompiled *result, PartInputs *unallocated, Diag *diag)
{
    Parts parts = {arena, request, path_within(arena, folder, "part"),
                   .count = count_parts(request)};
    *result = (LlvmCompiled){0};
    if (parts.count > 1 && split_and_compile(&parts, result, unallocated, diag))
        return true;
    unallocated->count = 0;
    if (request->unallocated_path != NULL)
        ARRAY_PUSH(arena, unallocated,
                   (Input){.path = request->unallocated_path, .kind = INPUT_MIR});
    return !interrupt_was_caught() && llvm_compile(arena, request, result, diag);
}
