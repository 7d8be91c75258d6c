#include "interop/llvm/compile.h"

#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "interop/llvm/write/module.h"
#include "interop/llvm/write/splice.h"
#include "interop/llvm/write/write.h"

#define RESUME_FLAGS "-start-after=virtregrewriter", "-verify-machineinstrs"

enum {
    MOST_REJECTIONS = 8, /* of functions, each of which costs a run of llc */
};

typedef struct {
    const LlvmCompile *request;
    Unit unit;
    const char **problems; /* by function: NULL, or why it is left to LLVM */
    const char *mir_path;
    const char *object_path;
} Compiler;

static bool needs_splicing(const Compiler *compiler)
{
    const MirModule *module = &compiler->unit.module;
    for (size_t i = 0; i < module->functions.count; i++) {
        if (compiler->problems[i] != NULL ||
            write_literals(compiler->unit.arena, &module->functions.items[i]).count > 0)
            return true;
    }
    return false;
}

/* Data may hold the addresses of a function's labels. When assembly is spliced, data comes from
 * LLVM's file, so those labels must too. Returns whether there were any. */
static bool leave_labelled_functions(const Compiler *compiler)
{
    bool has_left = false;
    const MirModule *module = &compiler->unit.module;
    for (size_t i = 0; i < module->functions.count; i++) {
        const MirFunction *function = &module->functions.items[i];
        for (size_t j = 0; j < function->blocks.count && compiler->problems[i] == NULL; j++) {
            if (strstr(function->blocks.items[j].header, "ir-block-address-taken") != NULL) {
                compiler->problems[i] = "it takes a label's address, in a file with fallbacks";
                has_left = true;
            }
        }
    }
    return has_left;
}

static bool allocate_functions(Compiler *compiler, Diag *diag)
{
    Unit *unit = &compiler->unit;
    const MirModule *module = &unit->module;
    do {
        if (!write_allocated_module(unit->arena, module, &compiler->request->candidate,
                                    compiler->request->runs_cleanup, compiler->problems,
                                    compiler->mir_path, diag))
            return false;
    } while (needs_splicing(compiler) && leave_labelled_functions(compiler));
    return true;
}

static bool resume(Compiler *compiler, const char *file_type, const char *output, Diag *diag)
{
    const char *cleaned_up[] = {RESUME_FLAGS, file_type, NULL};
    const char *as_allocated[] = {
        RESUME_FLAGS,
        file_type,
        "-disable-copyprop",
        "-disable-postra-machine-sink",
        "-enable-shrink-wrap=false",
        "-disable-branch-fold",
        "-disable-tail-duplicate",
        "-disable-block-placement",
        NULL,
    };
    const char *const *flags = compiler->request->runs_cleanup ? cleaned_up : as_allocated;
    return unit_run_llc(&compiler->unit, flags, compiler->mir_path, output, diag);
}

static bool splice(const Compiler *compiler, const char *plain_path, const char *ours_path,
                   const char *path, Diag *diag)
{
    Arena *arena = compiler->unit.arena;
    size_t count = compiler->unit.module.functions.count;
    bool *is_ours = ARENA_NEW(arena, bool, count);
    for (size_t i = 0; i < count; i++)
        is_ours[i] = compiler->problems[i] == NULL;
    char *plain = text_read_own_file(arena, plain_path, LARGEST_LLVM_FILE, diag);
    char *ours =
        plain != NULL ? text_read_own_file(arena, ours_path, LARGEST_LLVM_FILE, diag) : NULL;
    OutputFile output;
    if (ours == NULL || !output_file_open(&output, arena, path, diag))
        return false;
    if (splice_assembly(arena, plain, ours, is_ours, count, output.stream, diag))
        return output_file_commit(&output, diag);
    output_file_discard(&output);
    return false;
}

static bool wants_assembly(const Compiler *compiler)
{
    return compiler->request->build != NULL && compiler->request->build->wants_assembly;
}

static const char *file_type_of(const Compiler *compiler)
{
    return wants_assembly(compiler) ? "-filetype=asm" : "-filetype=obj";
}

static bool make_object(Compiler *compiler, Diag *diag)
{
    Unit *unit = &compiler->unit;
    if (!needs_splicing(compiler))
        return resume(compiler, file_type_of(compiler), compiler->object_path, diag);

    const char *ours = unit_path(unit, "ours.s");
    const char *plain = unit_path(unit, "plain.s");
    const char *spliced =
        wants_assembly(compiler) ? compiler->object_path : unit_path(unit, "spliced.s");
    return resume(compiler, "-filetype=asm", ours, diag) &&
           (path_exists(plain) ||
            unit_run_llc(unit, (const char *[]){NULL}, unit->ir_path, plain, diag)) &&
           splice(compiler, plain, ours, spliced, diag) &&
           (wants_assembly(compiler) || unit_assemble(unit, spliced, compiler->object_path, diag));
}

/* The index of the function that holds this line of the MIR. */
static size_t function_at_line(const Compiler *compiler, unsigned long line)
{
    Diag unused;
    LineReader reader = {.rest = text_read_own_file(compiler->unit.arena, compiler->mir_path,
                                                    LARGEST_LLVM_FILE, &unused)};
    size_t started = 0;
    for (const char *text; reader.position.line < line && (text = text_next_line(&reader)) != NULL;)
        started += text_equals(text, "---");
    return started - 1;
}

