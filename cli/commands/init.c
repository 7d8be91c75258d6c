/* init.c: `lsratune init`. */
#include "base/memory.h"
#include "base/text.h"
#include "cli/command.h"
#include "tune/tune.h"

#define DEFAULT_CONFIG "lsratune.yaml"

static const Flag flags[] = {
    {"--corpus", "PATH", "a .lir file or folder to tune on (default: the bundled corpus)", true},
    {"-o", "FILE", "the config to write (default: " DEFAULT_CONFIG ")", false},
};

static CommandResult run_init(const Invocation *invocation)
{
    const Arguments *arguments = invocation->arguments;
    Arena *arena = invocation->arena;
    const char *target = arguments->operands.count > 0 ? arguments->operands.items[0] : NULL;
    const TextList *corpus = arguments_all(arguments, "--corpus");
    const char *path = arguments_text(arguments, "-o", DEFAULT_CONFIG);

    /* Under another name, `tune` might take it for a bundled config or a corpus. */
    if (!text_ends_with(path, ".yaml") && !text_ends_with(path, ".yml")) {
        diag_error(invocation->diag, NO_POSITION, "'%s' is not the name of a YAML file", path);
        diag_help(invocation->diag, "end it in .yaml, as in -o app.yaml");
        return COMMAND_FAILED;
    }
    if (!starter_write(arena, path, target, *corpus, invocation->diag))
        return COMMAND_FAILED;

    printf("Wrote %s. Edit it if you like, then run:\n", path);
    printf("  lsratune tune %s%s\n", path[0] == '-' ? "./" : "", text_shell_word(arena, path));
    return COMMAND_DONE;
}

const Command init_command = {
    .name = "init",
    .operands = "[TARGET]",
    .summary = "Write a commented config to edit",
    .example = "lsratune init linux-arm64 -o arm64.yaml",
    .most_operands = 1,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run_init,
};
