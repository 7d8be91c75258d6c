/* machine.c: looks up opcodes, classes and registers in a machine's description. */
#include "interop/llvm/machine.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

#define NO_COST UINT32_MAX

static bool read_cost(const Setting *node, Cost *out, Diag *diag)
{
    double units = 0;
    if (!settings_number(node, 0, (double)MAX_COST / COST_UNIT, &units, diag))
        return false;
    if (node != NULL)
        *out = (Cost)lround(units * COST_UNIT);
    return true;
}

static bool read_folds(const Setting *node, Opcode *opcode, Diag *diag)
{
    static const char *const keys[FOLD_COUNT] = {"first", "second", "both"};
    if (!settings_check_keys(node, keys, FOLD_COUNT, diag))
        return false;
    for (size_t i = 0; node != NULL && i < FOLD_COUNT; i++) {
        opcode->folds[i] = NULL;
        if (!settings_text(settings_get(node, keys[i]), &opcode->folds[i], diag))
            return false;
    }
    return true;
}

bool opcode_read_properties(const Setting *rule, Opcode *opcode, Diag *diag)
{
    static const char *const keys[] = {"match", "cost",     "stack_cost", "ends",   "constant",
                                       "tied",  "moved_as", "needs",      "refuse", "fold"};
    static const char *const endings[] = {"nothing", "branch", "jump", "switch", "return"};
    static const char *const constancies[] = {"false", "true", "from_pool"};
    size_t ending = opcode->ending;
    size_t constancy = opcode->constancy;
    bool is_tied = !opcode->is_untied;
    if (!settings_check_keys(rule, keys, COUNT_OF(keys), diag))
        return false;
    if (settings_get(rule, "cost") != NULL)
        opcode->stack_cost = NO_COST;
    bool is_valid =
        read_cost(settings_get(rule, "cost"), &opcode->cost, diag) &&
        read_cost(settings_get(rule, "stack_cost"), &opcode->stack_cost, diag) &&
        settings_choice(settings_get(rule, "ends"), endings, COUNT_OF(endings), &ending, diag) &&
        settings_choice(settings_get(rule, "constant"), constancies, COUNT_OF(constancies),
                        &constancy, diag) &&
        settings_flag(settings_get(rule, "tied"), &is_tied, diag) &&
        settings_text(settings_get(rule, "moved_as"), &opcode->moved_as, diag) &&
        settings_text(settings_get(rule, "needs"), &opcode->needs, diag) &&
        settings_text(settings_get(rule, "refuse"), &opcode->refusal, diag) &&
        read_folds(settings_get(rule, "fold"), opcode, diag);
    opcode->ending = (Ending)ending;
    opcode->constancy = (Constancy)constancy;
    opcode->is_untied = !is_tied;
    if (opcode->stack_cost == NO_COST)
        opcode->stack_cost = opcode->cost;
    return is_valid;
}

static void expand_folds(Arena *arena, const NamePattern *pattern, Opcode *opcode)
{
    for (size_t i = 0; i < FOLD_COUNT; i++) {
        if (opcode->folds[i] != NULL)
            opcode->folds[i] = name_pattern_expand(arena, pattern, opcode->name, opcode->folds[i]);
    }
}

/* Rules apply from last to first, so that the first to give a property has the last word. */
static Opcode apply_rules(Arena *arena, const Machine *machine, const char *name)
{
    Opcode opcode = {.name = name, .cost = COST_UNIT, .stack_cost = COST_UNIT};
    Diag checked_when_loaded;
    for (size_t i = machine->opcode_rules.count; i-- > 0;) {
        const OpcodeRule *rule = &machine->opcode_rules.items[i];
        if (!name_pattern_matches(rule->pattern, name))
            continue;
        opcode_read_properties(rule->properties, &opcode, &checked_when_loaded);
        if (settings_get(rule->properties, "fold") != NULL)
            expand_folds(arena, rule->pattern, &opcode);
    }
    return opcode;
}

