#include "interop/llvm/driver/jobs.h"

#include <string.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "interop/project/shell_words.h"

/* What clang tells its back end outside the bitcode, and llc's flag for it. One that ends in '='
 * keeps its value, and one that ends in a space takes the next word. */
static const struct {
    const char *clang;
    const char *llc;
} translations[] = {
    {"-O1", "-O1"},
    {"-O3", "-O3"},
    {"-mllvm ", ""},
    {"-mrelocation-model ", "-relocation-model="},
    {"-target-cpu ", "-mcpu="},
    {"-target-feature ", "-mattr="},
    {"-target-abi ", "-target-abi="},
    {"-mfloat-abi ", "-float-abi="},
    {"-exception-model=", "-exception-model="},
    {"-ffp-contract=fast", "-fp-contract=fast"},
    {"-ffunction-sections", "-function-sections"},
    {"-fdata-sections", "-data-sections"},
    {"-fno-unique-section-names", "-unique-section-names=false"},
    {"-fno-zero-initialized-in-bss", "-nozero-initialized-in-bss"},
    {"-fno-use-init-array", "-use-ctors"},
    {"-faddrsig", "-addrsig"},
    {"-falign-loops=", "-align-loops="},
    {"-femulated-tls", "-emulated-tls"},
    {"-enable-tlsdesc", "-enable-tlsdesc"},
    {"-mtls-size=", "-tls-size="},
    {"-mrelax-relocations=no", "-x86-relax-relocations=false"},
};

/* The starts of flags whose work llc, resumed from MIR, would leave undone. */
static const char *const clang_only_flags[] = {
    "-flto",
    "-split-dwarf",
    "-fembed-bitcode",
    "-fbasic-block-",
    "-fsplit-machine-functions",
    "-fstack-size-section",
    "-stack-usage-file",
    "-opt-record-file",
    "-fxray-instrument",
    "-fpatchable-function-entry",
    "-no-integrated-as",
};

static const char *word_after(const TextList *words, const char *flag)
{
    for (size_t i = 0; i + 1 < words->count; i++) {
        if (text_equals(words->items[i], flag))
            return words->items[i + 1];
    }
    return NULL;
}

static const char *word_starting(const TextList *words, const char *start)
{
    for (size_t i = 0; i < words->count; i++) {
        if (text_starts_with(words->items[i], start))
            return words->items[i];
    }
    return NULL;
}

static bool makes_code(const char *word)
{
    return text_equals(word, "-emit-obj") || text_equals(word, "-S");
}

/* NULL if llc need not be told. A feature that is turned off is in the bitcode already, and as a
 * flag it would overrule a function's own `target` attribute. */
static const char *translate(Arena *arena, const char *word, const char *next)
{
    const char *pair = arena_format(arena, "%s %s", word, next);
    if (text_starts_with(pair, "-target-feature -"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(translations); i++) {
        const char *flag = translations[i].clang;
        const char *text = text_ends_with(flag, " ") ? pair : word;
        bool has_value = text == pair || text_ends_with(flag, "=");
        if (has_value ? text_starts_with(text, flag) : text_equals(text, flag))
            return arena_format(arena, "%s%s", translations[i].llc, text + strlen(flag));
    }
    return NULL;
}

bool job_reads_stream(const DriverJob *job)
{
    const char *input = job->words.items[job->words.count - 1];
    return text_equals(input, "-") || text_equals(input, "/dev/stdin") ||
           text_ends_with(input, "/fd/0") || (path_exists(input) && !path_is_file(input));
}

static const char *find_obstacle(Arena *arena, const DriverJob *job)
{
    const char *level = word_starting(&job->words, "-O");
    if (level == NULL || text_equals(level, "-O0"))
        return "it is not optimised";
    if (job_reads_stream(job))
        return "it comes from standard input or a pipe";
    for (size_t i = 0; i < COUNT_OF(clang_only_flags); i++) {
        const char *flag = word_starting(&job->words, clang_only_flags[i]);
        if (flag != NULL)
            return arena_format(arena, "it is compiled with %s", flag);
    }
    return NULL;
}

static DriverJob read_job(Arena *arena, TextList words)
{
    DriverJob job = {.words = words,
                     .output = word_after(&words, "-o"),
                     .triple = word_after(&words, "-triple")};
    if (job.output == NULL || job.triple == NULL || !text_equals(words.items[1], "-cc1"))
        return job;
    bool compiles =
        word_starting(&words, "-flto") != NULL && word_starting(&words, "-emit-llvm-bc") != NULL;
    for (size_t i = 0; i + 1 < words.count; i++) {
        compiles |= makes_code(words.items[i]);
        job.build.wants_assembly |= text_equals(words.items[i], "-S");
        const char *flag = translate(arena, words.items[i], words.items[i + 1]);
        if (flag != NULL)
            ARRAY_PUSH(arena, &job.build.llc_flags, flag);
    }
    if (compiles) {
        job.source = words.items[words.count - 1];
        job.obstacle = find_obstacle(arena, &job);
    }
    return job;
}

bool jobs_list(Arena *arena, Tools *tools, const TextList *arguments, const char *folder,
               DriverJobs *out, Diag *diag)
{
    TextList words = {0};
    ARRAY_PUSH(arena, &words, tool_program(TOOL_CLANG));
    ARRAY_PUSH(arena, &words, "-###");
    text_list_add(arena, &words, arguments->items, arguments->count);
    ARRAY_PUSH(arena, &words, NULL);
    const char *environment[] = {arena_format(arena, "TMPDIR=%s", folder), NULL};
    ProcessResult result;
    if (!tool_check(arena, tools, TOOL_CLANG, diag) ||
        !process_run(arena, &(ProcessRequest){.arguments = words.items, .environment = environment},
                     &result, diag))
        return false;

    *out = (DriverJobs){.warnings = ""};
    bool is_clean = result.status == 0;
    LineReader reader = {.rest = result.errors};
    for (const char *line; is_clean && (line = text_next_line(&reader)) != NULL;) {
        TextList job = {0};
        if (text_starts_with(line, " \"")) {
            is_clean = shell_words_split(arena, line, &job);
            ARRAY_PUSH(arena, &out->jobs, read_job(arena, job));
        } else if (strstr(line, "warning: ") != NULL) {
            out->warnings = arena_format(arena, "%s%s\n", out->warnings, line);
        } else {
            is_clean = strstr(line, "error: ") == NULL;
        }
    }
    if (!is_clean)
        out->jobs.count = 0;
    return true;
}

TextList job_to_bitcode(Arena *arena, const DriverJob *job, const char *path)
{
    TextList words = {0};
    for (size_t i = 0; i < job->words.count; i++) {
        const char *word = job->words.items[i];
        if (word == job->output) {
            word = path;
        } else if (text_starts_with(word, "-debug-info-kind=")) {
            word = "-debug-info-kind=line-tables-only";
        } else if (makes_code(word)) {
            /* The order of uses steers the back end, and bitcode would otherwise lose it. */
            ARRAY_PUSH(arena, &words, "-emit-llvm-uselists");
            word = "-emit-llvm-bc";
        }
        ARRAY_PUSH(arena, &words, word);
    }
    return words;
}
