/* help.c: what --help prints. The man page and the bash completion are made from this text. */
#include "cli/command.h"

void print_overview(const Command *const *commands, size_t count, FILE *stream)
{
    fputs("lsratune tunes the order of a linear-scan allocator's register heuristics.\n\n"
          "usage: lsratune COMMAND [ARGUMENTS]\n"
          "       lsratune --version\n\n",
          stream);
    for (size_t i = 0; i < count; i++)
        fprintf(stream, "  %-8s  %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n'lsratune COMMAND --help' lists a command's flags, with an example. To start:\n"
          "lsratune tune linux-x64 && lsratune explain && lsratune report -o out/report\n",
          stream);
}

void print_help(Arena *arena, const Command *command)
{
    printf("%s\n\nusage: lsratune %s [FLAGS]", command->summary, command->name);
    if (command->operands[0] != '\0')
        printf(" %s", command->operands);
    if (command->rest != NULL)
        printf(" [-- %s]", command->rest);
    fputs("\n\n", stdout);

    for (size_t i = 0; i < command->flag_count; i++) {
        const Flag *flag = &command->flags[i];
        const char *value = flag->value != NULL ? flag->value : "";
        printf("  %-22s  %s%s\n", arena_format(arena, "%s %s", flag->name, value), flag->help,
               flag->repeats ? " (may be repeated)" : "");
    }
    printf("\nexample: %s\n", command->example);
}
