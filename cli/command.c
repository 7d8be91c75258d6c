#include "cli/command.h"

#include <stdlib.h>

void print_json(json_t *value)
{
    /* Jansson makes no value of text that is not UTF-8, such as a file name in Latin-1. */
    if (value == NULL) {
        fputs("lsratune: error: the result holds a name that is not UTF-8, so is not JSON\n"
              "  help: rename the file, or leave out --json\n",
              stderr);
        exit(STATUS_BAD_INPUT);
    }
    json_dumpf(value, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(value);
}
