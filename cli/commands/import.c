/* import.c: `lsratune import`. */
#include "interop/llvm/import.h"

#include <string.h>

#include "base/files.h"
#include "base/memory.h"
#include "cli/command.h"
#include "cli/outputs.h"
#include "cli/skipped.h"
#include "tune/compare.h"

static const Flag flags[] = {
    {"--target", "T", "the target, such as linux-x64; a .NET listing names its own", false},
    {"-o", "OUT.lir", "the corpus to write", false},
    FLAG_JOBS,
    FLAG_JSON,
};

static bool import_inputs(const Invocation *invocation, Corpus *corpus)
{
    const Arguments *arguments = invocation->arguments;
    Diag *diag = invocation->diag;
    Words for_llvm = {0};
    for (size_t i = 0; i < arguments->operands.count; i++) {
        const char *input = arguments->operands.items[i];
        if (!compare_is_listing(input))
            ARRAY_PUSH(invocation->arena, &for_llvm, input);
        else if (!compare_import_listing(invocation->arena, input, corpus, diag))
            return false;
    }
    LlvmImport request = {
        .inputs = for_llvm.items,
        .input_count = for_llvm.count,
        .clang_flags = arguments->rest.items,
        .clang_flag_count = arguments->rest.count,
        .progress = invocation->progress,
    };
    if (!arguments_jobs(arguments, &request.jobs, diag))
        return false;
    return for_llvm.count == 0 || (arguments_require(arguments, "--target", diag) != NULL &&
                                   llvm_import(invocation->arena, &request, corpus, diag));
}

static bool check_not_empty(const Corpus *corpus, const char *first_input, Diag *diag)
{
    if (corpus->methods.count > 0)
        return true;
    if (corpus->skipped.count > 0) {
        diag_error(diag, IN_FILE(first_input), "all %zu methods were skipped; the first, %s: %s",
                   corpus->skipped.count, corpus->skipped.items[0].name,
                   corpus->skipped.items[0].reason);
        if (strstr(corpus->skipped.items[0].reason, "not optimised") != NULL)
            diag_help(diag, "make the listing with DOTNET_TieredCompilation=0");
        else
            diag_help(diag, "docs/import.md lists what cannot be represented");
    } else {
        diag_error(diag, IN_FILE(first_input), "there are no functions to import");
        diag_help(diag, "give a file that defines some; unused static functions are dropped");
    }
    return false;
}

static void print_summary_json(const Corpus *corpus)
{
    json_t *skipped = skipped_to_json(corpus->skipped.items, corpus->skipped.count);
    print_json(json_pack("{ss sI sI sI so}", "target", corpus->target->name, "methods",
                         (json_int_t)corpus->methods.count, "instructions",
                         (json_int_t)corpus_instruction_count(corpus), "skipped",
                         (json_int_t)corpus->skipped.count, "skipped_methods", skipped));
}

static void print_summary(const Corpus *corpus, const char *path)
{
    printf("%s: %zu methods, %zu instructions, %zu skipped\n", path, corpus->methods.count,
           corpus_instruction_count(corpus), corpus->skipped.count);
    skipped_print(corpus->skipped.items, corpus->skipped.count);
}

static CommandResult run_import(const Invocation *invocation)
{
    const Arguments *arguments = invocation->arguments;
    Diag *diag = invocation->diag;
    const char *path = arguments_require(arguments, "-o", diag);
    if (path == NULL || !check_output_spares_inputs(arguments, path, diag))
        return COMMAND_FAILED;

    Corpus corpus = {0};
    const char *target = arguments_text(arguments, "--target", NULL);
    if (target != NULL) {
        corpus.target = target_load(invocation->arena, target, NO_POSITION, diag);
        if (corpus.target == NULL)
            return COMMAND_FAILED;
    }
    OutputFile output;
    if (!import_inputs(invocation, &corpus) ||
        !check_not_empty(&corpus, arguments->operands.items[0], diag) ||
        !output_file_open(&output, invocation->arena, path, diag))
        return COMMAND_FAILED;
    corpus_write(&corpus, output.stream);
    if (!output_file_commit(&output, diag))
        return COMMAND_FAILED;

    if (arguments_has(arguments, "--json"))
        print_summary_json(&corpus);
    else
        print_summary(&corpus, path);
    return COMMAND_DONE;
}

const Command import_command = {
    .name = "import",
    .operands = "INPUT...",
    .summary = "Make a corpus from C, C++, LLVM IR, MIR or .NET listings",
    .example = "lsratune import src/*.c --target linux-x64 -o mine.lir -- -Iinclude",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .takes_rest = true,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run_import,
};
