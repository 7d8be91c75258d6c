#include "interop/llvm/import.h"

#include <stdatomic.h>
#include <string.h>

#include "base/interrupt.h"
#include "base/parallel.h"
#include "base/text.h"
#include "interop/llvm/lower/lower.h"
#include "interop/llvm/source_name.h"
#include "interop/llvm/unit.h"

#define STAGE "importing"

typedef struct {
    Method method;       /* only its name, if there is a problem */
    const char *problem; /* NULL, or why it is skipped */
    bool is_mergeable;
} Function;

/* What one input gave. Its MIR, which is many times larger, is gone by then. */
typedef struct {
    Arena arena;
    ARRAY(Function) functions;
    const char *problem; /* NULL, or why an optional input is left out */
    const Diag *failure; /* NULL, or why the whole import fails */
} Imported;

typedef struct {
    const LlvmImport *request;
    const Machine *machine;
    Tools tools;
    Imported *results;
    atomic_size_t done;
    atomic_size_t last_wanted; /* no input after one that has failed need be tried */
} Importer;

/* Joins what the inputs gave, in their order. */
typedef struct {
    Arena *arena;
    Corpus *corpus;
    LlvmImported *result;
    KeyTable opcodes;
    KeyTable mergeable_names;
    KeyTable names;
    ARRAY(size_t) last_numbers; /* by name: the latest that a namesake gained, or 1 */
} Merger;

#define COPY_ITEMS(arena, array)                                                         \
    do {                                                                                 \
        (array)->items =                                                                 \
            arena_copy((arena), (array)->items, (array)->count, sizeof *(array)->items); \
        (array)->capacity = (array)->count;                                              \
    } while (0)

/* A copy that depends on nothing outside the arena of `opcodes`. */
static Method copy_method(KeyTable *opcodes, Method method)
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
    return method;
}

