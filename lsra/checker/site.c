#include "lsra/checker/site.h"

#include <stdarg.h>

static void describe(const Site *site, char *text, size_t size)
{
    const Method *method = site->method;
    if (site->block == NO_ID) {
        snprintf(text, size, "prolog");
        return;
    }
    Label block = method_block_label(method, site->block);
    if (site->successor != NO_ID) {
        snprintf(text, size, "edge %s -> %s", block.text,
                 method_block_label(method, site->successor).text);
    } else if (site->instruction != NO_ID) {
        snprintf(text, size, "block %s, instruction %u (%s)", block.text,
                 site->instruction - method->blocks.items[site->block].first_instruction + 1,
                 method->instructions.items[site->instruction].opcode);
    } else {
        snprintf(text, size, "block %s", block.text);
    }
}

bool site_fault(const Site *site, const char *format, ...)
{
    char place[256];
    describe(site, place, sizeof place);
    char fault[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault, sizeof fault, format, arguments);
    va_end(arguments);

    diag_failure(site->diag, "wrong allocation of %.1000s: %s: %s", site->method->name, place,
                 fault);
    diag_help(site->diag, "the allocator is at fault; 'lsratune alloc' shows the code");
    return false;
}

const char *site_location(const Site *site, Register reg)
{
    const Target *target = site->method->target;
    if (reg == NO_REGISTER)
        return "its slot";
    return reg < target->register_count ? target->register_names[reg] : "an unknown register";
}
