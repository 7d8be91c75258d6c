/* target.c: reads a target's YAML file. docs/formats.md describes the keys. */
#include "ir/target.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

#include "base/memory.h"
#include "base/text.h"

#define VOLATILE_SET "volatile"

enum {
    LONGEST_NAME = 31,
    WIDEST_PAIR_HALF = 127,
};

static bool is_name(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '.')
        length++;
    return text[length] == '\0' && length > 0 && length <= LONGEST_NAME;
}

/* Registers, classes and sets share one space of names. */
static bool check_new_name(const Target *target, const char *name, SourcePosition position,
                           Diag *diag)
{
    if (!is_name(name)) {
        diag_error(diag, position, "'%s' cannot be a name", name);
        diag_help(diag, "use up to %d letters, digits, '_' and '.'", LONGEST_NAME);
        return false;
    }
    RegSet set = 0;
    if (target_find_register(target, name) != NO_REGISTER || target_find_set(target, name, &set) ||
        text_equals(name, "none")) {
        diag_error(diag, position, "the name '%s' is taken", name);
        diag_help(diag, "give each register, class and set a name of its own");
        return false;
    }
    return true;
}

/* Every target has a set of this name, which no register or class may hide. */
static bool check_not_volatile(const char *name, SourcePosition position, Diag *diag)
{
    if (!text_equals(name, VOLATILE_SET))
        return true;
    diag_error(diag, position, "only a set can be named '" VOLATILE_SET "'");
    diag_help(diag, "choose another name");
    return false;
}

static bool read_cost(const Setting *node, Cost *out, Diag *diag)
{
    double units = 0;
    if (!settings_number(node, 0, (double)MAX_COST / COST_UNIT, &units, diag))
        return false;
    *out = (Cost)lround(units * COST_UNIT);
    return true;
}

static bool require_cost(const Setting *costs, const char *key, Cost *out, Diag *diag)
{
    const Setting *node = settings_require(costs, key, diag);
    return node != NULL && read_cost(node, out, diag);
}

static const Setting *require_list(const Setting *map, const char *key, Diag *diag)
{
    const Setting *list = settings_require(map, key, diag);
    if (list == NULL || !settings_expect(list, SETTING_LIST, diag))
        return NULL;
    if (list->children.count == 0) {
        diag_error(diag, list->position, "%s is empty", key);
        diag_help(diag, "list at least one register");
        return NULL;
    }
    return list;
}

static bool read_members(Target *target, RegisterClass *class, const Setting *node, Diag *diag)
{
    const Setting *list = require_list(node, "registers", diag);
    if (list == NULL)
        return false;
    for (size_t i = 0; i < list->children.count; i++) {
        const Setting *item = &list->children.items[i];
        const char *name = NULL;
        if (!settings_text(item, &name, diag) ||
            !check_new_name(target, name, item->position, diag) ||
            !check_not_volatile(name, item->position, diag))
            return false;
        if (target->register_count == MAX_REGISTERS) {
            diag_error(diag, item->position, "a target has at most %d registers", MAX_REGISTERS);
            diag_help(diag, "leave out those that are never allocated");
            return false;
        }
        class->members |= regset_of((Register)target->register_count);
        target->register_names[target->register_count++] = name;
    }
    return true;
}

/* Adds a register of the class to a set that must not have it yet. */
static bool read_member(const Target *target, const RegisterClass *class, const Setting *item,
                        RegSet *set, Register *out, Diag *diag)
{
    const char *name = NULL;
    if (!settings_text(item, &name, diag))
        return false;
    *out = target_find_register(target, name);
    if (*out == NO_REGISTER || !regset_has(class->members, *out)) {
        diag_error(diag, item->position, "'%s' is not a register of class %s", name, class->name);
        diag_suggest(diag, name, &target->register_names[regset_lowest(class->members)],
                     regset_count(class->members));
        return false;
    }
    if (regset_has(*set, *out)) {
        diag_error(diag, item->position, "%s repeats '%s'", item->key, name);
        diag_help(diag, "list each register once");
        return false;
    }
    *set |= regset_of(*out);
    return true;
}

static bool read_subset(const Target *target, const RegisterClass *class, const Setting *list,
                        RegSet *set, Diag *diag)
{
    if (!settings_expect(list, SETTING_LIST, diag))
        return false;
    for (size_t i = 0; list != NULL && i < list->children.count; i++) {
        Register reg = 0;
        if (!read_member(target, class, &list->children.items[i], set, &reg, diag))
            return false;
    }
    return true;
}

static bool read_order(const Target *target, RegisterClass *class, const Setting *node, Diag *diag)
{
    const Setting *list = require_list(node, "order", diag);
    if (list == NULL)
        return false;
    for (size_t i = 0; i < list->children.count; i++) {
        Register reg = 0;
        if (!read_member(target, class, &list->children.items[i], &class->allocatable, &reg, diag))
            return false;
        class->order[class->order_count++] = reg;
    }
    return true;
}