Opcode machine_opcode(Arena *arena, const Machine *machine, const char *name)
{
    Opcode opcode = apply_rules(arena, machine, name);
    for (size_t i = 0; i < FOLD_COUNT; i++) {
        if (opcode.folds[i] == NULL)
            continue;
        Cost cost = apply_rules(arena, machine, opcode.folds[i]).stack_cost;
        if (cost > opcode.folded_cost)
            opcode.folded_cost = cost;
    }
    return opcode;
}

VirtualClass machine_class(const Machine *machine, const char *name)
{
    VirtualClass class = {.permitted = ~(RegSet)0};
    for (size_t i = 0; i < machine->class_rules.count; i++) {
        const ClassRule *rule = &machine->class_rules.items[i];
        if (!name_pattern_matches(rule->pattern, name))
            continue;
        class.permitted &= rule->only;
        if (class.view == NULL)
            class.view = rule->view;
    }
    if (class.view != NULL)
        class.permitted &= class.view->registers;
    return class;
}

const View *machine_subregister(const Machine *machine, const char *name)
{
    for (size_t i = 0; i < machine->subregisters.count; i++) {
        if (text_equals(machine->subregisters.items[i].name, name))
            return machine->subregisters.items[i].view;
    }
    return NULL;
}

const PhysicalRegister *machine_register(const Machine *machine, const char *name)
{
    size_t index = key_table_find_string(&machine->physical_names, name);
    return index == KEY_ABSENT ? NULL : &machine->physical_registers.items[index];
}

const Machine *machine_without_frame(Arena *arena, const Machine *machine)
{
    Machine *copy = arena_copy(arena, machine, 1, sizeof *machine);
    Target *target = arena_copy(arena, machine->target, 1, sizeof *target);
    copy->target = target;
    copy->reserved &= ~machine->frame_pointer;
    for (size_t i = 0; i < target->class_count; i++) {
        RegisterClass *class = &target->classes[i];
        RegSet gained = machine->frame_pointer & class->members & ~class->allocatable;
        class->allocatable |= gained;
        while (gained != 0)
            class->order[class->order_count++] = regset_pop(&gained);
    }
    return copy;
}

Register machine_find_name(const Machine *machine, const char *name)
{
    for (size_t i = 0; i < machine->views.count; i++) {
        const View *view = &machine->views.items[i];
        for (RegSet rest = view->registers; rest != 0;) {
            Register reg = regset_pop(&rest);
            if (text_equals(view->names[reg], name))
                return reg;
        }
    }
    return NO_REGISTER;
}

const View *machine_view_holding(const Machine *machine, unsigned class_index, unsigned width,
                                 RegSet registers)
{
    const View *best = NULL;
    for (size_t i = 0; i < machine->views.count; i++) {
        const View *view = &machine->views.items[i];
        bool holds = view->class_index == class_index && view->width >= width &&
                     view->load != NULL && (registers & ~view->registers) == 0;
        if (holds && (best == NULL || view->width < best->width))
            best = view;
    }
    return best;
}

const View *machine_widest_view(const Machine *machine, unsigned class_index)
{
    const View *widest = NULL;
    for (size_t i = 0; i < machine->views.count; i++) {
        const View *view = &machine->views.items[i];
        if (view->class_index == class_index && (widest == NULL || view->width > widest->width))
            widest = view;
    }
    return widest;
}

static char *replace(Arena *arena, const char *text, const char *mark, const char *with)
{
    const char *found = strstr(text, mark);
    if (found == NULL)
        return arena_string(arena, text);
    return arena_format(arena, "%.*s%s%s", (int)(found - text), text, with, found + strlen(mark));
}

char *machine_fill(Arena *arena, const char *form, const char *slot, const char *reg)
{
    return replace(arena, replace(arena, form, "{register}", reg), "{slot}", slot);
}
