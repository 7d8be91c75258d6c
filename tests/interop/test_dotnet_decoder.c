/* The registers that the lifter finds each instruction to read and write, beside those that LLVM's
 * decoder finds in its bytes. CODE_BYTES_LISTINGS may name listings, with blanks between, that were
 * made with DOTNET_JitDisasmWithCodeBytes=1. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/text_stream.h"
#include "interop/dotnet/x64/x64.h"
#include "tests/support/lifting.h"

#define DATA "tests/data/dotnet/"
#define HEXADECIMAL "0123456789ABCDEF"

typedef struct {
    const char *heading; /* part of the line that names the processor */
    Architecture architecture;
    const char *target;
    const char *triple_and_features;
    size_t unit; /* bytes that are printed as one number */
} Processor;

static const Processor processors[] = {
    {" X64 ", ARCHITECTURE_X64, "linux-x64", "x86_64 ''", 1},
    {" X86 ", ARCHITECTURE_X86, "windows-x86", "i686 ''", 1},
    {" ARM64 ", ARCHITECTURE_ARM64, "linux-arm64", "aarch64 +all", 4},
    {" ARM ", ARCHITECTURE_ARM, "linux-arm", "thumbv7 +vfp3,+db,+hwdiv", 2},
};

typedef struct {
    RegSet reads;
    RegSet writes;
} Effects;

typedef struct {
    Test *test;
    const Processor *processor;
    const JitMachine *machine;
    KeyTable opcodes;
    KeyTable faults; /* the opcodes that have been reported */
} Comparison;

static bool is_one_of(const char *opcode, const char *names)
{
    return names_include(names, opcode, strlen(opcode));
}

/* Where the lifter differs on purpose. Returns what it may leave out. */
static Effects excused(const JitMachine *machine, const Line *line, Effects decoded)
{
    const Term *terms = line->terms;
    RegSet first = term_is_among(terms, ~(RegSet)0) ? regset_of(terms->reg) : 0;
    /* Saves and restores are priced by themselves, and a callee's effects come from its name. */
    if (line->shape == SHAPE_STACK || line->shape == SHAPE_RETURN)
        return decoded;
    if (line_is_call(line))
        return (Effects){0, machine->volatiles};
    /* "xor eax, eax" is a constant. */
    if (line->constant != NULL)
        return (Effects){first, 0};
    /* A scalar's upper lanes hold nothing of use, whichever register fills them. */
    if (line_has_trait(line, TRAIT_IDLE_SOURCE))
        return (Effects){first, 0};
    /* LLVM has these write registers whose values they do not change. */
    if (is_one_of(line->opcode, "cdq cqo vzeroupper"))
        return (Effects){0, decoded.writes & (decoded.reads | machine->vectors)};
    return (Effects){0};
}

