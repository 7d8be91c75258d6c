/* record.c: `lsratune record`. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/inputs.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/corpora.h"
#include "interop/dotnet/recording.h"
#include "tune/import.h"

enum {
    HEAVIEST_SHOWN = 3,
    COPY_BUFFER_BYTES = 1 << 16,
};

static const Flag flags[] = {
    {"-o", "OUT.lir", "the corpus to write", false},
    {"--listing", "FILE", "keep the JIT's own text too", false},
    FLAG_JSON,
};

static bool make_recording(const Invocation *invocation, const char *folder, Recording *recording)
{
    const Arguments *arguments = invocation->arguments;
    if (arguments->rest.count > 0) {
        if (!recording_of_command(invocation->arena, arguments->rest, folder, recording,
                                  invocation->diag))
            return false;
        *invocation->passed_status = recording->status;
        /* Standard output is the program's alone. */
        dup2(STDERR_FILENO, STDOUT_FILENO);
        return true;
    }
    const char *notes = "";
    if (!recording_of_assemblies(invocation->arena, arguments->operands, folder, recording, &notes,
                                 invocation->diag))
        return false;
    if (notes[0] != '\0')
        progress_note(invocation->progress, "%s", notes);
    return true;
}

static bool copy_file(const char *path, FILE *stream)
{
    FILE *file = fopen(path, "rbe");
    if (file == NULL)
        return false;
    char buffer[COPY_BUFFER_BYTES];
    while (!feof(file) && !ferror(file))
        fwrite(buffer, 1, fread(buffer, 1, sizeof buffer, file), stream);
    bool is_whole = !ferror(file);
    fclose(file);
    return is_whole;
}

static bool keep_listings(Arena *arena, TextList listings, const char *path, Diag *diag)
{
    OutputFile output;
    if (!output_file_open(&output, arena, path, diag))
        return false;
    for (size_t i = 0; i < listings.count; i++) {
        if (!copy_file(listings.items[i], output.stream)) {
            diag_failure(diag, "cannot read back %s", listings.items[i]);
            output_file_discard(&output);
            return false;
        }
    }
    return output_file_commit(&output, diag);
}

/* The rest of a command line may hold secrets, and a corpus is passed around. */
static const char *origin_of(Arena *arena, const Arguments *arguments)
{
    const TextList *command = &arguments->rest;
    if (command->count > 0) {
        bool is_hosted = command->count > 1 && text_ends_with(command->items[1], ".dll");
        return arena_format(arena, "a run of %s", path_stem(arena, command->items[is_hosted]));
    }
    const char *names = "";
    for (size_t i = 0; i < arguments->operands.count; i++)
        names = arena_format(arena, "%s%s, ", names, basename(arguments->operands.items[i]));
    return arena_format(arena, "%sas RyuJIT compiles them", names);
}

static bool make_corpus(const Invocation *invocation, const char *folder, Corpus *corpus)
{
    Arena *arena = invocation->arena;
    Diag *diag = invocation->diag;
    const char *listing = arguments_text(invocation->arguments, "--listing", NULL);
    Recording recording;
    return make_recording(invocation, folder, &recording) &&
           (listing == NULL || recording.listings.count == 0 ||
            keep_listings(arena, recording.listings, listing, diag)) &&
           import_run(arena, recording.listings, origin_of(arena, invocation->arguments), corpus,
                      diag);
}

/* .NET 8 lists unoptimised code too, and so that of the program that has assemblies compiled. */
static void forget_lister(Corpus *corpus)
{
    size_t kept = 0;
    for (size_t i = 0; i < corpus->skipped.count; i++) {
        if (!text_starts_with(corpus->skipped.items[i].name, LISTER_NAME ":"))
            corpus->skipped.items[kept++] = corpus->skipped.items[i];
    }
    corpus->skipped.count = kept;
}

static int heaviest_first(const void *left, const void *right)
{
    double difference = ((const Method *)right)->weight - ((const Method *)left)->weight;
    return (difference > 0) - (difference < 0);
}

/* Reorders the methods. */
static void print_summary(Corpus *corpus, const char *path, bool was_run)
{
    print_corpus_summary(corpus, path);
    if (!was_run) {
        printf("Left out: generic methods, which only a run gives their types\n");
        return;
    }
    printf("Left out: code that ran too little to be optimised, and so stayed as precompiled or "
           "as first compiled\n");
    Method *methods = corpus->methods.items;
    qsort(methods, corpus->methods.count, sizeof *methods, heaviest_first);
    printf(methods[0].weight > 1 ? "Most calls, of those that the runtime counted:\n"
                                 : "The runtime counted no calls, so all methods weigh the same\n");
    for (size_t i = 0; i < HEAVIEST_SHOWN && i < corpus->methods.count && methods[i].weight > 1;
         i++)
        printf("  %9.0f  %s\n", methods[i].weight, methods[i].name);
}

static bool check_request(const Arguments *arguments, Diag *diag)
{
    if ((arguments->operands.count > 0) != (arguments->rest.count > 0))
        return true;
    diag_error(diag, NO_POSITION, "record needs either a command after '--', or assemblies");
    diag_help(diag, "for example: %s", record_command.example);
    return false;
}

/* No run is to be wasted on a path that cannot be written. */
static bool check_outputs(Arena *arena, const Arguments *arguments, Diag *diag)
{
    for (size_t i = 0; i < arguments->operands.count; i++)
        inputs_note(arguments->operands.items[i]);
    for (size_t i = 0; i < arguments->rest.count; i++)
        inputs_note(arguments->rest.items[i]);
    static const char *const names[] = {"-o", "--listing"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = arguments_text(arguments, names[i], NULL);
        OutputFile output;
        if (path != NULL && !output_file_open(&output, arena, path, diag))
            return false;
        if (path != NULL)
            output_file_discard(&output);
    }
    return outputs_check_distinct(arena, arguments_text(arguments, "-o", NULL),
                                  arguments_text(arguments, "--listing", NULL), diag);
}

static CommandResult run_record(const Invocation *invocation)
{
    const Arguments *arguments = invocation->arguments;
    Arena *arena = invocation->arena;
    Diag *diag = invocation->diag;
    const char *path = arguments_require(arguments, "-o", diag);
    if (path == NULL || !check_request(arguments, diag) || !check_outputs(arena, arguments, diag))
        return COMMAND_FAILED;

    interrupt_catch(); /* so that temporary files are removed */
    const char *folder = folder_create_temporary(arena, diag);
    if (folder == NULL)
        return COMMAND_FAILED;
    Corpus corpus = {0};
    bool is_made = make_corpus(invocation, folder, &corpus);
    folder_remove(folder);
    forget_lister(&corpus);
    if (!is_made || !save_corpus(arena, &corpus, path, diag))
        return COMMAND_FAILED;

    if (arguments_has(arguments, "--json"))
        print_json(corpus_summary_json(&corpus));
    else
        print_summary(&corpus, path, arguments->rest.count > 0);
    return COMMAND_DONE;
}

const Command record_command = {
    .name = "record",
    .operands = "[ASSEMBLY...]",
    .summary = "Make a corpus from a run of a .NET program, or from its assemblies",
    .example = "lsratune record -o app.lir -- dotnet app.dll",
    .most_operands = ANY_NUMBER,
    .rest = "COMMAND...",
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run_record,
};
