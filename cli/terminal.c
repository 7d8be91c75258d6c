#include "cli/terminal.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.h"

enum {
    DEFAULT_COLUMNS = 80,
};

bool terminal_is_present(void)
{
    const char *kind = getenv("TERM");
    return isatty(STDERR_FILENO) && (kind == NULL || !text_equals(kind, "dumb"));
}

int terminal_columns(void)
{
    struct winsize size = {0};
    bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return known ? size.ws_col : DEFAULT_COLUMNS;
}

void print_diag(const Diag *diag)
{
    const char *no_colour = getenv("NO_COLOR");
    if (terminal_is_present() && (no_colour == NULL || no_colour[0] == '\0'))
        diag_write_in_colour(diag, stderr);
    else
        diag_write(diag, stderr);
}
