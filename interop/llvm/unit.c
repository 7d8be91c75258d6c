#include "interop/llvm/unit.h"

#include <string.h>

#include "base/files.h"
#include "base/text.h"
#include "interop/llvm/given_ir.h"

enum {
    MOST_NAMED_FLAGS = 20,
    STATUS_REJECTED = 1, /* of a tool that found an error in its input, and did not crash */
};

static void add_all(Arena *arena, TextList *words, const char *const *added)
{
    for (; *added != NULL; added++)
        ARRAY_PUSH(arena, words, *added);
}

static bool run(Unit *unit, Tool tool, const TextList *arguments, Diag *diag)
{
    return tool_run(unit->arena, unit->tools, tool, arguments, &unit->latest_run, diag);
}

void unit_blame_input(const Unit *unit, Diag *diag)
{
    if (unit->latest_run.status != STATUS_REJECTED)
        return;
    diag_error(diag, IN_FILE(unit->input.path), "%s", diag->message);
    diag_help(diag, "mend the file; any flags that clang needs go after --");
    if (!input_is_source(unit->input.kind))
        given_ir_blame_version(unit, diag);
}

const char *unit_path(const Unit *unit, const char *name)
{
    return arena_format(unit->arena, "%s/%s", unit->folder, name);
}

/* So that no tool takes the path for a flag. */
static const char *as_operand(Arena *arena, const char *path)
{
    return path[0] == '-' || path[0] == '@' ? arena_format(arena, "./%s", path) : path;
}

/* The input's flags come after ours, and so prevail, but before the NULL-terminated `task`. */
static bool run_clang(Unit *unit, const char *const *task, Diag *diag)
{
    static const char *const our_flags[] = {
        "-O2",
        "-fno-omit-frame-pointer",
        "-fno-vectorize",
        "-fno-slp-vectorize",
        "-fno-crash-diagnostics",
        "-ferror-limit=3",
        "-w",
        /* Unlike -w, this lets through what gcc only warns of, such as an undeclared function. */
        "-Wno-everything",
        NULL,
    };
    Arena *arena = unit->arena;
    const Machine *machine = unit->machine;
    TextList words = {0};
    ARRAY_PUSH(arena, &words, arena_format(arena, "--target=%s", machine->triple));
    ARRAY_PUSH(arena, &words, unit->input.kind == INPUT_CPP ? "-xc++" : "-xc");
    add_all(arena, &words, our_flags);
    text_list_add(arena, &words, machine->clang_flags.items, machine->clang_flags.count);
    text_list_add(arena, &words, unit->input.clang_flags.items, unit->input.clang_flags.count);
    ARRAY_PUSH(arena, &words, "-g0");
    add_all(arena, &words, task);
    return run(unit, TOOL_CLANG, &words, diag);
}

bool unit_assemble(Unit *unit, const char *input, const char *output, Diag *diag)
{
    return run_clang(unit, (const char *[]){"-c", "-x", "assembler", input, "-o", output, NULL},
                     diag);
}

const char *unit_dropped_flags(const Unit *unit)
{
    const char *text = "";
    for (size_t i = 0; i < unit->input.dropped_flags.count && i < MOST_NAMED_FLAGS; i++)
        text = arena_format(unit->arena, "%s %s", text, unit->input.dropped_flags.items[i]);
    return text;
}

static bool compile_source(Unit *unit, Diag *diag)
{
    const Machine *machine = unit->machine;
    unit->ir_path = unit_path(unit, "input.ll");
    unit->names_triple = true;
    const char *input = as_operand(unit->arena, unit->input.path);
    if (run_clang(unit, (const char *[]){"-S", "-emit-llvm", input, "-o", unit->ir_path, NULL},
                  diag))
        return true;

    unit_blame_input(unit, diag);
    if (unit_dropped_flags(unit)[0] != '\0')
        diag_help(diag, "to have a dropped flag back, give it after --:%s",
                  unit_dropped_flags(unit));
    if (strstr(diag->message, "file not found") != NULL && machine->packages != NULL)
        diag_help(diag,
                  "for the headers of %s, install Debian's %s%s; for your own, add: -- -I DIR",
                  machine->target->name, machine->packages,
                  unit->input.kind == INPUT_CPP ? " and the target's libstdc++" : "");
    return false;
}

bool unit_run_llc(Unit *unit, const char *const *flags, const char *input, const char *output,
                  Diag *diag)
{
    Arena *arena = unit->arena;
    static const char *const shared_flags[] = {
        "-O2",
        "-relocation-model=pic",
        /* MIR does not record that arguments are pushed, so resuming would miscompile calls. */
        "-no-x86-call-frame-opt",
        /* A function with no virtual registers is taken for SSA, which this pass cannot bear. */
        "-disable-postra-machine-licm",
        /* It makes several jumps share a jump table, whose edges then cannot be split. */
        "-disable-early-taildup",
        NULL,
    };
    TextList words = {0};
    add_all(arena, &words, shared_flags);
    if (!unit->names_triple)
        ARRAY_PUSH(arena, &words, arena_format(arena, "-mtriple=%s", unit->machine->triple));
    if (unit->build != NULL)
        text_list_add(arena, &words, unit->build->llc_flags.items, unit->build->llc_flags.count);
    add_all(arena, &words, flags);
    add_all(arena, &words, (const char *[]){as_operand(arena, input), "-o", output, NULL});
    return run(unit, TOOL_LLC, &words, diag);
}

bool unit_read_mir(const Unit *unit, const char *path, MirModule *module, Diag *diag)
{
    char *text = text_read_own_file(unit->arena, path, LARGEST_LLVM_FILE, diag);
    return text != NULL &&
           mir_parse(unit->arena, unit->machine, text, unit->input.path, module, diag);
}

static bool make_ir(Unit *unit, Diag *diag)
{
    if (input_is_source(unit->input.kind))
        return compile_source(unit, diag);
    if (unit->build == NULL)
        return given_ir_prepare(unit, diag);
    unit->names_triple = true;
    unit->ir_path = unit->input.path;
    return true;
}

static bool check_input(const Unit *unit, Diag *diag)
{
    if (!input_is_for_llvm(unit->input.kind)) {
        diag_error(diag, IN_FILE(unit->input.path), "cannot tell what kind of file this is");
        diag_help(diag, "its name must end in .c, .cpp, .cc, .cxx, .ll or .bc");
        return false;
    }
    if (!path_exists(unit->input.path)) {
        diag_error(diag, IN_FILE(unit->input.path), "there is no such file");
        diag_help(diag, "check the path");
        return false;
    }
    return true;
}

bool unit_open(Unit *unit, Diag *diag)
{
    if (!check_input(unit, diag))
        return false;
    unit->folder = folder_create_temporary(unit->arena, diag);
    if (unit->folder == NULL)
        return false;
    if (unit->input.kind == INPUT_MIR)
        return unit_read_mir(unit, unit->input.path, &unit->module, diag);

    const char *mir_path = unit_path(unit, UNIT_MIR_NAME);
    if (!make_ir(unit, diag))
        return false;
    if (!unit_run_llc(unit, (const char *[]){"-stop-before=greedy", NULL}, unit->ir_path, mir_path,
                      diag)) {
        unit_blame_input(unit, diag);
        return false;
    }
    return unit_read_mir(unit, mir_path, &unit->module, diag);
}

void unit_close(Unit *unit)
{
    if (unit->folder != NULL)
        folder_remove(unit->folder);
    unit->folder = NULL;
}
