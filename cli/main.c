/* main.c: finds the command, runs it, and turns its result into an exit status. */
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/inputs.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/meter.h"
#include "cli/terminal.h"
#include "cli/version.h"

static const Command *const commands[] = {
    &init_command,    &import_command,  &record_command, &score_command,   &alloc_command,
    &tune_command,    &explain_command, &report_command, &nightly_command, &confirm_command,
    &measure_command, &runs_command,    &prune_command,  &compile_command, &cc_command,
    &cpp_command,     &compare_command, &infer_command,  &prove_command,   &rewrite_command,
};

static const Command *find_command(const char *name, Diag *diag)
{
    const char *names[COUNT_OF(commands)];
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        names[i] = commands[i]->name;
        if (text_equals(names[i], name))
            return commands[i];
    }
    diag_error(diag, NO_POSITION, "unknown command '%s'", name);
    diag_suggest(diag, name, names, COUNT_OF(names));
    return NULL;
}

static bool is_help_flag(const char *word)
{
    return text_equals(word, "--help") || text_equals(word, "-h");
}

static bool asks_for_help(const Command *command, char *const *words)
{
    if (command->takes_any_words)
        return words[1] != NULL && words[2] == NULL && is_help_flag(words[1]);
    for (; *words != NULL && !text_equals(*words, "--"); words++) {
        if (is_help_flag(*words))
            return true;
    }
    return false;
}

static bool check_operands(const Command *command, const Arguments *arguments, Diag *diag)
{
    const TextList *operands = &arguments->operands;
    if (operands->count < command->least_operands)
        diag_error(diag, NO_POSITION, "%s needs %s", command->name, command->operands);
    else if (operands->count > command->most_operands)
        diag_error(diag, NO_POSITION, "unexpected '%s'", operands->items[command->most_operands]);
    else if (arguments->rest.count > 0 && command->rest == NULL)
        diag_error(diag, NO_POSITION, "%s takes nothing after '--'", command->name);
    else
        return true;
    diag_help(diag, "for example: %s", command->example);
    return false;
}

static bool read_arguments(Arena *arena, const Command *command, char *const *words,
                           Arguments *arguments, Diag *diag)
{
    if (!command->takes_any_words)
        return arguments_parse(arena, command->flags, command->flag_count, words, arguments,
                               diag) &&
               check_operands(command, arguments, diag);
    *arguments = (Arguments){.arena = arena};
    for (; *words != NULL; words++)
        ARRAY_PUSH(arena, &arguments->operands, *words);
    return true;
}

static CommandResult run(Arena *arena, char *const *words, int *passed_status, Diag *diag)
{
    if (is_help_flag(words[0]) || (text_equals(words[0], "help") && words[1] == NULL)) {
        print_overview(commands, COUNT_OF(commands), stdout);
        return COMMAND_DONE;
    }
    if (text_equals(words[0], "--version")) {
        print_version();
        return COMMAND_DONE;
    }
    bool by_help_command = text_equals(words[0], "help");
    const Command *command = find_command(words[by_help_command ? 1 : 0], diag);
    if (command == NULL)
        return COMMAND_FAILED;
    if (by_help_command || asks_for_help(command, words)) {
        print_help(arena, command);
        return COMMAND_DONE;
    }

    Arguments arguments;
    if (!read_arguments(arena, command, words + 1, &arguments, diag))
        return COMMAND_FAILED;

    Meter meter;
    meter_start(&meter);
    CommandResult result =
        command->run(&(Invocation){arena, &arguments, &meter.progress, diag, passed_status});
    meter_finish(&meter);
    return result;
}

static void on_abort(int signal_number)
{
    (void)signal_number;
    static const char message[] = "lsratune: error: out of memory, or an internal check failed\n";
    ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    (void)written;
    _exit(STATUS_FAILURE);
}

int main(int count, char **words)
{
    if (count < 2) {
        print_overview(commands, COUNT_OF(commands), stderr);
        return STATUS_BAD_INPUT;
    }
    signal(SIGABRT, on_abort);
    /* A write past the limit on file size then fails, and is reported, as on a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    /* If our parent ignored it, the exit status of every child would be lost. */
    signal(SIGCHLD, SIG_DFL);
    inputs_start_noting();

    Arena arena = {0};
    Diag diag = {0};
    int passed_status = 0;
    CommandResult result = run(&arena, words + 1, &passed_status, &diag);
    arena_free(&arena);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        diag_failure(&diag, "cannot write the results: %s", strerror(errno));
        result = COMMAND_FAILED;
    }

    if (result == COMMAND_FAILED)
        print_diag(&diag);
    if (passed_status != 0)
        return passed_status;
    if (result != COMMAND_FAILED)
        return result == COMMAND_DONE ? STATUS_SUCCESS : STATUS_NEGATIVE;
    return diag.kind == DIAG_BAD_INPUT ? STATUS_BAD_INPUT : STATUS_FAILURE;
}
