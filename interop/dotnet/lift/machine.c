#include "interop/dotnet/lift/machine.h"

#include <string.h>

bool machine_require(const JitMachine *machine, const char *name, Register *reg, Diag *diag)
{
    *reg = target_find_register(machine->target, name);
    if (*reg != NO_REGISTER)
        return true;
    diag_error(diag, NO_POSITION, "target %s has no register %s", machine->target->name, name);
    diag_help(diag, "a .NET listing needs every register of the bundled target for its processor");
    return false;
}

void machine_add_view(JitMachine *machine, const char *name, Register reg, unsigned width)
{
    key_table_add_string(&machine->view_names, name);
    ARRAY_PUSH(machine->arena, &machine->views, (RegisterView){reg, (uint8_t)width});
}

const RegisterView *machine_find_view(const JitMachine *machine, const char *text, size_t length)
{
    size_t index = key_table_find(&machine->view_names, text, length);
    return index == KEY_ABSENT ? NULL : &machine->views.items[index];
}

static RegisterSequence sequence_of(const JitMachine *machine, const char *names)
{
    RegisterSequence sequence = {0};
    while (*names != '\0') {
        size_t length = strcspn(names, " ");
        Register reg = machine_find_view(machine, names, length)->reg;
        sequence.items[sequence.count++] = reg;
        sequence.all |= regset_of(reg);
        names += length + strspn(names + length, " ");
    }
    return sequence;
}

static void find_classes(JitMachine *machine)
{
    const Target *target = machine->target;
    for (unsigned i = 0; i < target->class_count; i++) {
        RegSet members = target->classes[i].members;
        machine->volatiles |= members & ~target->callee_saved;
        while (members != 0)
            machine->class_of[regset_pop(&members)] = (uint8_t)i;
    }
    machine->integer_class = machine->class_of[regset_lowest(machine->integers)];
    machine->vector_class = machine->class_of[regset_lowest(machine->vectors)];
}

static bool read_set(const JitMachine *machine, const char *text, RegSet *set, Diag *diag)
{
    return text == NULL || target_parse_set(machine->target, text, NO_POSITION, set, diag);
}

static bool read_convention(JitMachine *machine, Diag *diag)
{
    const Convention *convention = machine->convention;
    machine->integer_arguments = sequence_of(machine, convention->integer_arguments);
    machine->vector_arguments = sequence_of(machine, convention->vector_arguments);
    machine->integer_results = sequence_of(machine, convention->integer_results);
    machine->vector_results = sequence_of(machine, convention->vector_results);
    for (const SpecialHelper *row = convention->helpers; row->prefix != NULL; row++) {
        HelperRegisters helper = {.prefix = row->prefix};
        if (!read_set(machine, row->arguments, &helper.arguments, diag) ||
            !read_set(machine, row->kills, &helper.kills, diag) ||
            !read_set(machine, row->results, &helper.results, diag))
            return false;
        ARRAY_PUSH(machine->arena, &machine->helpers, helper);
    }
    return read_set(machine, convention->hidden_parameters, &machine->hidden_parameters, diag) &&
           read_set(machine, convention->hidden_arguments, &machine->hidden_arguments, diag) &&
           read_set(machine, convention->funclet_parameters, &machine->funclet_parameters, diag);
}

const JitMachine *machine_create(Arena *arena, const Target *target, const InstructionSet *set,
                                 System system, Diag *diag)
{
    JitMachine *machine = ARENA_NEW(arena, JitMachine, 1);
    *machine = (JitMachine){
        .arena = arena,
        .target = target,
        .set = set,
        .convention = system == SYSTEM_WINDOWS ? set->windows_convention : set->unix_convention,
        .view_names.arena = arena,
    };
    if (!set->describe(machine, diag))
        return NULL;
    find_classes(machine);
    return read_convention(machine, diag) ? machine : NULL;
}

bool names_include(const char *names, const char *name, size_t length)
{
    while (*names != '\0') {
        size_t same = 0;
        while (same < length && names[same] == name[same])
            same++;
        names += same;
        if (*names == '*' || (same == length && (*names == ' ' || *names == '\0')))
            return true;
        while (*names != '\0' && *names != ' ')
            names++;
        names += *names == ' ';
    }
    return false;
}

const Mnemonic *mnemonic_find(const Mnemonic *table, const char *name)
{
    size_t length = strlen(name);
    for (const Mnemonic *row = table; row->names != NULL; row++) {
        if (names_include(row->names, name, length))
            return row;
    }
    return NULL;
}

Cost mnemonic_cost(const Mnemonic *mnemonic, unsigned latency)
{
    Cost wait = latency > 0 ? (latency - 1) * COST_UNIT : 0;
    return mnemonic->throughput > wait ? mnemonic->throughput : wait;
}
