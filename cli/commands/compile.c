/* compile.c: `lsratune compile`. */
#include "interop/llvm/compile.h"
#include "base/files.h"
#include "base/inputs.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "cli/candidates.h"
#include "cli/command.h"
#include "cli/skipped.h"

static const Flag flags[] = {
    {"--target", "T", "the target to compile for, such as linux-x64", false},
    {"-o", "FILE.o", "the object file to write", false},
    FLAG_ORDERING,
    FLAG_POLICY,
    FLAG_OPTION,
    {"--as-allocated", NULL, "turn off LLVM's later passes, which clean up any allocation", false},
    {"--mir", "FILE", "also write the allocated MIR that LLVM is handed", false},
    FLAG_JSON,
};

static bool read_request(const Invocation *invocation, LlvmCompile *request)
{
    const Arguments *arguments = invocation->arguments;
    Diag *diag = invocation->diag;
    *request = (LlvmCompile){
        .input = arguments->operands.items[0],
        .clang_flags = arguments->rest,
        .runs_cleanup = !arguments_has(arguments, "--as-allocated"),
        .object_path = arguments_require(arguments, "-o", diag),
        .mir_path = arguments_text(arguments, "--mir", NULL),
    };
    const char *target = arguments_require(arguments, "--target", diag);
    if (request->object_path == NULL || target == NULL)
        return false;
    inputs_note(request->input);
    request->target = target_load(invocation->arena, target, NO_POSITION, diag);
    return request->target != NULL &&
           candidate_from_flags(arguments, &request->candidate, NULL, diag) &&
           output_check(request->object_path, diag) &&
           outputs_check_distinct(invocation->arena, request->object_path, request->mir_path,
                                  diag) &&
           (request->mir_path == NULL || output_check(request->mir_path, diag));
}

static CommandResult run_compile(const Invocation *invocation)
{
    LlvmCompile request;
    LlvmCompiled result;
    interrupt_catch(); /* so that temporary files are removed */
    if (!read_request(invocation, &request) ||
        !llvm_compile(invocation->arena, &request, &result, invocation->diag))
        return COMMAND_FAILED;

    if (arguments_has(invocation->arguments, "--json")) {
        print_json(json_pack("{sI sI so}", "methods", (json_int_t)result.method_count, "fallbacks",
                             (json_int_t)result.fallbacks.count, "fallback_methods",
                             skipped_to_json(result.fallbacks.items, result.fallbacks.count)));
    } else {
        printf("%s: %zu methods allocated, %zu left to LLVM\n", request.object_path,
               result.method_count, result.fallbacks.count);
        skipped_print(result.fallbacks.items, result.fallbacks.count);
    }
    return COMMAND_DONE;
}

const Command compile_command = {
    .name = "compile",
    .operands = "FILE.c",
    .summary = "Make an object file whose registers our allocator chose",
    .example = "lsratune compile main.c --target linux-x64 --ordering HGIDJNLCPOBKAEFMQ -o main.o",
    .least_operands = 1,
    .most_operands = 1,
    .rest = "CFLAGS",
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run_compile,
};
