#include "tune/import.h"

#include <string.h>

#include "base/text.h"
#include "fitness/perfscore.h"
#include "interop/dotnet/listing.h"

#define TO_OPTIMISE "build with -c Release, and run for longer or with DOTNET_TieredCompilation=0"

static double price(const Method *method, const Allocation *allocation)
{
    return perfscore_of(method, allocation).total;
}

bool import_listing(Arena *arena, const char *path, Corpus *corpus, Diag *diag)
{
    const char *name = text_equals(path, "-") ? "standard input" : basename(path);
    ARRAY_PUSH(arena, &corpus->origins, arena_format(arena, "%s, a RyuJIT listing", name));
    return dotnet_listing_import(arena, path, price, corpus, diag);
}

static void refuse_all_skipped(const Corpus *corpus, SourcePosition position, Diag *diag)
{
    const SkippedMethod *first = &corpus->skipped.items[0];
    diag_error(diag, position, "all %zu methods were skipped; the first, %s: %s",
               corpus->skipped.count, first->name, first->reason);
    if (strstr(first->reason, "not optimised") != NULL)
        diag_help(diag, TO_OPTIMISE);
    else
        diag_help(diag, "docs/importing.md lists what cannot be represented");
}

bool import_run(Arena *arena, TextList listings, const char *origin, Corpus *corpus, Diag *diag)
{
    ARRAY_PUSH(arena, &corpus->origins, origin);
    if (!dotnet_run_import(arena, listings, price, corpus, diag))
        return false;
    if (corpus->methods.count > 0)
        return true;
    if (corpus->skipped.count > 0) {
        refuse_all_skipped(corpus, NO_POSITION, diag);
        return false;
    }
    diag_error(diag, NO_POSITION, "no .NET runtime of version 8 or later listed optimised code");
    diag_help(diag, TO_OPTIMISE "; DOTNET_JitDisasm, if set, must match some method");
    return false;
}

/* A file found in a folder may be plain assembly, and then must leave the corpus as it was. */
static bool try_listing(Project *project, const Input *input, Corpus *corpus,
                        ImportSummary *summary, Diag *diag)
{
    Arena *arena = project->arena;
    Corpus larger = *corpus;
    if (import_listing(arena, input->path, &larger, diag)) {
        *corpus = larger;
        summary->file_count++;
        return true;
    }
    if (!input->is_optional || diag->kind != DIAG_BAD_INPUT)
        return false;
    SkippedMethod file = {input->path, arena_string(arena, diag->message)};
    ARRAY_PUSH(arena, &project->left_out, file);
    return true;
}

static bool import_through_llvm(Project *project, const LlvmImport *request, Corpus *corpus,
                                ImportSummary *summary, Diag *diag)
{
    if (corpus->target == NULL) {
        diag_error(diag, IN_FILE(request->inputs[0].path),
                   "there is no target to compile this for");
        diag_help(diag, "add one, such as: --target linux-x64");
        return false;
    }
    LlvmImported *result = &summary->llvm;
    if (!llvm_import(project->arena, request, corpus, result, diag))
        return false;
    for (size_t i = 0; i < result->failed_files.count; i++)
        ARRAY_PUSH(project->arena, &project->left_out, result->failed_files.items[i]);
    summary->file_count += request->input_count - result->failed_files.count;
    return true;
}

static bool runs_clang(const Project *project)
{
    for (size_t i = 0; i < project->inputs.count; i++) {
        if (input_is_source(project->inputs.items[i].kind))
            return true;
    }
    return false;
}

static void refuse_empty(const Project *project, const Corpus *corpus, Diag *diag)
{
    SourcePosition position =
        IN_FILE(project->inputs.count == 1 ? project->inputs.items[0].path : NULL);
    if (corpus->skipped.count > 0) {
        refuse_all_skipped(corpus, position, diag);
    } else if (project->left_out.count > 0) {
        const SkippedMethod *last = &project->left_out.items[project->left_out.count - 1];
        diag_error(diag, NO_POSITION, "nothing was imported. Files left out: %zu, such as %s: %s",
                   project->left_out.count, last->name, last->reason);
        diag_help(diag, "--strict shows a compiler's error in full; flags for clang go after --");
    } else {
        diag_error(diag, position, "there are no functions to import");
        diag_help(diag, "give files that define some; unused static functions are dropped");
    }
}

bool import_project(Project *project, const ImportOptions *options, Corpus *corpus,
                    ImportSummary *summary, Diag *diag)
{
    Arena *arena = project->arena;
    *summary = (ImportSummary){0};
    if (options->is_strict && project->first_failure.name != NULL) {
        diag_error(diag, IN_FILE(project->first_failure.name), "%s", project->first_failure.reason);
        diag_help(diag, "mend that, or leave out --strict to import the other files");
        return false;
    }
    if (options->clang_flags.count > 0 && !runs_clang(project))
        progress_note(project->progress,
                      "no input is C or C++, so the flags after -- are not used");
    ARRAY(Input) for_llvm = {0};
    for (size_t i = 0; i < project->inputs.count; i++) {
        Input input = project->inputs.items[i];
        input.is_optional &= !options->is_strict;
        if (input.kind == INPUT_LISTING) {
            if (!try_listing(project, &input, corpus, summary, diag))
                return false;
            continue;
        }
        TextList flags = {0};
        text_list_add(arena, &flags, input.clang_flags.items, input.clang_flags.count);
        text_list_add(arena, &flags, options->clang_flags.items, options->clang_flags.count);
        input.clang_flags = flags;
        ARRAY_PUSH(arena, &for_llvm, input);
    }
    LlvmImport request = {for_llvm.items, for_llvm.count, options->jobs, project->progress};
    if (for_llvm.count > 0 && !import_through_llvm(project, &request, corpus, summary, diag))
        return false;
    if (corpus->methods.count == 0)
        refuse_empty(project, corpus, diag);
    return corpus->methods.count > 0;
}
