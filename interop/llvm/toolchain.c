#include "interop/llvm/toolchain.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/text.h"

#define SUPPORTED_VERSION "19"

enum {
    LONGEST_QUOTE = 1500, /* of what a tool printed, in a message */
};

static const struct {
    const char *program;
    const char *variable;
    const char *package;
} tools[] = {
    [TOOL_CLANG] = {"clang-" SUPPORTED_VERSION, "LSRATUNE_CLANG", "clang-" SUPPORTED_VERSION},
    [TOOL_LLC] = {"llc-" SUPPORTED_VERSION, "LSRATUNE_LLC", "llvm-" SUPPORTED_VERSION},
    [TOOL_OPT] = {"opt-" SUPPORTED_VERSION, "LSRATUNE_OPT", "llvm-" SUPPORTED_VERSION},
    [TOOL_DEMANGLER] = {"llvm-cxxfilt-" SUPPORTED_VERSION, "LSRATUNE_CXXFILT",
                        "llvm-" SUPPORTED_VERSION},
};

static const char *program_of(Tool tool)
{
    const char *chosen = getenv(tools[tool].variable);
    return chosen != NULL && chosen[0] != '\0' ? chosen : tools[tool].program;
}

static void add_all(Arena *arena, Strings *words, const char *const *added)
{
    for (; *added != NULL; added++)
        ARRAY_PUSH(arena, words, *added);
}

static void help_install(Tool tool, Diag *diag)
{
    diag_help(diag, "install Debian's %s, or set %s to the path of LLVM %s's program",
              tools[tool].package, tools[tool].variable, SUPPORTED_VERSION);
}

char *tool_run(Arena *arena, Tool tool, const char *const *arguments, Diag *diag)
{
    Strings words = {0};
    ARRAY_PUSH(arena, &words, program_of(tool));
    add_all(arena, &words, arguments);
    ARRAY_PUSH(arena, &words, NULL);
    ProcessResult result = {0};
    if (!process_run(arena, &(ProcessRequest){.arguments = words.items}, &result, diag)) {
        diag_failure(diag, "LLVM %s is needed: %s", SUPPORTED_VERSION, diag->message);
        help_install(tool, diag);
        return NULL;
    }
    if (result.status != 0) {
        diag_failure(diag, "%s failed with status %d:\n%.*s", program_of(tool), result.status,
                     LONGEST_QUOTE, text_trim(result.errors));
        return NULL;
    }
    return result.output;
}

/* MIR changes from one version to the next. */
static bool check_version(Arena *arena, Tool tool, Diag *diag)
{
    const char *output = tool_run(arena, tool, (const char *[]){"--version", NULL}, diag);
    if (output == NULL)
        return false;
    const char *version = strstr(output, "version ");
    if (version != NULL && text_starts_with(version, "version " SUPPORTED_VERSION "."))
        return true;
    if (version == NULL)
        version = "of an unknown version";
    diag_failure(diag, "%s is %.*s, but only LLVM %s is supported", program_of(tool),
                 (int)strcspn(version, "\n("), version, SUPPORTED_VERSION);
    help_install(tool, diag);
    return false;
}

void unit_blame_input(const Unit *unit, Diag *diag)
{
    if (diag->help[0] == '\0' && strstr(diag->message, "failed with status 1:") != NULL)
        diag_error(diag, IN_FILE(unit->input), "%s", diag->message);
}

bool unit_has_suffix(const char *path, const char *suffix)
{
    const char *dot = strrchr(path, '.');
    return dot != NULL && strcasecmp(dot, suffix) == 0;
}

static bool is_source(const char *path)
{
    static const char *const suffixes[] = {".c", ".cpp", ".cc", ".cxx"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (unit_has_suffix(path, suffixes[i]))
            return true;
    }
    return false;
}

