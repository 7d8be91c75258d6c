/* import.c: `lsratune import`. */
#include "tune/import.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "cli/command.h"
#include "cli/corpora.h"
#include "cli/skipped.h"

enum {
    MOST_FLAGS_SHOWN = 12,
};

static const Flag flags[] = {
    {"--target", "T", "the target, such as linux-x64; a .NET listing names its own", false},
    {"-o", "OUT.lir", "the corpus to write", false},
    {"--strict", NULL, "stop at a project's first file that fails, and write nothing", false},
    FLAG_JOBS,
    FLAG_JSON,
};

static void print_summary_json(const Corpus *corpus, const Project *project,
                               const ImportSummary *summary)
{
    json_t *renamed = json_array();
    for (size_t i = 0; i < summary->llvm.renamed.count; i++) {
        const RenamedMethod *method = &summary->llvm.renamed.items[i];
        json_array_append_new(renamed, json_pack("{so so}", "name", json_text(method->name), "file",
                                                 json_text(method->path)));
    }
    json_t *dropped = json_array();
    for (size_t i = 0; i < project->dropped_flags.keys.count; i++)
        json_array_append_new(dropped, json_text(project->dropped_flags.keys.items[i].bytes));

    json_t *methods = corpus_summary_json(corpus);
    json_object_update_new(methods, json_pack("{so sI}", "renamed_methods", renamed, "merged",
                                              (json_int_t)summary->llvm.merged_count));
    json_t *files =
        json_pack("{sI so sI so}", "files", (json_int_t)summary->file_count, "skipped_files",
                  skipped_to_json(project->left_out.items, project->left_out.count),
                  "repeated_files", (json_int_t)project->repeat_count, "dropped_flags", dropped);
    json_object_update_new(methods, files);
    print_json(methods);
}

static void print_dropped_flags(const KeyTable *dropped)
{
    if (dropped->keys.count == 0)
        return;
    printf("Flags of the build that were not used:");
    for (size_t i = 0; i < dropped->keys.count && i < MOST_FLAGS_SHOWN; i++)
        printf(" %s", dropped->keys.items[i].bytes);
    if (dropped->keys.count > MOST_FLAGS_SHOWN)
        printf(" and %zu more", dropped->keys.count - MOST_FLAGS_SHOWN);
    putchar('\n');
}

static void print_summary(const Corpus *corpus, const Project *project,
                          const ImportSummary *summary, const char *path)
{
    print_corpus_summary(corpus, path);
    if (project->left_out.count > 0 || project->inputs.items[0].is_optional)
        printf("Files: %zu imported, %zu left out\n", summary->file_count, project->left_out.count);
    skipped_print(project->left_out.items, project->left_out.count);
    if (summary->llvm.failed_files.count > 0)
        printf("  --strict stops at the first that fails, and shows its errors in full\n");
    if (project->repeat_count > 0)
        printf("Repeats of a file, passed over: %zu\n", project->repeat_count);
    if (summary->llvm.merged_count > 0)
        printf("Repeats of an inline function or template, passed over: %zu\n",
               summary->llvm.merged_count);
    print_dropped_flags(&project->dropped_flags);
}

static bool gather_project(const Arguments *arguments, const char *output, Project *project,
                           Diag *diag)
{
    for (size_t i = 0; i < arguments->operands.count; i++) {
        if (!project_add(project, arguments->operands.items[i], diag))
            return false;
    }
    return output_check(output, diag);
}

static bool read_options(const Invocation *invocation, ImportOptions *options, Corpus *corpus)
{
    const Arguments *arguments = invocation->arguments;
    *options = (ImportOptions){
        .clang_flags = arguments->rest,
        .is_strict = arguments_has(arguments, "--strict"),
    };
    const char *target = arguments_text(arguments, "--target", NULL);
    if (target != NULL) {
        corpus->target = target_load(invocation->arena, target, NO_POSITION, invocation->diag);
        if (corpus->target == NULL)
            return false;
    }
    return arguments_jobs(arguments, &options->jobs, invocation->diag);
}

static CommandResult run_import(const Invocation *invocation)
{
    const Arguments *arguments = invocation->arguments;
    Diag *diag = invocation->diag;
    const char *path = arguments_require(arguments, "-o", diag);
    Project project = project_start(invocation->arena, invocation->progress);
    ImportOptions options;
    Corpus corpus = {0};
    if (path == NULL || !read_options(invocation, &options, &corpus) ||
        !gather_project(arguments, path, &project, diag))
        return COMMAND_FAILED;

    interrupt_catch(); /* so that temporary files are removed */
    ImportSummary summary;
    bool is_imported = import_project(&project, &options, &corpus, &summary, diag);
    if (!interrupt_check(diag)) {
        diag_help(diag, "nothing was written");
        return COMMAND_FAILED;
    }
    if (!is_imported || !save_corpus(invocation->arena, &corpus, path, diag))
        return COMMAND_FAILED;

    if (arguments_has(arguments, "--json"))
        print_summary_json(&corpus, &project, &summary);
    else
        print_summary(&corpus, &project, &summary, path);
    return COMMAND_DONE;
}

const Command import_command = {
    .name = "import",
    .operands = "INPUT...",
    .summary = "Make a corpus from a project, or from C, C++, LLVM IR or .NET listings",
    .example = "lsratune import src/*.c --target linux-x64 -o mine.lir -- -Iinclude",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .rest = "CFLAGS",
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run_import,
};
