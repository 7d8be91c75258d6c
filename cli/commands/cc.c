/* cc.c: `lsratune cc` and `lsratune c++`. The command line is clang's, so settings come from the
 * environment. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/skipped.h"
#include "interop/llvm/driver/driver.h"
#include "lsra/candidate_text.h"
#include "lsra/policy_file.h"

static const Flag variables[] = {
    {"LSRATUNE_ORDERING", "O", "the order of heuristics A to Q (default: alphabetical)", false},
    {"LSRATUNE_POLICY", "FILE", "a policy to allocate by, in place of an ordering", false},
    {"LSRATUNE_ALLOCATOR", "clang", "leave allocation to clang, for a build to compare with",
     false},
    {"LSRATUNE_LOG", "FILE", "add a line of JSON for each source, with its fallbacks", false},
    {"LSRATUNE_CORPUS", "DIR", "leave each source's methods there, as a .lir file", false},
    {"LSRATUNE_PROFILE_GENERATE", "DIR", "build a program whose runs leave profiles there", false},
    {"LSRATUNE_PROFILE", "FILE", "take weights from this merged profile", false},
};

/* NULL if it is unset or empty. */
static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value != NULL && value[0] != '\0' ? value : NULL;
}

static bool read_candidate(Arena *arena, Candidate *candidate, Diag *diag)
{
    const char *ordering = variable("LSRATUNE_ORDERING");
    const char *policy = variable("LSRATUNE_POLICY");
    if (ordering != NULL && policy != NULL) {
        diag_error(diag, IN_FILE("LSRATUNE_POLICY"), "a policy has an ordering of its own");
        diag_help(diag, "set LSRATUNE_POLICY or LSRATUNE_ORDERING, not both");
        return false;
    }
    if (policy != NULL)
        return policy_read(arena, policy, candidate, NULL, diag);
    *candidate = (Candidate){.ordering = ordering_default(HEURISTIC_COUNT)};
    return ordering == NULL ||
           candidate_parse_any(ordering, IN_FILE("LSRATUNE_ORDERING"), candidate, diag);
}

/* A profile never covers every file, and -Werror must not fail a build for that. */
static void add_profile_flags(Arena *arena, DriverRequest *request)
{
    const char *folder = variable("LSRATUNE_PROFILE_GENERATE");
    const char *profile = variable("LSRATUNE_PROFILE");
    if (folder == NULL && profile == NULL)
        return;
    request->uses_clang_allocator |= folder != NULL;
    const char *flags[] = {
        "--start-no-unused-arguments",
        folder != NULL ? arena_format(arena, "-fprofile-generate=%s", folder)
                       : arena_format(arena, "-fprofile-use=%s", profile),
        "-Wno-backend-plugin",
        "--end-no-unused-arguments",
    };
    text_list_add(arena, &request->arguments, flags, COUNT_OF(flags));
}

static bool read_request(const Invocation *invocation, DriverRequest *request)
{
    const char *allocator = variable("LSRATUNE_ALLOCATOR");
    if (allocator != NULL && !text_equals(allocator, "clang")) {
        diag_error(invocation->diag, IN_FILE("LSRATUNE_ALLOCATOR"), "unknown allocator '%s'",
                   allocator);
        diag_help(invocation->diag, "set it to clang, or leave it unset for ours");
        return false;
    }
    request->uses_clang_allocator = allocator != NULL;
    request->corpus_folder = variable("LSRATUNE_CORPUS");
    add_profile_flags(invocation->arena, request);
    const TextList *words = &invocation->arguments->operands;
    text_list_add(invocation->arena, &request->arguments, words->items, words->count);
    return read_candidate(invocation->arena, &request->candidate, invocation->diag);
}

static char *log_line(Arena *arena, const DriverSource *source)
{
    const LlvmCompiled *compiled = &source->compiled;
    json_t *entry =
        json_pack("{so so sI sI so}", "file", json_text(source->path), "left_to_clang",
                  json_text(source->problem), "methods", (json_int_t)compiled->method_count,
                  "fallbacks", (json_int_t)compiled->fallbacks.count, "fallback_methods",
                  skipped_to_json(compiled->fallbacks.items, compiled->fallbacks.count));
    size_t length = json_dumpb(entry, NULL, 0, 0);
    char *line = ARENA_NEW(arena, char, length + 2);
    line[json_dumpb(entry, line, length, 0)] = '\n';
    json_decref(entry);
    return line;
}

/* Each line is one write to the file's end, so that those of a parallel build never mix. */
static bool log_source(Arena *arena, const char *path, const DriverSource *source, Diag *diag)
{
    const char *line = log_line(arena, source);
    int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    bool is_written = file >= 0 && write(file, line, strlen(line)) == (ssize_t)strlen(line);
    if (!is_written) {
        diag_failure(diag, "cannot add to %s: %s", path, strerror(errno));
        diag_help(diag, "set LSRATUNE_LOG to a file in a folder that can be written");
    }
    if (file >= 0)
        close(file);
    return is_written;
}

static CommandResult drive(const Invocation *invocation, DriverRequest request)
{
    Arena *arena = invocation->arena;
    DriverResult result;
    interrupt_catch(); /* so that temporary files are removed */
    if (!read_request(invocation, &request) ||
        !llvm_drive(arena, &request, &result, invocation->diag))
        return COMMAND_FAILED;
    const char *log = request.uses_clang_allocator ? NULL : variable("LSRATUNE_LOG");
    for (size_t i = 0; log != NULL && i < result.sources.count; i++) {
        if (!log_source(arena, log, &result.sources.items[i], invocation->diag))
            return COMMAND_FAILED;
    }
    if (result.handover.count > 0) {
        char **words =
            arena_copy(arena, result.handover.items, result.handover.count, sizeof *words);
        execvp(words[0], words);
        diag_failure(invocation->diag, "cannot run %s: %s", words[0], strerror(errno));
        return COMMAND_FAILED;
    }
    for (size_t i = 0; i < result.output.count; i++)
        putchar(result.output.items[i]);
    fputs(result.errors, stderr);
    return result.status == 0 ? COMMAND_DONE : COMMAND_NEGATIVE;
}

static CommandResult run_cc(const Invocation *invocation)
{
    return drive(invocation, (DriverRequest){0});
}

static CommandResult run_cpp(const Invocation *invocation)
{
    DriverRequest request = {0};
    ARRAY_PUSH(invocation->arena, &request.arguments, "--driver-mode=g++");
    return drive(invocation, request);
}

const Command cc_command = {
    .name = "cc",
    .operands = "FILE...",
    .summary = "Be a build's CC: clang, with our allocator. Settings are environment variables",
    .example = "lsratune cc -O2 -g -Wall -c main.c",
    .takes_any_words = true,
    .flags = variables,
    .flag_count = COUNT_OF(variables),
    .run = run_cc,
};

const Command cpp_command = {
    .name = "c++",
    .operands = "FILE...",
    .summary = "Be a build's CXX: cc, in the manner of clang++",
    .example = "lsratune c++ -O2 main.cpp -o main",
    .takes_any_words = true,
    .flags = variables,
    .flag_count = COUNT_OF(variables),
    .run = run_cpp,
};
