#include "interop/llvm/driver/driver.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/text.h"
#include "interop/llvm/driver/jobs.h"
#include "interop/llvm/driver/parts.h"
#include "interop/llvm/import.h"
#include "ir/bundled_targets.h"

typedef struct {
    Arena *arena;
    const DriverRequest *request;
    DriverResult *result;
    Tools tools;
    const char *folder;
} Driver;

static bool run_words(Arena *arena, TextList words, ProcessResult *run, Diag *diag)
{
    ARRAY_PUSH(arena, &words, NULL);
    return process_run(arena, &(ProcessRequest){.arguments = words.items}, run, diag);
}

static void pass_on(const Driver *driver, const ProcessResult *run)
{
    DriverResult *result = driver->result;
    if (run->status != 0)
        result->status = run->status;
    for (size_t i = 0; i < run->output_length; i++)
        ARRAY_PUSH(driver->arena, &result->output, run->output[i]);
    result->errors = arena_format(driver->arena, "%s%s", result->errors, run->errors);
}

static bool run_as_it_is(const Driver *driver, const DriverJob *job, Diag *diag)
{
    ProcessResult run;
    if (!run_words(driver->arena, job->words, &run, diag))
        return false;
    pass_on(driver, &run);
    return true;
}

/* Leaves *out alone if no target takes the triple. */
static bool find_target(Arena *arena, const char *triple, const Target **out, Diag *diag)
{
    TextList names = bundled_target_names(arena);
    if (names.count == 0) {
        diag_failure(diag, "the bundled targets are missing");
        diag_help(diag, "use make install, or link to the program, in place of copying it");
        return false;
    }
    for (size_t i = 0; i < names.count; i++) {
        const Target *target = target_load(arena, names.items[i], NO_POSITION, diag);
        if (target != NULL && settings_get(target->settings, "llvm") == NULL)
            continue;
        const Machine *machine = target != NULL ? machine_load(arena, target, diag) : NULL;
        if (machine == NULL)
            return false;
        if (name_pattern_matches(machine->accepted_triples, triple)) {
            *out = target;
            break;
        }
    }
    return true;
}

/* The assembler and the linker must know the same machine as the compiler. */
static TextList machine_flags(const Driver *driver, const DriverJob *job)
{
    TextList flags = {0};
    ARRAY_PUSH(driver->arena, &flags, arena_format(driver->arena, "--target=%s", job->triple));
    const TextList *arguments = &driver->request->arguments;
    for (size_t i = 0; i < arguments->count; i++) {
        const char *word = arguments->items[i];
        if ((text_starts_with(word, "-m") && !text_equals(word, "-mllvm")) ||
            text_starts_with(word, "-Wa,") || text_starts_with(word, "-fuse-ld="))
            ARRAY_PUSH(driver->arena, &flags, word);
    }
    return flags;
}

/* The small programs with which build systems try a compiler. */
static bool is_probe(Arena *arena, const char *source)
{
    static const char *const marks[] = {"/conftest.",     "/CMakeScratch/",  "/CMakeTmp/",
                                        "/CompilerId",    "/CMakeCCompiler", "/CMakeCXXCompiler",
                                        "/meson-private/"};
    const char *path = path_absolute(arena, source);
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (strstr(path, marks[i]) != NULL)
            return true;
    }
    return false;
}

/* A source that is compiled again replaces its file, and namesakes in other folders keep theirs. */
static bool leave_methods(const Driver *driver, const DriverJob *job, const Target *target,
                          const PartInputs *inputs, Diag *diag)
{
    Arena *arena = driver->arena;
    Corpus corpus = {.target = target};
    LlvmImported imported;
    if (!llvm_import(arena, &(LlvmImport){inputs->items, inputs->count, .jobs = 1}, &corpus,
                     &imported, diag))
        return false;
    if (corpus.methods.count == 0)
        return true;
    const char *source = path_absolute(arena, job->source);
    const char *path =
        arena_format(arena, "%s/%s-%08" PRIx32 ".lir", driver->request->corpus_folder,
                     path_stem(arena, source), XXH32(source, strlen(source), 0));
    OutputFile output;
    if (!output_file_open(&output, arena, path, diag))
        return false;
    corpus_write(&corpus, output.stream);
    return output_file_commit(&output, diag);
}

static LlvmCompile request_for(const Driver *driver, const DriverJob *job)
{
    Arena *arena = driver->arena;
    const DriverRequest *request = driver->request;
    LlvmCompile compile = {
        .input = path_within(arena, driver->folder, "optimised.bc"),
        .clang_flags = machine_flags(driver, job),
        .candidate = request->candidate,
        .runs_cleanup = true,
        .object_path = text_equals(job->output, "-") ? "/dev/stdout" : job->output,
        .build = &job->build,
    };
    if (request->uses_clang_allocator)
        compile.object_path = NULL;
    /* The corpus names its origin after this file. */
    if (request->corpus_folder != NULL && !is_probe(arena, job->source))
        compile.unallocated_path =
            arena_format(arena, "%s/%s.mir", driver->folder, path_stem(arena, job->source));
    return compile;
}

/* Whatever goes wrong in our part, short of a missing llc, clang then compiles the source, and so
 * words any error in it. */
