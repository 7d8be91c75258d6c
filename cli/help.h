/* help.h: what --help prints. The man page and the bash completion are made from this text. */
#ifndef CLI_HELP_H
#define CLI_HELP_H
#include "cli/command.h"

void print_overview(const Command *const *commands, size_t count, FILE *stream);
void print_help(Arena *arena, const Command *command);
#endif
