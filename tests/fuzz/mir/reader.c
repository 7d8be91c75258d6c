/* MIR, through all that follows parsing and runs no LLVM: lowering, the .lir format, allocation,
 * the checker and write-back. A first line such as "# linux-arm" chooses the target. */
#include "tests/fuzz/reader.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/text_stream.h"
#include "interop/llvm/unit.h"
#include "interop/llvm/write/write.h"
#include "ir/corpus.h"
#include "lsra/checker.h"

static void require(bool holds, const char *property, const Diag *diag)
{
    if (holds)
        return;
    fprintf(stderr, "this does not hold: %s\n", property);
    diag_write(diag, stderr);
    abort();
}

/* Loading a machine takes far longer than reading an input, so each is kept. */
static const Machine *machine_for(Arena *arena, const char *text)
{
    static const char *const names[] = {"linux-x64", "linux-x86", "linux-arm64", "linux-arm"};
    static const Machine *machines[COUNT_OF(names)];
    static Arena lasting;
    size_t chosen = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (text_starts_with(text, arena_format(arena, "# %s\n", names[i])))
            chosen = i;
    }
    if (machines[chosen] == NULL) {
        Diag diag = {0};
        const Target *target = target_load(&lasting, names[chosen], NO_POSITION, &diag);
        require(target != NULL, "the target loads", &diag);
        machines[chosen] = machine_load(&lasting, target, &diag);
        require(machines[chosen] != NULL, "the machine loads", &diag);
    }
    return machines[chosen];
}

static void check_lir(Arena *arena, const Corpus *corpus)
{
    TextStream text;
    corpus_write(corpus, text_stream_open(&text));
    Corpus again = {.target = corpus->target};
    Diag diag = {0};
    require(corpus_parse(arena, text_stream_close(&text, arena), "written.lir", &again, &diag),
            "an imported corpus can be read", &diag);
    require(corpus_instruction_count(&again) == corpus_instruction_count(corpus),
            "it keeps its instructions", &diag);
}

/* Returns NULL, or why the function is skipped. */
static const char *use_function(Arena *arena, const Machine *machine, const MirFunction *function,
                                Corpus *corpus, FILE *written)
{
    Lowering *lowering = ARENA_NEW(arena, Lowering, 1);
    const char *problem = lower_function(arena, machine, function, lowering);
    if (problem != NULL) {
        write_stub(function, written);
        return problem;
    }
    ARRAY_PUSH(arena, &corpus->methods, lowering->method);
    write_obstacle(arena, machine, function);
    write_unallocated(arena, function, written);

    Random random = {lowering->method.operands.count};
    Candidate candidate = {.ordering = ordering_random(HEURISTIC_COUNT, &random)};
    Allocation allocation = allocate(arena, lowering->plan, &candidate, NULL);
    Diag diag = {0};
    require(allocation_check(&lowering->method, &allocation, &diag), "the checker agrees", &diag);
    write_allocated(arena, lowering, &allocation, true, written);
    return NULL;
}

static bool read_mir(Arena *arena, const char *path, Diag *diag)
{
    char *text = text_read_file(arena, path, LARGEST_LLVM_FILE, diag);
    MirModule module;
    if (text == NULL || !mir_parse(arena, machine_for(arena, text), text, path, &module, diag))
        return false;

    Corpus corpus = {.target = module.machine->target};
    TextStream written;
    write_preamble(arena, &module, text_stream_open(&written));
    for (size_t i = 0; i < module.functions.count; i++) {
        const MirFunction *function = &module.functions.items[i];
        const char *problem =
            use_function(arena, module.machine, function, &corpus, written.stream);
        if (problem != NULL)
            ARRAY_PUSH(arena, &corpus.skipped, (SkippedMethod){mir_symbol(function), problem});
    }
    text_stream_close(&written, arena);
    if (corpus.methods.count > 0)
        check_lir(arena, &corpus);
    return true;
}

const Reader reader = {"mir", "input.mir", read_mir};