static bool compile_source(const Driver *driver, const DriverJob *job, DriverSource *source,
                           Diag *diag)
{
    Arena *arena = driver->arena;
    LlvmCompile compile = request_for(driver, job);
    if (!find_target(arena, job->triple, &compile.target, diag))
        return false;
    if (source->problem == NULL && compile.target == NULL)
        source->problem = arena_format(arena, "no target takes code for %s", job->triple);
    if (source->problem != NULL)
        return run_as_it_is(driver, job, diag);

    ProcessResult front_end;
    if (!run_words(arena, job_to_bitcode(arena, job, compile.input), &front_end, diag))
        return false;
    if (front_end.status != 0) {
        source->problem = "clang could not turn it into bitcode";
        return run_as_it_is(driver, job, diag);
    }
    PartInputs unallocated = {0};
    if (!compile_in_parts(arena, &compile, driver->folder, &source->compiled, &unallocated, diag)) {
        source->compiled = (LlvmCompiled){0};
        source->problem = arena_string(arena, diag->message);
        return !interrupt_was_caught() && tool_check(arena, &(Tools){0}, TOOL_LLC, diag) &&
               run_as_it_is(driver, job, diag);
    }
    if (unallocated.count > 0 && !leave_methods(driver, job, compile.target, &unallocated, diag))
        return false;
    if (driver->request->uses_clang_allocator)
        return run_as_it_is(driver, job, diag);
    pass_on(driver, &front_end);
    return true;
}

/* As in clang, every source is tried, but nothing is linked after an error. */
static bool run_jobs(const Driver *driver, const DriverJobs *list, Diag *diag)
{
    DriverResult *result = driver->result;
    result->errors = list->warnings;
    for (size_t i = 0; i < list->jobs.count; i++) {
        const DriverJob *job = &list->jobs.items[i];
        if (job->source == NULL) {
            if (result->status == 0 && !run_as_it_is(driver, job, diag))
                return false;
            continue;
        }
        DriverSource source = {.path = job->source, .problem = job->obstacle};
        if (!compile_source(driver, job, &source, diag))
            return false;
        ARRAY_PUSH(driver->arena, &result->sources, source);
    }
    return true;
}

static bool has_work_for_us(const DriverJobs *list)
{
    bool has_work = false;
    for (size_t i = 0; i < list->jobs.count; i++) {
        const DriverJob *job = &list->jobs.items[i];
        if (job_reads_stream(job))
            return false;
        has_work |= job->source != NULL && job->obstacle == NULL;
    }
    return has_work;
}

static void hand_over(const Driver *driver, const TextList *arguments, const DriverJobs *list)
{
    DriverResult *result = driver->result;
    ARRAY_PUSH(driver->arena, &result->handover, tool_program(TOOL_CLANG));
    text_list_add(driver->arena, &result->handover, arguments->items, arguments->count);
    ARRAY_PUSH(driver->arena, &result->handover, NULL);
    for (size_t i = 0; i < list->jobs.count; i++) {
        const DriverJob *job = &list->jobs.items[i];
        if (job->source != NULL && job->obstacle != NULL)
            ARRAY_PUSH(driver->arena, &result->sources,
                       (DriverSource){.path = job->source, .problem = job->obstacle});
    }
}

/* Whether the last job links C++ without its library, as when one command is both CC and CXX. */
static bool lacks_cpp_library(Driver *driver, const DriverJobs *list)
{
    Arena *arena = driver->arena;
    TextList objects = {0};
    ARRAY_PUSH(arena, &objects, "--just-symbol-name");
    bool links_c_library = false;
    bool has_cpp = false;
    for (size_t i = 0; i < list->jobs.count; i++) {
        const DriverJob *job = &list->jobs.items[i];
        has_cpp |= job->source != NULL && input_kind_of(job->source) == INPUT_CPP;
        for (size_t j = 0; job->triple == NULL && j < job->words.count; j++) {
            const char *word = job->words.items[j];
            if (text_equals(word, "-lstdc++") || text_equals(word, "-lc++"))
                return false;
            links_c_library |= text_equals(word, "-lc") || text_equals(word, "-lmsvcrt");
            if ((text_ends_with(word, ".o") || text_ends_with(word, ".a")) && path_is_file(word))
                ARRAY_PUSH(arena, &objects, word);
        }
    }
    if (!links_c_library || has_cpp)
        return links_c_library;
    ProcessResult symbols;
    Diag left_to_the_linker;
    tool_run(arena, &driver->tools, TOOL_NM, &objects, &symbols, &left_to_the_linker);
    return symbols.output != NULL && strstr(symbols.output, "\n_Z") != NULL;
}

static bool drive(Driver *driver, Diag *diag)
{
    Arena *arena = driver->arena;
    const DriverRequest *request = driver->request;
    TextList arguments = {0};
    text_list_add(arena, &arguments, request->arguments.items, request->arguments.count);
    DriverJobs list;
    if (!jobs_list(arena, &driver->tools, &arguments, driver->folder, &list, diag))
        return false;
    if (lacks_cpp_library(driver, &list)) {
        text_list_add(arena, &arguments, (const char *[]){"-lstdc++", "-lm"}, 2);
        if (!jobs_list(arena, &driver->tools, &arguments, driver->folder, &list, diag))
            return false;
    }
    bool is_plain = request->uses_clang_allocator && request->corpus_folder == NULL;
    for (size_t i = 0; i < arguments.count; i++)
        is_plain |= text_equals(arguments.items[i], "-###");
    if (!is_plain && has_work_for_us(&list))
        return run_jobs(driver, &list, diag);
    hand_over(driver, &arguments, &list);
    return true;
}

bool llvm_drive(Arena *arena, const DriverRequest *request, DriverResult *result, Diag *diag)
{
    *result = (DriverResult){.errors = ""};
    Driver driver = {arena, request, result, .folder = folder_create_temporary(arena, diag)};
    if (driver.folder == NULL)
        return false;
    bool is_done = drive(&driver, diag);
    folder_remove(driver.folder);
    return is_done;
}
