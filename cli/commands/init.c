/* init.c: `lsratune init`. */
#include "base/memory.h"
#include "base/text.h"
#include "cli/command.h"
#include "tune/tune.h"

#define DEFAULT_CONFIG "lsratune.yaml"

static const Flag flags[] = {
    {"--corpus", "PATH", "a .lir file or folder to tune on (default: the bundled corpus)", true},
    {"--build", "COMMAND", "a shell command that builds the program here, to measure it", true},
    {"--run", "COMMAND", "one that runs it", true},
    {"-o", "FILE", "the config to write (default: " DEFAULT_CONFIG ")", false},
};

static void print_next_commands(Arena *arena, const StarterRequest *request)
{
    printf("Wrote %s. Edit it if you like, then run:\n", request->path);
    const char *path =
        arena_format(arena, "%s%s", request->path[0] == '-' ? "./" : "", request->path);
    const char *config = text_shell_word(arena, path);
    if (request->build.count == 0) {
        printf("  lsratune tune %s\n", config);
        return;
    }
    if (request->corpus.count == 0)
        printf("  lsratune measure %s --collect %s\n", config,
               text_shell_word(arena, starter_corpus_path(arena, path)));
    printf("  lsratune nightly %s -o site\n", config);
}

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
    StarterRequest request = {path, target, *corpus, *arguments_all(arguments, "--build"),
                              *arguments_all(arguments, "--run")};
    if ((request.build.count == 0) != (request.runs.count == 0)) {
        diag_error(invocation->diag, NO_POSITION, "--build and --run go together");
        diag_help(invocation->diag, "for example: lsratune init --build make --run './app 100'");
        return COMMAND_FAILED;
    }
    if (!starter_write(arena, &request, invocation->diag))
        return COMMAND_FAILED;
    print_next_commands(arena, &request);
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
