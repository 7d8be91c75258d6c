#include "base/settings.h"

#include <inttypes.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

const Setting *settings_get(const Setting *map, const char *key)
{
    if (map == NULL || map->kind != SETTING_MAP)
        return NULL;
    for (size_t i = 0; i < map->children.count; i++) {
        if (text_equals(map->children.items[i].key, key))
            return &map->children.items[i];
    }
    return NULL;
}

const Setting *settings_require(const Setting *map, const char *key, Diag *diag)
{
    const Setting *found = settings_get(map, key);
    if (found == NULL) {
        diag_error(diag, map->key_position, "%s lacks the key '%s'", map->key, key);
        diag_help(diag, "add '%s:' and its value", key);
    }
    return found;
}

bool settings_expect(const Setting *node, SettingKind kind, Diag *diag)
{
    static const struct {
        const char *name;
        const char *form;
    } kinds[] = {
        [SETTING_SCALAR] = {"a single value", "one word, number or quoted text"},
        [SETTING_LIST] = {"a list", "[first, second], or one '- item' a line"},
        [SETTING_MAP] = {"keys with values", "one indented 'key: value' a line"},
    };
    if (node == NULL || node->kind == kind)
        return true;
    diag_error(diag, node->position, "%s must be %s, not %s", node->key, kinds[kind].name,
               kinds[node->kind].name);
    diag_help(diag, "write %s", kinds[kind].form);
    return false;
}

static size_t index_of(const char *text, const char *const *names, size_t count)
{
    size_t index = 0;
    while (index < count && !text_equals(names[index], text))
        index++;
    return index;
}

bool settings_check_keys(const Setting *node, const char *const *keys, size_t count, Diag *diag)
{
    if (!settings_expect(node, SETTING_MAP, diag))
        return false;
    for (size_t i = 0; node != NULL && i < node->children.count; i++) {
        const Setting *child = &node->children.items[i];
        if (index_of(child->key, keys, count) == count) {
            diag_error(diag, child->key_position, "unknown key '%s' in %s", child->key, node->key);
            diag_suggest(diag, child->key, keys, count);
            return false;
        }
    }
    return true;
}

bool settings_text(const Setting *node, const char **out, Diag *diag)
{
    if (node == NULL)
        return true;
    if (!settings_expect(node, SETTING_SCALAR, diag))
        return false;
    if (node->text[0] == '\0') {
        diag_error(diag, node->key_position, "%s has no value", node->key);
        diag_help(diag, "give it one, or remove the line");
        return false;
    }
    *out = node->text;
    return true;
}

bool settings_flag(const Setting *node, bool *out, Diag *diag)
{
    static const char *const spellings[] = {"false", "true", "off", "on", "no", "yes"};
    if (node == NULL)
        return true;
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (strcasecmp(node->text, spellings[i]) == 0) {
            *out = i % 2 == 1;
            return true;
        }
    }
    diag_error(diag, node->position, "%s cannot be '%s'", node->key, node->text);
    diag_help(diag, "write true or false");
    return false;
}

bool settings_unsigned(const Setting *node, uint64_t least, uint64_t most, uint64_t *out,
                       Diag *diag)
{
    const char *text = NULL;
    if (!settings_text(node, &text, diag))
        return false;
    if (text == NULL)
        return true;

    uint64_t number = 0;
    if (!text_to_unsigned(text, &number) || number < least || number > most) {
        diag_error(diag, node->position, "%s cannot be '%s'", node->key, text);
        diag_help(diag, "write a whole number from %" PRIu64 " to %" PRIu64, least, most);
        return false;
    }
    *out = number;
    return true;
}

bool settings_number(const Setting *node, double least, double most, double *out, Diag *diag)
{
    const char *text = NULL;
    if (!settings_text(node, &text, diag))
        return false;
    if (text == NULL)
        return true;

    double number = 0;
    if (!text_to_double(text, &number) || number < least || number > most) {
        diag_error(diag, node->position, "%s cannot be '%s'", node->key, text);
        diag_help(diag, "write a number from %g to %g, with '.' as the decimal point", least, most);
        return false;
    }
    *out = number;
    return true;
}

bool settings_choice(const Setting *node, const char *const *names, size_t count, size_t *out,
                     Diag *diag)
{
    const char *text = NULL;
    if (!settings_text(node, &text, diag))
        return false;
    if (text == NULL)
        return true;

    size_t index = index_of(text, names, count);
    if (index == count) {
        diag_error(diag, node->position, "%s cannot be '%s'", node->key, text);
        diag_suggest(diag, text, names, count);
        return false;
    }
    *out = index;
    return true;
}
