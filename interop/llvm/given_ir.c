#include "interop/llvm/given_ir.h"

#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    SUPPORTED_LLVM = 19,
    LAST_SUPPORTED_RUST = 86, /* of version 1 */
};

/* Returns what opt made of `input`, which it leaves in the unit's file `name`; or NULL. */
static char *run_opt(Unit *unit, const char *passes, const char *input, const char *name,
                     Diag *diag)
{
    Arena *arena = unit->arena;
    const char *flags[] = {"-strip-debug",
                           "-vectorize-loops=false",
                           "-vectorize-slp=false",
                           "-S",
                           arena_format(arena, "-passes=%s", passes),
                           "-o",
                           unit_path(unit, name),
                           "--",
                           input};
    TextList words = {0};
    if (!unit->names_triple)
        ARRAY_PUSH(arena, &words, arena_format(arena, "-mtriple=%s", unit->machine->triple));
    text_list_add(arena, &words, flags, COUNT_OF(flags));
    if (tool_run(arena, unit->tools, TOOL_OPT, &words, &unit->latest_run, diag))
        return text_read_own_file(arena, unit_path(unit, name), LARGEST_LLVM_FILE, diag);
    unit_blame_input(unit, diag);
    return NULL;
}

static size_t count_allocas(const char *text)
{
    size_t count = 0;
    for (const char *at = text; (at = strstr(at, " = alloca ")) != NULL; at++)
        count++;
    return count;
}

/* -O0 forbids optimising each function, and with that, inlining it. */
static void allow_optimising(char *text)
{
    static const char *const bans[] = {" optnone", " noinline"};
    for (char *line = text; (line = strstr(line, "\nattributes #")) != NULL;) {
        size_t length = strcspn(++line, "\"\n");
        for (size_t i = 0; i < COUNT_OF(bans); i++) {
            char *ban = memmem(line, length, bans[i], strlen(bans[i]));
            if (ban == NULL)
                break;
            memset(ban, ' ', strlen(bans[i]));
        }
    }
}

/* Before optimisation, variables live in memory, and no allocator has a say. Afterwards, hardly any
 * that is left there could be in a register. */
static bool optimise_if_needed(Unit *unit, char *text, Diag *diag)
{
    size_t alloca_count = count_allocas(text);
    if (alloca_count == 0)
        return true;
    const char *path = unit_path(unit, "allowed.ll");
    allow_optimising(text);
    const char *promoted = output_write_text(path, text, diag)
                               ? run_opt(unit, "mem2reg", path, "promoted.ll", diag)
                               : NULL;
    if (promoted == NULL || 4 * count_allocas(promoted) > 3 * alloca_count)
        return promoted != NULL;
    unit->ir_path = unit_path(unit, "optimised.ll");
    return run_opt(unit, "default<O2>", path, "optimised.ll", diag) != NULL;
}

static bool names_triple(const char *text)
{
    for (const char *line = text; line != NULL; line = strchr(line, '\n')) {
        line += strspn(line, " \t\n");
        if (text_starts_with(line, "target triple"))
            return true;
    }
    return false;
}

bool given_ir_prepare(Unit *unit, Diag *diag)
{
    const char *path = unit->input.path;
    char *text = NULL;
    unit->names_triple = true; /* until bitcode has been read, so that its own is not overruled */
    if (unit->input.kind == INPUT_LLVM_TEXT) {
        /* LLVM's reader takes no byte-order mark, so it is given a clean copy. */
        text = text_read_file(unit->arena, path, LARGEST_LLVM_FILE, diag);
        path = unit->ir_path = unit_path(unit, "input.ll");
        if (text == NULL || !output_write_text(path, text, diag))
            return false;
        unit->names_triple = names_triple(text);
    }
    if (text == NULL || strstr(text, "!llvm.dbg.cu") != NULL) {
        unit->ir_path = unit_path(unit, "stripped.ll");
        text = run_opt(unit, "verify", path, "stripped.ll", diag);
        if (text == NULL)
            return false;
        unit->names_triple = names_triple(text);
    }
    return optimise_if_needed(unit, text, diag);
}

static bool names_version_over(const char *text, const char *mark, unsigned long most)
{
    const char *found = strstr(text, mark);
    return found != NULL && strtoul(found + strlen(mark), NULL, 10) > most;
}

static bool is_newer(const char *text)
{
    static const char *const newer_words[] = {" captures(", " samesign ", " dead_on_return ",
                                              "errnomem:"};
    for (size_t i = 0; i < COUNT_OF(newer_words); i++) {
        if (strstr(text, newer_words[i]) != NULL)
            return true;
    }
    return names_version_over(text, "Producer: 'LLVM", SUPPORTED_LLVM) ||
           names_version_over(text, "clang version ", SUPPORTED_LLVM) ||
           names_version_over(text, "rustc version 1.", LAST_SUPPORTED_RUST);
}

void given_ir_blame_version(const Unit *unit, Diag *diag)
{
    Diag unused;
    const char *text = unit->input.kind == INPUT_LLVM_TEXT
                           ? text_read_own_file(unit->arena, unit_path(unit, "input.ll"),
                                                LARGEST_LLVM_FILE, &unused)
                           : unit->latest_run.errors;
    if (text == NULL || !is_newer(text))
        return;
    diag_error(diag, IN_FILE(unit->input.path),
               "it is from a newer LLVM, and LLVM %d cannot read it", SUPPORTED_LLVM);
    diag_help(diag, "make it with clang-%d, or with rustc 1.%d or older", SUPPORTED_LLVM,
              LAST_SUPPORTED_RUST);
}