static bool read_pairs(const Target *target, RegisterClass *class, const Setting *node, Diag *diag)
{
    const Setting *starts = settings_get(node, "pair_starts");
    uint64_t above = 0;
    if (!settings_unsigned(settings_get(node, "pair_above"), 1, WIDEST_PAIR_HALF, &above, diag) ||
        !read_subset(target, class, starts, &class->pair_starts, diag) ||
        (starts != NULL && settings_require(node, "pair_above", diag) == NULL))
        return false;
    class->pair_above = (unsigned)above;

    Register last = regset_highest(class->members);
    if (starts == NULL) {
        for (Register reg = regset_lowest(class->members); above > 0 && reg < last; reg += 2)
            class->pair_starts |= regset_of(reg);
    } else if (regset_has(class->pair_starts, last) ||
               (class->pair_starts & class->pair_starts << 1) != 0) {
        diag_error(diag, starts->position, "pairs overlap, or run past the end of the class");
        diag_help(diag, "a pair is a start and the next register, which cannot start another");
        return false;
    }
    return true;
}

/* Those that are absent stay as they are. */
static bool read_class_costs(RegisterClass *class, const Setting *costs, Diag *diag)
{
    static const char *const keys[] = {"move", "exchange", "load",    "store",
                                       "save", "any_save", "odd_save"};
    Cost *fields[COUNT_OF(keys)] = {&class->move, &class->exchange, &class->load,    &class->store,
                                    &class->save, &class->any_save, &class->odd_save};
    if (!settings_check_keys(costs, keys, COUNT_OF(keys), diag))
        return false;
    class->has_exchange |= settings_get(costs, "exchange") != NULL;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const Setting *cost = settings_get(costs, keys[i]);
        if (cost != NULL && !read_cost(cost, fields[i], diag))
            return false;
    }
    return true;
}

static bool require_class_costs(RegisterClass *class, const Setting *node, Diag *diag)
{
    const Setting *costs = settings_require(node, "costs", diag);
    return costs != NULL && read_class_costs(class, costs, diag) &&
           settings_require(costs, "move", diag) && settings_require(costs, "load", diag) &&
           settings_require(costs, "store", diag) && settings_require(costs, "save", diag);
}

static bool read_class(Target *target, const Setting *node, Diag *diag)
{
    static const char *const keys[] = {"registers",  "order",       "callee_saved", "floating",
                                       "pair_above", "pair_starts", "costs"};
    if (!check_new_name(target, node->key, node->key_position, diag) ||
        !check_not_volatile(node->key, node->key_position, diag) ||
        !settings_check_keys(node, keys, COUNT_OF(keys), diag))
        return false;
    RegisterClass *class = &target->classes[target->class_count++];
    class->name = node->key;
    return read_members(target, class, node, diag) && read_order(target, class, node, diag) &&
           read_subset(target, class, settings_get(node, "callee_saved"), &target->callee_saved,
                       diag) &&
           settings_flag(settings_get(node, "floating"), &class->is_floating, diag) &&
           read_pairs(target, class, node, diag) && require_class_costs(class, node, diag);
}

static bool read_classes(Target *target, Diag *diag)
{
    const Setting *classes = settings_require(target->settings, "classes", diag);
    if (classes == NULL || !settings_expect(classes, SETTING_MAP, diag))
        return false;
    if (classes->children.count == 0 || classes->children.count > MAX_CLASSES) {
        diag_error(diag, classes->key_position, "the target has %zu classes",
                   classes->children.count);
        diag_help(diag, "give it from 1 to %d", MAX_CLASSES);
        return false;
    }
    for (size_t i = 0; i < classes->children.count; i++) {
        if (!read_class(target, &classes->children.items[i], diag))
            return false;
    }
    return true;
}

static bool read_set(Arena *arena, Target *target, const Setting *list, Diag *diag)
{
    if (!check_new_name(target, list->key, list->key_position, diag) ||
        !settings_expect(list, SETTING_LIST, diag))
        return false;
    if (target->sets.count == MAX_NAMED_SETS) {
        diag_error(diag, list->key_position, "a target has at most %d sets", MAX_NAMED_SETS);
        diag_help(diag, "remove some: a .lir file can list registers instead");
        return false;
    }
    NamedSet set = {.name = list->key};
    for (size_t i = 0; i < list->children.count; i++) {
        const Setting *item = &list->children.items[i];
        const char *text = NULL;
        RegSet part = 0;
        if (!settings_text(item, &text, diag) ||
            !target_parse_set(target, text, item->position, &part, diag))
            return false;
        set.registers |= part;
    }
    ARRAY_PUSH(arena, &target->sets, set);
    return true;
}

