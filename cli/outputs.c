#include "cli/outputs.h"

#include <sys/stat.h>

bool check_output_spares_inputs(const Arguments *arguments, const char *output, Diag *diag)
{
    struct stat written;
    if (stat(output, &written) != 0)
        return true;
    for (size_t i = 0; i < arguments->operands.count; i++) {
        struct stat read;
        if (stat(arguments->operands.items[i], &read) == 0 && read.st_dev == written.st_dev &&
            read.st_ino == written.st_ino) {
            diag_error(diag, IN_FILE(output), "the output would overwrite an input");
            diag_help(diag, "give the output another path");
            return false;
        }
    }
    return true;
}