static bool import_module(const Unit *unit, Imported *result, Diag *diag)
{
    const MirModule *module = &unit->module;
    const char **source_names = ARENA_NEW(unit->arena, const char *, module->functions.count);
    for (size_t i = 0; i < module->functions.count; i++)
        source_names[i] = module->functions.items[i].name;
    if (!source_names_find(unit->arena, unit->tools, source_names, module->functions.count, diag))
        return false;

    KeyTable opcodes = {.arena = &result->arena};
    Arena scratch = {0};
    for (size_t i = 0; i < module->functions.count; i++) {
        const MirFunction *source = &module->functions.items[i];
        Function function = {.is_mergeable = source->is_mergeable};
        Lowering lowering;
        const char *problem = lower_function(&scratch, module->machine, source, &lowering);
        if (problem == NULL) {
            lowering.method.source_name = source_names[i];
            lowering.method.position = IN_FILE(unit->input.path);
            function.method = copy_method(&opcodes, lowering.method);
        } else {
            function.method.name = arena_string(&result->arena, mir_symbol(source));
            function.problem = arena_string(&result->arena, problem);
        }
        ARRAY_PUSH(&result->arena, &result->functions, function);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return true;
}

/* The line with a tool's first error, or else the first line of the message. */
static const char *in_one_line(Arena *arena, const Unit *unit, const Diag *diag)
{
    const ProcessResult *run = &unit->latest_run;
    const char *error = run->status != 0 ? tool_first_error(unit->arena, run->errors) : NULL;
    if (error != NULL && unit->input.dropped_flags.count > 0)
        return arena_format(arena, "%s (dropped from its build:%s)", error,
                            unit_dropped_flags(unit));
    if (error != NULL && strchr(diag->message, '\n') != NULL)
        return arena_string(arena, error);
    return arena_substring(arena, diag->message, strcspn(diag->message, "\n"));
}

static void import_input(void *context, size_t index, size_t worker)
{
    (void)worker;
    Importer *importer = context;
    const LlvmImport *request = importer->request;
    if (index > importer->last_wanted)
        return;
    Arena arena = {0};
    Diag diag = {0};
    Unit unit = {&arena, importer->machine, &importer->tools, .input = request->inputs[index]};
    Imported *result = &importer->results[index];
    if (!interrupt_check(&diag) || !unit_open(&unit, &diag) ||
        !import_module(&unit, result, &diag)) {
        /* A tool that crashes on one file will do for the rest. One that is missing will not. */
        bool is_of_this_file = diag.kind == DIAG_BAD_INPUT || unit.latest_run.status != 0;
        if (unit.input.is_optional && is_of_this_file) {
            result->problem = in_one_line(&result->arena, &unit, &diag);
        } else {
            result->failure = arena_copy(&result->arena, &diag, 1, sizeof diag);
            importer->last_wanted = index;
        }
    }
    unit_close(&unit);
    arena_free(&arena);
    progress_step(request->progress, STAGE, ++importer->done, request->input_count,
                  unit.input.path);
}

/* Returns whether the name was free. */
static bool take_name(Merger *merger, const char *name)
{
    if (key_table_add_string(&merger->names, name) < merger->last_numbers.count)
        return false;
    ARRAY_PUSH(merger->arena, &merger->last_numbers, 1);
    return true;
}

static void make_name_unique(Merger *merger, Method *method, const char *path)
{
    const char *name = method->name;
    if (take_name(merger, name))
        return;
    size_t index = key_table_find_string(&merger->names, name);
    do {
        size_t number = ++merger->last_numbers.items[index];
        method->name = arena_format(merger->arena, "%s.%zu", name, number);
    } while (!take_name(merger, method->name));
    ARRAY_PUSH(merger->arena, &merger->result->renamed, (RenamedMethod){method->name, path});
}

static void merge_function(Merger *merger, const Function *function, const char *path)
{
    Arena *arena = merger->arena;
    const char *name = function->method.name;
    size_t known_count = merger->mergeable_names.keys.count;
    if (function->is_mergeable &&
        key_table_add_string(&merger->mergeable_names, name) < known_count) {
        merger->result->merged_count++;
    } else if (function->problem != NULL) {
        SkippedMethod skipped = {arena_string(arena, name), arena_string(arena, function->problem)};
        ARRAY_PUSH(arena, &merger->corpus->skipped, skipped);
    } else {
        Method method = copy_method(&merger->opcodes, function->method);
        make_name_unique(merger, &method, path);
        ARRAY_PUSH(arena, &merger->corpus->methods, method);
    }
}

static void merge_input(Merger *merger, const Imported *imported, const char *path)
{
    Arena *arena = merger->arena;
    if (imported->problem != NULL) {
        SkippedMethod file = {path, arena_string(arena, imported->problem)};
        ARRAY_PUSH(arena, &merger->result->failed_files, file);
        return;
    }
    const char *slash = strrchr(path, '/');
    ARRAY_PUSH(arena, &merger->corpus->origins,
               arena_format(arena, "%s, through LLVM", slash != NULL ? slash + 1 : path));
    for (size_t i = 0; i < imported->functions.count; i++)
        merge_function(merger, &imported->functions.items[i], path);
}

bool llvm_import(Arena *arena, const LlvmImport *request, Corpus *corpus, LlvmImported *result,
                 Diag *diag)
{
    Importer importer = {
        .request = request,
        .machine = machine_load(arena, corpus->target, diag),
        .results = ARENA_NEW(arena, Imported, request->input_count),
        .last_wanted = SIZE_MAX,
    };
    if (importer.machine == NULL)
        return false;
    progress_step(request->progress, STAGE, 0, request->input_count, NULL);
    parallel_for(request->input_count, request->jobs, import_input, &importer);

    *result = (LlvmImported){0};
    Merger merger = {arena,
                     corpus,
                     result,
                     .opcodes.arena = arena,
                     .mergeable_names.arena = arena,
                     .names.arena = arena};
    for (size_t i = 0; i < corpus->methods.count; i++)
        take_name(&merger, corpus->methods.items[i].name);
    bool is_whole = true;
    for (size_t i = 0; i < request->input_count; i++) {
        Imported *imported = &importer.results[i];
        if (is_whole && imported->failure != NULL) {
            *diag = *imported->failure;
            is_whole = false;
        }
        if (is_whole)
            merge_input(&merger, imported, request->inputs[i].path);
        arena_free(&imported->arena);
    }
    return is_whole;
}
