#include "cli/command.h"

void print_json(json_t *value)
{
    json_write(value, stdout);
}
