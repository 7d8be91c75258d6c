/* settings.c: a config's `measure` section. */
#include "base/files.h"
#include "base/memory.h"
#include "fitness/measure.h"

enum {
    DEFAULT_REPEATS = 10,
    LEAST_REPEATS = 4,
    MOST_REPEATS = 1000,
    DEFAULT_TIMEOUT_SECONDS = 3600,
    LONGEST_TIMEOUT_SECONDS = 7 * 24 * 3600,
};

static bool read_command(Arena *arena, const Setting *node, TextList *commands, Diag *diag)
{
    const char *command = NULL;
    if (!settings_text(node, &command, diag))
        return false;
    /* An evaluator's `run` is a list of words, so this mistake is an easy one. */
    if (command[0] == '-') {
        diag_error(diag, node->position, "'%s' is not a command", command);
        diag_help(diag, "each item is a whole shell command, as in [./configure, make -j4]");
        return false;
    }
    ARRAY_PUSH(arena, commands, command);
    return true;
}

static bool read_commands(Arena *arena, const Setting *section, const char *key, TextList *commands,
                          Diag *diag)
{
    const Setting *node = settings_require(section, key, diag);
    if (node == NULL)
        return false;
    if (node->kind != SETTING_LIST || node->children.count == 0)
        return read_command(arena, node, commands, diag);
    for (size_t i = 0; i < node->children.count; i++) {
        if (!read_command(arena, &node->children.items[i], commands, diag))
            return false;
    }
    return true;
}

const MeasureSettings *measure_settings_read(Arena *arena, const Setting *section, Diag *diag)
{
    static const char *const keys[] = {"build", "run", "folder", "profile", "repeats", "timeout"};
    MeasureSettings *settings = ARENA_NEW(arena, MeasureSettings, 1);
    *settings = (MeasureSettings){
        .position = section->key_position,
        .repeats = DEFAULT_REPEATS,
        .timeout_seconds = DEFAULT_TIMEOUT_SECONDS,
    };
    const char *folder = ".";
    bool is_read = settings_check_keys(section, keys, COUNT_OF(keys), diag) &&
                   read_commands(arena, section, "build", &settings->build, diag) &&
                   read_commands(arena, section, "run", &settings->runs, diag) &&
                   settings_text(settings_get(section, "folder"), &folder, diag) &&
                   settings_flag(settings_get(section, "profile"), &settings->profiles, diag) &&
                   settings_unsigned(settings_get(section, "repeats"), LEAST_REPEATS, MOST_REPEATS,
                                     &settings->repeats, diag) &&
                   settings_number(settings_get(section, "timeout"), 0.01, LONGEST_TIMEOUT_SECONDS,
                                   &settings->timeout_seconds, diag);
    settings->folder = path_absolute(arena, path_beside(arena, section->position.path, folder));
    return is_read ? settings : NULL;
}