/* The index of the function that llc blames, which may be out of range. Its parser gives a line,
 * and its verifier and a crash give a name. */
static size_t find_culprit(const Compiler *compiler, const char *errors)
{
    Arena *arena = compiler->unit.arena;
    const MirModule *module = &compiler->unit.module;
    const char *place = arena_format(arena, "error: %s:", compiler->mir_path);
    if (strstr(errors, place) != NULL)
        return function_at_line(compiler, strtoul(strstr(errors, place) + strlen(place), NULL, 10));
    for (size_t i = 0; i < module->functions.count; i++) {
        const char *name = module->functions.items[i].name;
        if (strstr(errors, arena_format(arena, "on function '@%s'", name)) != NULL ||
            strstr(errors, arena_format(arena, "- function:    %s\n", name)) != NULL)
            return i;
    }
    return SIZE_MAX;
}

static const char *describe_rejection(const Unit *unit)
{
    const char *error = tool_first_error(unit->arena, unit->latest_run.errors);
    return arena_format(unit->arena, "LLVM could not finish our code: %s",
                        error != NULL ? error : "it gave no reason");
}

static bool leave_all_to_llvm(Compiler *compiler, const char *reason, Diag *diag)
{
    Unit *unit = &compiler->unit;
    for (size_t i = 0; i < unit->module.functions.count; i++) {
        if (compiler->problems[i] == NULL)
            compiler->problems[i] = reason;
    }
    if (unit_run_llc(unit, (const char *[]){file_type_of(compiler), NULL}, unit->ir_path,
                     compiler->object_path, diag))
        return true;
    unit_blame_input(unit, diag);
    return false;
}

/* LLVM alone compiles each function that it rejects, or all of them if it does not say which. */
static bool compile_module(Compiler *compiler, Diag *diag)
{
    Unit *unit = &compiler->unit;
    const MirModule *module = &unit->module;
    compiler->mir_path = unit_path(unit, "allocated.mir");
    compiler->object_path = unit_path(unit, "output");
    compiler->problems = ARENA_NEW(unit->arena, const char *, module->functions.count);
    for (size_t i = 0; i < module->functions.count; i++)
        compiler->problems[i] =
            write_obstacle(unit->arena, module->machine, &module->functions.items[i]);

    for (size_t rejections = 0; allocate_functions(compiler, diag); rejections++) {
        if (make_object(compiler, diag))
            return true;
        if (interrupt_was_caught())
            return false;
        if (unit->latest_run.status == 0)
            return leave_all_to_llvm(compiler, arena_string(unit->arena, diag->message), diag);
        size_t culprit = find_culprit(compiler, unit->latest_run.errors);
        if (culprit >= module->functions.count || compiler->problems[culprit] != NULL ||
            rejections == MOST_REJECTIONS)
            return leave_all_to_llvm(compiler, describe_rejection(unit), diag);
        compiler->problems[culprit] = describe_rejection(unit);
    }
    return false;
}

bool llvm_deliver(Arena *arena, const char *from, const char *to, Diag *diag)
{
    if (to == NULL)
        return true;
    size_t length = 0;
    const char *bytes = text_read_bytes(arena, from, LARGEST_LLVM_FILE, &length, diag);
    OutputFile output;
    if (bytes == NULL || !output_file_open(&output, arena, to, diag))
        return false;
    fwrite(bytes, 1, length, output.stream);
    return output_file_commit(&output, diag);
}

static void summarize(Arena *arena, const Compiler *compiler, LlvmCompiled *result)
{
    const MirModule *module = &compiler->unit.module;
    *result = (LlvmCompiled){0};
    for (size_t i = 0; i < module->functions.count; i++) {
        if (compiler->problems[i] == NULL)
            result->method_count++;
        else
            ARRAY_PUSH(
                arena, &result->fallbacks,
                (SkippedMethod){mir_symbol(&module->functions.items[i]), compiler->problems[i]});
    }
}

bool llvm_compile(Arena *arena, const LlvmCompile *request, LlvmCompiled *result, Diag *diag)
{
    if (input_kind_of(request->input) == INPUT_MIR) {
        diag_error(diag, IN_FILE(request->input), "MIR lacks what is needed to finish it safely");
        diag_help(diag, "compile the C, C++ or LLVM IR that it was made from");
        return false;
    }
    Tools tools = {0};
    Compiler compiler = {
        .request = request,
        .unit = {.arena = arena,
                 .machine = machine_load(arena, request->target, diag),
                 .tools = &tools,
                 .input = {.path = request->input,
                           .kind = request->build != NULL ? INPUT_LLVM_BITCODE
                                                          : input_kind_of(request->input),
                           .clang_flags = request->clang_flags},
                 .build = request->build},
    };
    bool is_done = compiler.unit.machine != NULL && unit_open(&compiler.unit, diag) &&
                   compile_module(&compiler, diag) &&
                   llvm_deliver(arena, compiler.mir_path, request->mir_path, diag) &&
                   llvm_deliver(arena, unit_path(&compiler.unit, UNIT_MIR_NAME),
                                request->unallocated_path, diag) &&
                   llvm_deliver(arena, compiler.object_path, request->object_path, diag);
    if (is_done)
        summarize(arena, &compiler, result);
    unit_close(&compiler.unit);
    return is_done;
}