static bool read_sets(Arena *arena, Target *target, Diag *diag)
{
    const Setting *sets = settings_get(target->settings, "sets");
    if (!settings_expect(sets, SETTING_MAP, diag))
        return false;
    if (settings_get(sets, VOLATILE_SET) == NULL) {
        RegSet all = ~(RegSet)0 >> (MAX_REGISTERS - target->register_count);
        ARRAY_PUSH(arena, &target->sets, (NamedSet){VOLATILE_SET, all & ~target->callee_saved});
    }
    for (size_t i = 0; sets != NULL && i < sets->children.count; i++) {
        if (!read_set(arena, target, &sets->children.items[i], diag))
            return false;
    }
    return true;
}

static uint64_t hash_name(const char *name, uint64_t hash)
{
    return XXH3_64bits_withSeed(name, strlen(name), hash);
}

static uint64_t hash_class(const RegisterClass *class, uint64_t hash)
{
    uint64_t fields[] = {class->members,     class->is_floating,  class->pair_above,
                         class->pair_starts, class->has_exchange, class->move,
                         class->exchange,    class->load,         class->store,
                         class->save,        class->any_save,     class->odd_save};
    hash = XXH3_64bits_withSeed(fields, sizeof fields, hash_name(class->name, hash));
    return XXH3_64bits_withSeed(class->order, class->order_count, hash);
}

static void hash_target(Target *target)
{
    uint64_t fields[] = {target->callee_saved, target->jump};
    uint64_t hash = XXH3_64bits(fields, sizeof fields);
    for (size_t i = 0; i < target->register_count; i++)
        hash = hash_name(target->register_names[i], hash);
    for (size_t i = 0; i < target->class_count; i++)
        hash = hash_class(&target->classes[i], hash);
    if (target->managed != NULL)
        hash = XXH3_64bits_withSeed(&target->managed->pricing_hash, sizeof hash, hash);
    target->pricing_hash = hash;

    for (size_t i = 0; i < target->sets.count; i++) {
        const NamedSet *set = &target->sets.items[i];
        hash = XXH3_64bits_withSeed(&set->registers, sizeof(RegSet), hash_name(set->name, hash));
    }
    target->hash = hash_name(target->name, hash);
}

static bool reserve(const Target *target, RegisterClass *class, const Setting *list, Diag *diag)
{
    RegSet reserved = 0;
    if (!read_subset(target, class, list, &reserved, diag))
        return false;
    class->allocatable &= ~reserved;
    unsigned kept = 0;
    for (unsigned i = 0; i < class->order_count; i++) {
        if (!regset_has(reserved, class->order[i]))
            class->order[kept++] = class->order[i];
    }
    class->order_count = kept;
    if (kept > 0)
        return true;
    diag_error(diag, list->position, "all of class %s is reserved", class->name);
    diag_help(diag, "leave at least one register");
    return false;
}

static bool read_managed(Arena *arena, Target *target, Diag *diag)
{
    static const char *const keys[] = {"reserved", "costs"};
    const Setting *changes = settings_get(target->settings, "managed");
    if (changes == NULL)
        return true;
    const char *class_names[MAX_CLASSES];
    for (size_t i = 0; i < target->class_count; i++)
        class_names[i] = target->classes[i].name;
    if (!settings_check_keys(changes, class_names, target->class_count, diag))
        return false;

    Target *managed = arena_copy(arena, target, 1, sizeof *target);
    managed->is_managed = true;
    for (size_t i = 0; i < managed->class_count; i++) {
        RegisterClass *class = &managed->classes[i];
        const Setting *change = settings_get(changes, class->name);
        if (!settings_check_keys(change, keys, COUNT_OF(keys), diag) ||
            !reserve(managed, class, settings_get(change, "reserved"), diag) ||
            !read_class_costs(class, settings_get(change, "costs"), diag))
            return false;
    }
    hash_target(managed);
    target->managed = managed;
    return true;
}

Target *target_read(Arena *arena, const Setting *root, Diag *diag)
{
    static const char *const keys[] = {"name", "classes", "sets", "costs", "managed", "llvm"};
    static const char *const cost_keys[] = {"jump"};
    if (root == NULL || !settings_check_keys(root, keys, COUNT_OF(keys), diag))
        return NULL;

    Target *target = ARENA_NEW(arena, Target, 1);
    target->settings = root;
    const Setting *name = settings_require(root, "name", diag);
    if (name == NULL || !settings_text(name, &target->name, diag) || !read_classes(target, diag) ||
        !read_sets(arena, target, diag))
        return NULL;
    const Setting *costs = settings_require(root, "costs", diag);
    if (costs == NULL || !settings_check_keys(costs, cost_keys, COUNT_OF(cost_keys), diag) ||
        !require_cost(costs, "jump", &target->jump, diag) || !read_managed(arena, target, diag))
        return NULL;
    hash_target(target);
    return target;
}

int64_t target_cost_of_saves(const Target *target, RegSet written)
{
    int64_t cost = 0;
    for (size_t i = 0; i < target->class_count; i++) {
        const RegisterClass *class = &target->classes[i];
        int64_t count = regset_count(written & class->members & target->callee_saved);
        if (count > 0)
            cost += count * class->save + class->any_save + count % 2 * class->odd_save;
    }
    return cost;
}
