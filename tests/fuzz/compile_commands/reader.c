/* A compile_commands.json, as far as the flags for clang. Response files are not read, since the
 * input names them, but their text goes through the same splitter as a command's. */
#include "tests/fuzz/reader.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "interop/project/build_flags.h"
#include "interop/project/moved.h"
#include "interop/project/shell_words.h"

static void require(bool holds, const char *property, const char *word)
{
    if (holds)
        return;
    fprintf(stderr, "this does not hold of '%s': %s\n", word, property);
    abort();
}

static void check_quoting(const char *word)
{
    Arena arena = {0};
    TextList again = {0};
    require(shell_words_split(&arena, text_shell_word(&arena, word), &again) && again.count == 1 &&
                text_equals(again.items[0], word),
            "quoted and split, a word is itself", word);
    arena_free(&arena);
}

static void check_kept(const char *flag)
{
    static const char *const harmful[] = {"-o", "-M", "-W", "-m", "-B", "-fplugin", "-Xclang=-l"};
    require(flag[0] == '-' && flag[1] != '\0' && flag[2] != '\0', "it is a whole flag", flag);
    for (size_t i = 0; i < COUNT_OF(harmful); i++)
        require(!text_starts_with(flag, harmful[i]), "it writes and loads nothing", flag);
}

static bool read_commands(Arena *arena, const char *path, Diag *diag)
{
    CompileCommands commands = {0};
    if (!compile_commands_read(arena, path, &commands, diag))
        return false;
    commands_follow_move(arena, path, &commands);
    for (size_t i = 0; i < commands.count; i++) {
        const CompileCommand *command = &commands.items[i];
        for (size_t j = 0; j < command->words.count; j++)
            check_quoting(command->words.items[j]);
        BuildFlags flags;
        build_flags_choose(arena, command, &flags);
        for (size_t j = 0; j < flags.kept.count; j++)
            check_kept(flags.kept.items[j]);
    }
    return true;
}

const Reader reader = {"compile_commands", "compile_commands.json", read_commands};
