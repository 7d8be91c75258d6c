#include "interop/dotnet/listing.h"

#include <math.h>

#include "base/text.h"
#include "interop/dotnet/bodies.h"
#include "interop/dotnet/platform.h"
#include "interop/dotnet/printed_score.h"
#include "interop/dotnet/source_name.h"

/* By the runtime's default settings: the calls that make it optimise a method, and the iterations
 * that make it replace a running one. */
#define CALLS_TO_TIER_UP 30.0
#define ITERATIONS_TO_REPLACE 10000.0

/* Numbers the repeats of a name. */
typedef struct {
    KeyTable names;
    ARRAY(size_t) uses;
} Repeats;

/* One method, and the best of its bodies so far. */
typedef struct {
    PrintedBody *body;
    double calls; /* 0 if the runtime counted none */
} Choice;

typedef struct {
    Arena *arena; /* the corpus's */
    Arena files;
    Arena scratch; /* for one method */
    AllocationPricer *price;
    Corpus *corpus;
    const JitMachine *machine;
    KeyTable words; /* opcodes, reasons and paths, kept once for the corpus */
    KeyTable methods;
    ARRAY(Choice) choices; /* by method */
    Repeats kept;
} Importer;

static const char *numbered_name(Arena *arena, Repeats *repeats, const char *name)
{
    size_t index = key_table_add_string(&repeats->names, name);
    if (index == repeats->uses.count)
        ARRAY_PUSH(repeats->names.arena, &repeats->uses, 0);
    size_t uses = ++repeats->uses.items[index];
    return uses == 1 ? arena_string(arena, name) : arena_format(arena, "%s#%zu", name, uses);
}

static const char *intern(Importer *importer, const char *text)
{
    size_t word = key_table_add_string(&importer->words, text);
    return importer->words.keys.items[word].bytes;
}

/* ---- One body for each method ---- */

/* Why the body is not even tried, or NULL. */
static const char *fault_in(const PrintedBody *body)
{
    if (body->tier == TIER_UNOPTIMISED)
        return "it is not optimised";
    if (body->tier == TIER_INSTRUMENTED)
        return "it has only instrumented code, which the runtime soon throws away";
    return body->damage;
}

static unsigned rank_of(const PrintedBody *body)
{
    return body->tier + (fault_in(body) == NULL ? TIER_FINAL : 0);
}

/* Without tiering nothing is compiled twice, so bodies of one name are methods that print alike. */
static void choose_bodies(Importer *importer, const PrintedFile *file)
{
    Arena *arena = &importer->files;
    Repeats alike = {.names.arena = arena};
    for (size_t i = 0; i < file->bodies.count; i++) {
        PrintedBody *body = &file->bodies.items[i];
        const char *name = body->text.signature;
        size_t method = key_table_add_string(
            &importer->methods, file->is_tiered ? name : numbered_name(arena, &alike, name));
        if (method == importer->choices.count)
            ARRAY_PUSH(arena, &importer->choices, (Choice){.body = body});
        Choice *choice = &importer->choices.items[method];
        if (rank_of(body) < rank_of(choice->body))
            continue;
        if (rank_of(body) > rank_of(choice->body))
            choice->calls = 0;
        choice->body = body;
        if (file->is_tiered && file->has_call_counts)
            choice->calls += fmin(fmax(body->call_count, CALLS_TO_TIER_UP), UINT32_MAX);
    }
}

/* A replaced method may be called only once, but its loops are known to run long. */
static double weight_of(const Choice *choice, const Method *method)
{
    if (choice->calls == 0)
        return 1;
    if (choice->body->tier != TIER_REPLACEMENT)
        return choice->calls;
    double heaviest = 1;
    for (size_t i = 0; i < method->blocks.count; i++)
        heaviest = fmax(heaviest, method->blocks.items[i].weight);
    return fmax(choice->calls, ceil(ITERATIONS_TO_REPLACE / heaviest));
}

/* ---- The target ---- */