static RegSet registers_in(const JitMachine *machine, char *names)
{
    RegSet registers = 0;
    for (char *letter = names; *letter != '\0'; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    for (const char *name; (name = strsep(&names, " _")) != NULL;) {
        const RegisterView *view = machine_find_view(machine, name, strlen(name));
        if (view != NULL && view->reg < MAX_REGISTERS)
            registers |= regset_of(view->reg);
    }
    return registers;
}

/* Over all the lines that the instruction became. */
static Effects lifted_effects(Lifter *lifter)
{
    Effects effects = {0};
    for (size_t i = 0; i < lifter->lines.count; i++) {
        Operation operation = lift_read_line(lifter, &lifter->lines.items[i]);
        for (size_t j = 0; j < operation.accesses.count; j++) {
            const Access *access = &operation.accesses.items[j];
            RegSet reg = regset_of((Register)access->location);
            effects.reads |= access->is_definition ? 0 : reg & ~effects.writes;
            effects.writes |= access->is_definition ? reg : 0;
        }
    }
    return effects;
}

static char *after_bytes(char *text)
{
    return text + strspn(text, HEXADECIMAL " ");
}

/* Returns what is wrong, or NULL. */
static const char *compare(Comparison *comparison, Arena *arena, char *text, char *decoding)
{
    const JitMachine *machine = comparison->machine;
    Lifter lifter = {arena, machine, &comparison->opcodes, .frame_pointer = NO_REGISTER,
                     .constants.arena = arena};
    LineParser parser = {&lifter, .labels.arena = arena, .tables.arena = arena};
    if (!machine->set->parse(&parser, text))
        return lifter.refusal;
    /* A prefix has a line to itself, and a pop is frame work, whatever it names. */
    if (lifter.lines.count == 0 || is_one_of(text, "lock data16 pop"))
        return NULL;
    const char *shown = arena_string(arena, decoding);
    char *reads = strsep(&decoding, ";");
    if (decoding == NULL)
        return "it does not decode";

    Effects decoded = {registers_in(machine, reads), registers_in(machine, decoding)};
    /* LLVM describes this prefix apart from what it repeats. */
    RegSet counter = text_equals(text, "rep") ? machine_set_of(machine, X64_RCX) : 0;
    decoded = (Effects){decoded.reads | counter, decoded.writes | counter};
    Effects lifted = lifted_effects(&lifter);
    Effects spared = excused(machine, lifter.lines.items, decoded);
    bool agrees = (lifted.reads | (decoded.reads & spared.reads)) == decoded.reads &&
                  (lifted.writes | (decoded.writes & spared.writes)) == decoded.writes;
    const Method method = {.target = machine->target};
    return agrees ? NULL
                  : arena_format(arena, "lifted as %s;%s, decoded as %s",
                                 register_names(comparison->test, &method, lifted.reads),
                                 register_names(comparison->test, &method, lifted.writes), shown);
}

/* In the order that they have in memory. */
static void write_bytes(const Processor *processor, char *text, FILE *stream)
{
    size_t unit = 2 * processor->unit;
    for (const char *end = after_bytes(text); text + unit <= end; text += strspn(text, " ")) {
        for (size_t i = unit; i > 0; i -= 2)
            fwrite(text + i - 2, 1, 2, stream);
        text += unit;
    }
    fputc('\n', stream);
}

/* Returns the distinct instructions, and finds their processor. */
static KeyTable read_instructions(Comparison *comparison, const char *path)
{
    Test *test = comparison->test;
    /* Arm's listings print d10 to d15 with raw bytes for digits. */
    const char *filter =
        "LC_ALL=C tr '\\000-\\005' 0-5 <\"$0\" | sed 's| *//.*||' | LC_ALL=C sort -u";
    ProcessResult sorted = test_run(test, (const char *[]){"sh", "-c", filter, path, NULL});
    KeyTable instructions = {.arena = &test->arena};
    LineReader reader = {.rest = sorted.output};
    for (char *line; (line = text_next_line(&reader)) != NULL;) {
        line = text_trim(line);
        if (after_bytes(line) > line && islower((unsigned char)*after_bytes(line)))
            key_table_add_string(&instructions, line);
        for (size_t i = 0; text_starts_with(line, "; Emitting") && i < COUNT_OF(processors); i++) {
            if (strstr(line, processors[i].heading) != NULL)
                comparison->processor = &processors[i];
        }
    }
    if (comparison->processor == NULL || instructions.keys.count == 0)
        FAIL("%s names no processor, or has no code bytes", path);
    return instructions;
}

static char *decode(const Comparison *comparison, const KeyTable *instructions)
{
    Test *test = comparison->test;
    TextStream bytes;
    FILE *stream = text_stream_open(&bytes);
    for (size_t i = 0; i < instructions->keys.count; i++)
        write_bytes(comparison->processor,
                    arena_string(&test->arena, instructions->keys.items[i].bytes), stream);
    test_write(test, "bytes", text_stream_close(&bytes, &test->arena));
    const char *script =
        arena_format(&test->arena,
                     "test -x \"$0/decode\" || clang++-19 $(llvm-config-19 --cxxflags --ldflags) "
                     "-o \"$0/decode\" " DATA
                     "decode.cpp $(llvm-config-19 --libs) && \"$0/decode\" %s <\"$0/bytes\"",
                     comparison->processor->triple_and_features);
    ProcessResult result = test_run(test, (const char *[]){"sh", "-c", script, test->folder, NULL});
    assert_status(result, 0);
    return result.output;
}

static size_t count_faults(Test *test, const char *path)
{
    Comparison comparison = {test, .opcodes.arena = &test->arena, .faults.arena = &test->arena};
    KeyTable instructions = read_instructions(&comparison, path);
    const Processor *processor = comparison.processor;
    const Target *target = target_load(&test->arena, processor->target, NO_POSITION, &test->diag);
    comparison.machine = lift_describe_machine(
        &test->arena, target, (Platform){processor->architecture, SYSTEM_UNIX}, &test->diag);
    assert_succeeds(test, comparison.machine);

    LineReader decodings = {.rest = decode(&comparison, &instructions)};
    Arena scratch = {0};
    for (size_t i = 0; i < instructions.keys.count; i++) {
        arena_reset(&scratch);
        char *text = after_bytes(arena_string(&scratch, instructions.keys.items[i].bytes));
        const char *fault = compare(&comparison, &scratch, text, text_next_line(&decodings));
        size_t earlier_count = comparison.faults.keys.count;
        if (fault != NULL && key_table_add_string(&comparison.faults, text) == earlier_count)
            print_message("%s: %s\n", instructions.keys.items[i].bytes, fault);
    }
    arena_free(&scratch);
    print_message("%s: %zu distinct instructions\n", path, instructions.keys.count);
    return comparison.faults.keys.count;
}

static void test_written_instructions(void **state)
{
    static const char *const paths[] = {DATA "encodings/x64.txt", DATA "encodings/x86.txt",
                                        DATA "encodings/arm64.txt", DATA "encodings/arm.txt"};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        count += count_faults(*state, paths[i]);
    assert_int_equal(count, 0);
}

static void test_real_listings(void **state)
{
    Test *test = *state;
    const char *listings = getenv("CODE_BYTES_LISTINGS");
    if (listings == NULL) {
        print_message("skipped: CODE_BYTES_LISTINGS is not set\n");
        skip();
    }
    size_t count = 0;
    char *paths = arena_string(&test->arena, listings);
    for (const char *path; (path = strsep(&paths, " ")) != NULL;)
        count += count_faults(test, path);
    assert_int_equal(count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_written_instructions),
        TEST(test_real_listings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