bool unit_accepts(const char *path)
{
    return is_source(path) || unit_has_suffix(path, ".ll") || unit_has_suffix(path, ".bc") ||
           unit_has_suffix(path, ".mir");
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

/* The user's flags come after ours, and so prevail, but before the NULL-terminated `task`. */
static bool run_clang(const Unit *unit, const char *const *task, Diag *diag)
{
    Arena *arena = unit->arena;
    const Machine *machine = unit->machine;
    Strings words = {0};
    ARRAY_PUSH(arena, &words, arena_format(arena, "--target=%s", machine->triple));
    add_all(arena, &words,
            (const char *[]){"-O2", "-fno-omit-frame-pointer", "-fno-vectorize",
                             "-fno-slp-vectorize", "-ferror-limit=3", "-w", NULL});
    for (size_t i = 0; i < machine->clang_flags.count; i++)
        ARRAY_PUSH(arena, &words, machine->clang_flags.items[i]);
    for (size_t i = 0; i < unit->clang_flag_count; i++)
        ARRAY_PUSH(arena, &words, unit->clang_flags[i]);
    ARRAY_PUSH(arena, &words, "-g0");
    add_all(arena, &words, task);
    ARRAY_PUSH(arena, &words, NULL);
    return tool_run(arena, TOOL_CLANG, words.items, diag) != NULL;
}

bool unit_assemble(const Unit *unit, const char *input, const char *output, Diag *diag)
{
    return run_clang(unit, (const char *[]){"-c", "-x", "assembler", input, "-o", output, NULL},
                     diag);
}

static bool compile_source(Unit *unit, Diag *diag)
{
    const Machine *machine = unit->machine;
    unit->ir_path = unit_path(unit, "input.ll");
    unit->names_triple = true;
    const char *input = as_operand(unit->arena, unit->input);
    if (!check_version(unit->arena, TOOL_CLANG, diag))
        return false;
    if (run_clang(unit, (const char *[]){"-S", "-emit-llvm", input, "-o", unit->ir_path, NULL},
                  diag))
        return true;

    unit_blame_input(unit, diag);
    if (strstr(diag->message, "file not found") != NULL && machine->packages != NULL)
        diag_help(diag, "for the headers of %s, install Debian's %s; for your own, add: -- -I DIR",
                  machine->target->name, machine->packages);
    return false;
}

bool unit_run_llc(Unit *unit, const char *const *flags, const char *input, const char *output,
                  Diag *diag)
{
    Arena *arena = unit->arena;
    if (!unit->has_checked_version && !check_version(arena, TOOL_LLC, diag))
        return false;
    unit->has_checked_version = true;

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
    Strings words = {0};
    add_all(arena, &words, shared_flags);
    if (!unit->names_triple)
        ARRAY_PUSH(arena, &words, arena_format(arena, "-mtriple=%s", unit->machine->triple));
    add_all(arena, &words, flags);
    add_all(arena, &words, (const char *[]){as_operand(arena, input), "-o", output, NULL});
    ARRAY_PUSH(arena, &words, NULL);
    return tool_run(arena, TOOL_LLC, words.items, diag) != NULL;
}

bool unit_read_mir(const Unit *unit, const char *path, MirModule *module, Diag *diag)
{
    char *text = text_read_file(unit->arena, path, LARGEST_LLVM_FILE, diag);
    return text != NULL && mir_parse(unit->arena, unit->machine, text, unit->input, module, diag);
}

/* Debug information refers to labels within functions, which splicing does not keep. */
static bool strip_debug_information(Unit *unit, const char *input, Diag *diag)
{
    unit->ir_path = unit_path(unit, "stripped.bc");
    const char *arguments[] = {"-strip-debug", as_operand(unit->arena, input), "-o", unit->ir_path,
                               NULL};
    if (tool_run(unit->arena, TOOL_OPT, arguments, diag) != NULL)
        return true;
    unit_blame_input(unit, diag);
    return false;
}

/* LLVM's reader takes no byte-order mark, so it is given a clean copy. */
static bool copy_ir_text(Unit *unit, Diag *diag)
{
    const char *text = text_read_file(unit->arena, unit->input, LARGEST_LLVM_FILE, diag);
    OutputFile copy;
    unit->ir_path = unit_path(unit, "input.ll");
    if (text == NULL || !output_file_open(&copy, unit->arena, unit->ir_path, diag))
        return false;
    unit->names_triple = strstr(text, "target triple") != NULL;
    fputs(text, copy.stream);
    return output_file_commit(&copy, diag) && (strstr(text, "!llvm.dbg.cu") == NULL ||
                                               strip_debug_information(unit, unit->ir_path, diag));
}

static bool make_ir(Unit *unit, Diag *diag)
{
    if (is_source(unit->input))
        return compile_source(unit, diag);
    if (unit_has_suffix(unit->input, ".ll"))
        return copy_ir_text(unit, diag);
    unit->names_triple = true;
    return strip_debug_information(unit, unit->input, diag);
}

static bool check_input(const Unit *unit, Diag *diag)
{
    if (!unit_accepts(unit->input)) {
        diag_error(diag, IN_FILE(unit->input), "cannot tell what kind of file this is");
        diag_help(diag, "its name must end in .c, .cpp, .cc, .cxx, .ll, .bc or .mir");
        return false;
    }
    if (!path_exists(unit->input)) {
        diag_error(diag, IN_FILE(unit->input), "there is no such file");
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
    if (unit_has_suffix(unit->input, ".mir"))
        return unit_read_mir(unit, unit->input, &unit->module, diag);

    const char *mir_path = unit_path(unit, "input.mir");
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