static bool adopt_platform(Importer *importer, const PrintedBody *body, Diag *diag)
{
    Corpus *corpus = importer->corpus;
    Platform platform = {0};
    if (!platform_read(body->text.features, corpus->target, body->position, &platform, diag))
        return false;
    const char *name = platform_target(platform);
    if (corpus->target == NULL)
        corpus->target = target_load(importer->arena, name, body->position, diag);
    if (corpus->target == NULL)
        return false;
    if (!text_equals(corpus->target->name, name)) {
        diag_error(diag, body->position, "the listing is for %s, not %s", name,
                   corpus->target->name);
        diag_help(diag, "leave out --target, and import each system's listings by themselves");
        return false;
    }
    if (importer->machine == NULL)
        importer->machine = lift_describe_machine(
            &importer->files, target_for_managed(corpus->target), platform, diag);
    return importer->machine != NULL;
}

/* ---- Lifting ---- */

static void keep(Importer *importer, Method method)
{
    Arena *arena = importer->arena;
    method.name = numbered_name(arena, &importer->kept, method.name);
    method.source_name = dotnet_source_name(arena, method.name);
    method.position.path = intern(importer, method.position.path);
    corpus_add_method(arena, importer->corpus, method);
}

/* Returns NULL, or why it cannot. */
static const char *import_method(Importer *importer, const Choice *choice)
{
    const PrintedBody *body = choice->body;
    Method method = {
        .name = body->text.signature,
        .target = target_for_managed(importer->corpus->target),
        .position = body->position,
        .weight = 1,
    };
    double printed_score = printed_score_of(&body->text);
    Allocation allocation;
    const char *refusal = lift_method(&importer->scratch, importer->machine, &importer->words,
                                      &body->text, &method, &allocation);
    if (refusal != NULL)
        return refusal;
    if (printed_score > 0)
        printed_score_shift(&importer->scratch, &method,
                            printed_score - importer->price(&method, &allocation));
    method.weight = weight_of(choice, &method);
    method.has_reference = true;
    method.reference_score = importer->price(&method, &allocation);
    keep(importer, method);
    return NULL;
}

static bool import_choices(Importer *importer, Diag *diag)
{
    for (size_t i = 0; i < importer->choices.count; i++) {
        const Choice *choice = &importer->choices.items[i];
        if (choice->body->damage == NULL && !adopt_platform(importer, choice->body, diag))
            return false;
        arena_reset(&importer->scratch);
        const char *refusal = fault_in(choice->body);
        if (refusal == NULL)
            refusal = import_method(importer, choice);
        if (refusal == NULL)
            continue;
        SkippedMethod skipped = {arena_string(importer->arena, choice->body->text.signature),
                                 intern(importer, refusal)};
        ARRAY_PUSH(importer->arena, &importer->corpus->skipped, skipped);
    }
    return true;
}

static bool import_files(Importer *importer, TextList paths, Diag *diag)
{
    for (size_t i = 0; i < paths.count; i++) {
        PrintedFile file;
        if (!bodies_read(&importer->files, paths.items[i], &file, diag))
            return false;
        choose_bodies(importer, &file);
    }
    return import_choices(importer, diag);
}

bool dotnet_run_import(Arena *arena, TextList paths, AllocationPricer *price, Corpus *corpus,
                       Diag *diag)
{
    Importer importer = {.arena = arena, .price = price, .corpus = corpus, .words.arena = arena};
    importer.methods.arena = &importer.files;
    importer.kept.names.arena = &importer.files;
    bool succeeded = import_files(&importer, paths, diag);
    arena_free(&importer.scratch);
    arena_free(&importer.files);
    return succeeded;
}

bool dotnet_listing_import(Arena *arena, const char *path, AllocationPricer *price, Corpus *corpus,
                           Diag *diag)
{
    size_t earlier_count = corpus->methods.count + corpus->skipped.count;
    if (!dotnet_run_import(arena, (TextList){.items = &path, .count = 1}, price, corpus, diag))
        return false;
    if (corpus->target != NULL && corpus->methods.count + corpus->skipped.count > earlier_count)
        return true;
    diag_error(diag, IN_FILE(path), "the file holds no whole listing of a .NET method");
    diag_help(diag, "use 'lsratune record', or run the program with DOTNET_JitDisasm='*' and "
                    "DOTNET_JitStdOutFile=FILE.asm");
    return false;
}
