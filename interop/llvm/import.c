#include "interop/llvm/import.h"

#include <stdatomic.h>
#include <string.h>

#include "base/parallel.h"
#include "interop/llvm/lower/lower.h"
#include "interop/llvm/source_name.h"
#include "interop/llvm/toolchain.h"

/* What one input gave. Its MIR, which is many times larger, is gone by then. */
typedef struct {
    Arena arena;
    Corpus corpus;
    Diag diag;
} Imported;

typedef struct {
    const LlvmImport *request;
    const Machine *machine;
    Imported *results;
    atomic_size_t done;
    atomic_size_t first_failed;
} Importer;

#define COPY_ITEMS(arena, array)                                                         \
    do {                                                                                 \
        (array)->items =                                                                 \
            arena_copy((arena), (array)->items, (array)->count, sizeof *(array)->items); \
        (array)->capacity = (array)->count;                                              \
    } while (0)

/* Adds a copy that depends on nothing outside the arena of `opcodes`. */
static void add_method(KeyTable *opcodes, Method method, Corpus *corpus)
{
    Arena *arena = opcodes->arena;
    method.name = arena_string(arena, method.name);
    method.source_name = arena_string(arena, method.source_name);
    COPY_ITEMS(arena, &method.values);
    COPY_ITEMS(arena, &method.blocks);
    COPY_ITEMS(arena, &method.edges);
    COPY_ITEMS(arena, &method.instructions);
    COPY_ITEMS(arena, &method.operands);
    for (size_t i = 0; i < method.instructions.count; i++) {
        Instruction *instruction = &method.instructions.items[i];
        size_t index = key_table_add_string(opcodes, instruction->opcode);
        instruction->opcode = opcodes->keys.items[index].bytes;
    }
    ARRAY_PUSH(arena, &corpus->methods, method);
}

static void add_skipped(Arena *arena, const char *name, const char *reason, Corpus *corpus)
{
    SkippedMethod skipped = {arena_string(arena, name), arena_string(arena, reason)};
    ARRAY_PUSH(arena, &corpus->skipped, skipped);
}

static bool import_module(const Unit *unit, Imported *result)
{
    const MirModule *module = &unit->module;
    const char **source_names = ARENA_NEW(unit->arena, const char *, module->functions.count);
    for (size_t i = 0; i < module->functions.count; i++)
        source_names[i] = module->functions.items[i].name;
    if (!source_names_find(unit->arena, source_names, module->functions.count, &result->diag))
        return false;

    KeyTable opcodes = {.arena = &result->arena};
    Arena scratch = {0};
    for (size_t i = 0; i < module->functions.count; i++) {
        const MirFunction *function = &module->functions.items[i];
        Lowering lowering;
        const char *problem = lower_function(&scratch, unit->machine, function, &lowering);
        if (problem == NULL) {
            lowering.method.source_name = source_names[i];
            lowering.method.position = IN_FILE(unit->input);
            add_method(&opcodes, lowering.method, &result->corpus);
        } else {
            add_skipped(&result->arena, mir_symbol(function), problem, &result->corpus);
        }
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return true;
}

static void import_input(void *context, size_t index, size_t worker)
{
    (void)worker;
    Importer *importer = context;
    const LlvmImport *request = importer->request;
    if (index > importer->first_failed)
        return;
    Arena arena = {0};
    Unit unit = {
        .arena = &arena,
        .machine = importer->machine,
        .input = request->inputs[index],
        .clang_flags = request->clang_flags,
        .clang_flag_count = request->clang_flag_count,
    };
    Imported *result = &importer->results[index];
    if (!unit_open(&unit, &result->diag) || !import_module(&unit, result))
        importer->first_failed = index;
    unit_close(&unit);
    arena_free(&arena);
    progress_step(request->progress, "importing", ++importer->done, request->input_count,
                  request->inputs[index]);
}

static const char *unique_name(Arena *arena, KeyTable *taken, const char *name)
{
    const char *unique = name;
    for (size_t number = 2; key_table_find_string(taken, unique) != KEY_ABSENT; number++)
        unique = arena_format(arena, "%s.%zu", name, number);
    key_table_add_string(taken, unique);
    return unique;
}

static void merge(Arena *arena, const Importer *importer, Corpus *corpus)
{
    KeyTable opcodes = {.arena = arena};
    KeyTable taken = {.arena = arena};
    for (size_t i = 0; i < corpus->methods.count; i++)
        key_table_add_string(&taken, corpus->methods.items[i].name);
    for (size_t i = 0; i < importer->request->input_count; i++) {
        const Corpus *part = &importer->results[i].corpus;
        const char *input = importer->request->inputs[i];
        const char *slash = strrchr(input, '/');
        ARRAY_PUSH(arena, &corpus->origins,
                   arena_format(arena, "%s, through LLVM", slash != NULL ? slash + 1 : input));
        for (size_t j = 0; j < part->methods.count; j++) {
            Method method = part->methods.items[j];
            method.name = unique_name(arena, &taken, method.name);
            add_method(&opcodes, method, corpus);
        }
        for (size_t j = 0; j < part->skipped.count; j++)
            add_skipped(arena, part->skipped.items[j].name, part->skipped.items[j].reason, corpus);
    }
}

bool llvm_import(Arena *arena, const LlvmImport *request, Corpus *corpus, Diag *diag)
{
    Importer importer = {
        .request = request,
        .machine = machine_load(arena, corpus->target, diag),
        .results = ARENA_NEW(arena, Imported, request->input_count),
        .first_failed = SIZE_MAX,
    };
    if (importer.machine == NULL)
        return false;
    parallel_for(request->input_count, request->jobs, import_input, &importer);

    bool has_succeeded = importer.first_failed == SIZE_MAX;
    if (has_succeeded)
        merge(arena, &importer, corpus);
    for (size_t i = request->input_count; i-- > 0;) {
        if (importer.results[i].diag.kind != DIAG_NONE)
            *diag = importer.results[i].diag;
        arena_free(&importer.results[i].arena);
    }
    return has_succeeded;
}
