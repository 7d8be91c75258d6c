#include "lsra/options.h"

static const struct {
    const char *name;
    bool is_on_by_default;
    const char *summary;
} options[OPTION_COUNT] = {
    [OPTION_RESOLUTION_CLEANUP] =
        {"resolution-cleanup", false,
         "Removes the moves, loads and stores that are redundant once edges are resolved."},
    [OPTION_LOOP_AWARENESS] =
        {"loop-awareness", false,
         "Spills idle values before a loop, loads those it uses, and stores in the colder block."},
    [OPTION_SPILL_AT_DEFINITION] =
        {"spill-at-definition", true,
         "Stores a spilled value that is defined once at its definition only."},
    [OPTION_MOVE_INSTEAD_OF_SPILL] =
        {"move-instead-of-spill", false,
         "Moves a value that is evicted or killed to a free register, if that is cheaper."},
    [OPTION_STORE_PLACEMENT] =
        {"store-placement", false,
         "Stores each spilled value at its definitions or at its evictions, whichever run less."},
};

static const struct {
    const char *name;
    Option option;
    float by_default;
} thresholds[THRESHOLD_COUNT] = {
    [THRESHOLD_COLD_SHARE] = {"cold-share", OPTION_LOOP_AWARENESS, 0.5F},
    [THRESHOLD_MOVE_COST] = {"move-cost", OPTION_MOVE_INSTEAD_OF_SPILL, 1},
    [THRESHOLD_MOVE_OPENING] = {"move-opening", OPTION_MOVE_INSTEAD_OF_SPILL, 1},
    [THRESHOLD_MOVE_CONFLICT] = {"move-conflict", OPTION_MOVE_INSTEAD_OF_SPILL, 2},
};

const char *option_name(Option option)
{
    return options[option].name;
}

const char *option_summary(Option option)
{
    return options[option].summary;
}

bool option_is_on(const Candidate *candidate, Option option)
{
    bool toggled = (candidate->toggles >> option & 1) != 0;
    return options[option].is_on_by_default != toggled;
}

void option_set(Candidate *candidate, Option option, bool on)
{
    if (option_is_on(candidate, option) != on)
        candidate->toggles ^= (uint8_t)(1U << option);
}

const char *threshold_name(Threshold threshold)
{
    return thresholds[threshold].name;
}

Option threshold_option(Threshold threshold)
{
    return thresholds[threshold].option;
}

float threshold_value(const Number *numbers, Threshold threshold)
{
    Number number = numbers[threshold];
    return number != 0 ? number_value(number) : thresholds[threshold].by_default;
}

/* Finds the name among the first `count` of the options and, after them, the thresholds. */
static bool find_gene(const char *name, SourcePosition position, size_t count, size_t *out,
                      Diag *diag)
{
    const char *names[OPTION_COUNT + THRESHOLD_COUNT];
    for (size_t i = 0; i < count; i++)
        names[i] = i < OPTION_COUNT ? options[i].name : thresholds[i - OPTION_COUNT].name;
    Setting setting = {
        .key = "an allocator option", .key_position = position, .position = position, .text = name};
    return settings_choice(&setting, names, count, out, diag);
}

bool option_find(const char *name, SourcePosition position, Option *out, Diag *diag)
{
    size_t index = 0;
    if (!find_gene(name, position, OPTION_COUNT, &index, diag))
        return false;
    *out = (Option)index;
    return true;
}

bool option_read(const Setting *node, Candidate *candidate, Diag *diag)
{
    size_t index = 0;
    if (!find_gene(node->key, node->key_position, OPTION_COUNT + THRESHOLD_COUNT, &index, diag))
        return false;
    if (index >= OPTION_COUNT) {
        double value = 0;
        if (!settings_number(node, NUMBER_LEAST, NUMBER_MOST, &value, diag))
            return false;
        candidate->numbers[index - OPTION_COUNT] = number_of(value);
        return true;
    }
    bool on = false;
    if (!settings_flag(node, &on, diag))
        return false;
    option_set(candidate, (Option)index, on);
    return true;
}
