#include "lsra/options.h"

#include <string.h>

#include "base/settings.h"
#include "base/text.h"

static const char *const names[OPTION_COUNT] = {
    [OPTION_RESOLUTION_CLEANUP] = "resolution-cleanup",
    [OPTION_LOOP_AWARENESS] = "loop-awareness",
    [OPTION_SPILL_AT_DEFINITION] = "spill-at-definition",
};

const char *option_name(Option option)
{
    return names[option];
}

bool option_is_on(const Candidate *candidate, Option option)
{
    bool by_default = option == OPTION_SPILL_AT_DEFINITION;
    bool toggled = (candidate->toggles >> option & 1) != 0;
    return by_default != toggled;
}

void option_set(Candidate *candidate, Option option, bool on)
{
    if (option_is_on(candidate, option) != on)
        candidate->toggles ^= (uint8_t)(1U << option);
}

bool option_find(const char *name, SourcePosition position, Option *out, Diag *diag)
{
    Setting setting = {
        .key = "an allocator option", .key_position = position, .position = position, .text = name};
    size_t index = 0;
    if (!settings_choice(&setting, names, OPTION_COUNT, &index, diag))
        return false;
    *out = (Option)index;
    return true;
}

/* `named` has a bit for each option that has been set so far. */
static bool parse_setting(const char *text, SourcePosition position, unsigned *named,
                          Candidate *candidate, Diag *diag)
{
    const char *equals = strchr(text, '=');
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(text, "="), text);
    Option option = OPTION_COUNT;
    if (!option_find(name, position, &option, diag))
        return false;
    if ((*named >> option & 1) != 0) {
        diag_error(diag, position, "the option %s is repeated", name);
        diag_help(diag, "keep one of the two");
        return false;
    }
    *named |= 1U << option;

    Setting value = {.key = name, .position = position, .text = equals != NULL ? equals + 1 : ""};
    bool on = false;
    if (!settings_flag(&value, &on, diag)) {
        diag_help(diag, "write %s=on or %s=off", name, name);
        return false;
    }
    option_set(candidate, option, on);
    return true;
}

bool option_parse_each(TextList settings, Candidate *candidate, Diag *diag)
{
    unsigned named = 0;
    for (size_t i = 0; i < settings.count; i++) {
        if (!parse_setting(settings.items[i], NO_POSITION, &named, candidate, diag))
            return false;
    }
    return true;
}

bool option_parse_list(char *list, SourcePosition position, Candidate *candidate, Diag *diag)
{
    unsigned named = 0;
    while (list != NULL) {
        if (!parse_setting(text_trim(strsep(&list, ",")), position, &named, candidate, diag))
            return false;
    }
    return true;
}
