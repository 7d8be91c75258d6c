/* target_names.c: a target's registers, classes and sets by name, and sets as text. */
#include <string.h>

#include "base/text.h"
#include "ir/target.h"

Register target_find_register(const Target *target, const char *name)
{
    for (unsigned reg = 0; reg < target->register_count; reg++) {
        if (text_equals(target->register_names[reg], name))
            return (Register)reg;
    }
    return NO_REGISTER;
}

const RegisterClass *target_find_class(const Target *target, const char *name)
{
    for (size_t i = 0; i < target->class_count; i++) {
        if (text_equals(target->classes[i].name, name))
            return &target->classes[i];
    }
    return NULL;
}

/* The named sets, and after them each class as the set of its members. */
static size_t set_count(const Target *target)
{
    return target->sets.count + target->class_count;
}

static NamedSet set_at(const Target *target, size_t index)
{
    if (index < target->sets.count)
        return target->sets.items[index];
    const RegisterClass *class = &target->classes[index - target->sets.count];
    return (NamedSet){class->name, class->members};
}

bool target_find_set(const Target *target, const char *name, RegSet *out)
{
    for (size_t i = 0; i < set_count(target); i++) {
        NamedSet set = set_at(target, i);
        if (text_equals(set.name, name)) {
            *out = set.registers;
            return true;
        }
    }
    return false;
}

static bool parse_term(const Target *target, const char *name, SourcePosition position, RegSet *out,
                       Diag *diag)
{
    Register reg = target_find_register(target, name);
    *out = reg != NO_REGISTER ? regset_of(reg) : 0;
    if (reg != NO_REGISTER || target_find_set(target, name, out) || text_equals(name, "none"))
        return true;

    const char *names[MAX_NAMED_SETS + MAX_CLASSES + MAX_REGISTERS];
    size_t count = 0;
    for (size_t i = 0; i < set_count(target); i++)
        names[count++] = set_at(target, i).name;
    for (size_t i = 0; i < target->register_count; i++)
        names[count++] = target->register_names[i];
    diag_error(diag, position, "%s has no register or set '%s'", target->name, name);
    diag_suggest(diag, name, names, count);
    return false;
}

bool target_parse_set(const Target *target, const char *text, SourcePosition position, RegSet *out,
                      Diag *diag)
{
    RegSet set = 0;
    char sign = '+';
    while (sign != '\0') {
        size_t length = strcspn(text, "+-");
        char name[64] = "";
        memcpy(name, text, length < sizeof name ? length : sizeof name - 1);
        RegSet term = 0;
        if (!parse_term(target, name, position, &term, diag))
            return false;
        set = sign == '+' ? set | term : set & ~term;
        sign = text[length];
        text += length + 1;
    }
    *out = set;
    return true;
}

/* The set whose name would spare the most register names, or an empty one if none spares any. */
static NamedSet most_useful_set(const Target *target, RegSet wanted, RegSet covered)
{
    NamedSet best = {0};
    int best_saving = 1;
    for (size_t i = 0; i < set_count(target); i++) {
        NamedSet set = set_at(target, i);
        RegSet added = set.registers & ~covered;
        int saving = (int)regset_count(added & wanted) - (int)regset_count(added & ~wanted);
        if (saving > best_saving) {
            best_saving = saving;
            best = set;
        }
    }
    return best;
}

void target_write_set(const Target *target, RegSet set, FILE *stream)
{
    if (set == 0)
        fputs("none", stream);

    const char *sign = "";
    RegSet covered = 0;
    while (regset_count(set & ~covered) > 1) {
        NamedSet named = most_useful_set(target, set, covered);
        if (named.registers == 0)
            break;
        fprintf(stream, "%s%s", sign, named.name);
        covered |= named.registers;
        sign = "+";
    }
    for (RegSet missing = set & ~covered; missing != 0; sign = "+")
        fprintf(stream, "%s%s", sign, target->register_names[regset_pop(&missing)]);
    for (RegSet surplus = covered & ~set; surplus != 0;)
        fprintf(stream, "-%s", target->register_names[regset_pop(&surplus)]);
}
