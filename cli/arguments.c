#include "cli/arguments.h"

#include <assert.h>
#include <string.h>

#include "base/parallel.h"
#include "base/settings.h"
#include "base/text.h"

enum {
    MAX_JOBS = 1024,
};

static size_t flag_index(const Arguments *arguments, const char *name)
{
    size_t index = 0;
    while (index < arguments->flag_count && !text_equals(arguments->flags[index].name, name))
        index++;
    return index;
}

static void refuse_unknown_flag(const Arguments *arguments, const char *name, Diag *diag)
{
    const char **names = ARENA_NEW(arguments->arena, const char *, arguments->flag_count);
    for (size_t i = 0; i < arguments->flag_count; i++)
        names[i] = arguments->flags[i].name;
    diag_error(diag, NO_POSITION, "unknown flag '%s'", name);
    diag_suggest(diag, name, names, arguments->flag_count);
}

/* Returns how many words the flag and its value take, or 0 on failure. */
static size_t parse_flag(Arguments *arguments, char *const *words, Diag *diag)
{
    const char *equals = strchr(words[0], '=');
    const char *name = arena_substring(arguments->arena, words[0], strcspn(words[0], "="));
    size_t index = flag_index(arguments, name);
    if (index == arguments->flag_count) {
        refuse_unknown_flag(arguments, name, diag);
        return 0;
    }

    const Flag *flag = &arguments->flags[index];
    if (arguments->values[index].count > 0 && !flag->repeats) {
        diag_error(diag, NO_POSITION, "%s is given twice", name);
        diag_help(diag, "keep one");
        return 0;
    }
    if (flag->value == NULL && equals != NULL) {
        diag_error(diag, NO_POSITION, "%s takes no value", name);
        diag_help(diag, "write just %s", name);
        return 0;
    }
    bool takes_next = flag->value != NULL && equals == NULL;
    if (takes_next && words[1] == NULL) {
        diag_error(diag, NO_POSITION, "%s needs a value", name);
        diag_help(diag, "write %s %s", name, flag->value);
        return 0;
    }

    const char *attached = equals != NULL ? equals + 1 : "";
    ARRAY_PUSH(arguments->arena, &arguments->values[index], takes_next ? words[1] : attached);
    return takes_next ? 2 : 1;
}

bool arguments_parse(Arena *arena, const Flag *flags, size_t flag_count, char *const *words,
                     Arguments *arguments, Diag *diag)
{
    *arguments = (Arguments){
        .arena = arena,
        .flags = flags,
        .flag_count = flag_count,
        .values = ARENA_NEW(arena, TextList, flag_count),
    };
    while (*words != NULL && !text_equals(*words, "--")) {
        size_t taken = 1;
        if ((*words)[0] == '-' && (*words)[1] != '\0')
            taken = parse_flag(arguments, words, diag);
        else
            ARRAY_PUSH(arena, &arguments->operands, *words);
        if (taken == 0)
            return false;
        words += taken;
    }
    for (size_t i = 1; words[0] != NULL && words[i] != NULL; i++)
        ARRAY_PUSH(arena, &arguments->rest, words[i]);
    return true;
}

const TextList *arguments_all(const Arguments *arguments, const char *flag)
{
    size_t index = flag_index(arguments, flag);
    assert(index < arguments->flag_count && "a command reads only flags that it lists");
    return &arguments->values[index];
}

bool arguments_has(const Arguments *arguments, const char *flag)
{
    return arguments_all(arguments, flag)->count > 0;
}

const char *arguments_text(const Arguments *arguments, const char *flag, const char *fallback)
{
    const TextList *values = arguments_all(arguments, flag);
    return values->count > 0 ? values->items[0] : fallback;
}

const char *arguments_require(const Arguments *arguments, const char *flag, Diag *diag)
{
    const char *text = arguments_text(arguments, flag, NULL);
    if (text == NULL) {
        const Flag *missing = &arguments->flags[flag_index(arguments, flag)];
        diag_error(diag, NO_POSITION, "%s is required", flag);
        diag_help(diag, "add %s %s: %s", flag, missing->value, missing->help);
    }
    return text;
}

/* A flag's value is read, and refused, just as a config's is. */
static const Setting *as_setting(const Arguments *arguments, const char *flag)
{
    if (!arguments_has(arguments, flag))
        return NULL;
    Setting *setting = ARENA_NEW(arguments->arena, Setting, 1);
    setting->key = flag;
    setting->text = arguments_text(arguments, flag, "");
    return setting;
}

bool arguments_unsigned(const Arguments *arguments, const char *flag, uint64_t least, uint64_t most,
                        uint64_t *out, Diag *diag)
{
    return settings_unsigned(as_setting(arguments, flag), least, most, out, diag);
}

bool arguments_number(const Arguments *arguments, const char *flag, double least, double most,
                      double *out, Diag *diag)
{
    return settings_number(as_setting(arguments, flag), least, most, out, diag);
}

bool arguments_choice(const Arguments *arguments, const char *flag, const char *const *names,
                      size_t count, size_t *out, Diag *diag)
{
    return settings_choice(as_setting(arguments, flag), names, count, out, diag);
}

const char *arguments_database(const Arguments *arguments)
{
    return arguments_text(arguments, "--db", DEFAULT_DATABASE);
}

bool arguments_jobs(const Arguments *arguments, size_t *jobs, Diag *diag)
{
    uint64_t count = parallel_core_count();
    if (!arguments_unsigned(arguments, "--jobs", 1, MAX_JOBS, &count, diag))
        return false;
    *jobs = count;
    return true;
}
