#include "lsra/checker/machine.h"

void machine_start(KnownState *machine, Arena *arena, const Method *method)
{
    *machine = (KnownState){
        .arena = arena,
        .method = method,
        .values = ARENA_NEW(arena, KnownValue, method->values.count),
    };
}

void machine_clear(KnownState *machine)
{
    machine->stretch++;
    while (machine->occupied != 0) {
        KnownRegister *known = &machine->registers[regset_pop(&machine->occupied)];
        known->values.count = 0;
        known->constant = 0;
    }
}

static KnownValue *known_value(KnownState *machine, ValueId value)
{
    KnownValue *known = &machine->values[value];
    if (known->stretch != machine->stretch)
        *known = (KnownValue){.stretch = machine->stretch};
    return known;
}

Places machine_places(const KnownState *machine, ValueId value)
{
    const KnownValue *known = &machine->values[value];
    return known->stretch == machine->stretch ? known->places : (Places){0};
}

static void add_to_register(KnownState *machine, ValueId value, Register reg)
{
    KnownValue *known = known_value(machine, value);
    known->places.registers |= regset_of(reg);
    RegSet footprint = method_footprint(machine->method, value, reg);
    machine->occupied |= footprint;
    while (footprint != 0) {
        KnownRegister *part = &machine->registers[regset_pop(&footprint)];
        ARRAY_PUSH(machine->arena, &part->values, value);
        if (known->constant != 0) {
            part->constant = known->constant;
            part->constant_value = value;
        }
    }
}

void machine_put(KnownState *machine, ValueId value, Places places)
{
    known_value(machine, value)->places = places;
    for (RegSet rest = places.registers; rest != 0;)
        add_to_register(machine, value, regset_pop(&rest));
}

bool machine_has(const KnownState *machine, ValueId value, Register location)
{
    Places places = machine_places(machine, value);
    if (places.is_undefined)
        return true;
    return location == NO_REGISTER ? places.in_slot : regset_has(places.registers, location);
}

bool machine_has_constant(const KnownState *machine, const Operand *definition, Register reg)
{
    const Value *values = machine->method->values.items;
    for (RegSet rest = method_footprint(machine->method, definition->value, reg); rest != 0;) {
        const KnownRegister *part = &machine->registers[regset_pop(&rest)];
        if (part->constant != definition->constant ||
            values[part->constant_value].width != values[definition->value].width)
            return false;
    }
    return true;
}

void machine_clobber(KnownState *machine, RegSet registers)
{
    for (RegSet rest = registers & machine->occupied; rest != 0;) {
        Register reg = regset_pop(&rest);
        KnownRegister *known = &machine->registers[reg];
        for (size_t i = 0; i < known->values.count; i++) {
            ValueId value = known->values.items[i];
            RegSet lost = regset_of(reg);
            if (method_is_pair(machine->method, value))
                lost |= lost >> 1;
            machine->values[value].places.registers &= ~lost;
        }
        known->values.count = 0;
        known->constant = 0;
    }
    machine->occupied &= ~registers;
}

void machine_define(KnownState *machine, ValueId value, Register location, uint32_t constant)
{
    KnownValue *known = known_value(machine, value);
    known->places = (Places){.in_slot = location == NO_REGISTER};
    known->constant = constant;
    if (location != NO_REGISTER)
        add_to_register(machine, value, location);
}

static void deliver(KnownState *machine, ValueId value, Register to, bool is_at_hand)
{
    Places *places = &known_value(machine, value)->places;
    if (to != NO_REGISTER)
        machine_clobber(machine, method_footprint(machine->method, value, to));
    if (places->is_undefined)
        return;
    if (to == NO_REGISTER)
        places->in_slot = is_at_hand;
    else if (is_at_hand)
        add_to_register(machine, value, to);
}

void machine_copy(KnownState *machine, ValueId source, Register from, ValueId result, Register to)
{
    /* A value copied to itself is the same value, so its other copies stay good. */
    if (source == result) {
        if (from != to)
            deliver(machine, result, to, true);
        return;
    }
    const Value *values = machine->method->values.items;
    bool keeps_constant = values[source].width == values[result].width;
    uint32_t constant = keeps_constant ? known_value(machine, source)->constant : 0;
    if (to != NO_REGISTER && to != from)
        machine_clobber(machine, method_footprint(machine->method, result, to));
    machine_define(machine, result, to, constant);
}

void machine_transfer(KnownState *machine, const Step *step)
{
    Register from = step->kind == STEP_LOAD ? NO_REGISTER : step->from;
    Register to = step->kind == STEP_STORE ? NO_REGISTER : step->to;
    bool is_at_hand = machine_has(machine, step->value, from);
    if (step->kind == STEP_EXCHANGE)
        deliver(machine, step->other_value, from, machine_has(machine, step->other_value, to));
    deliver(machine, step->value, to, is_at_hand);
}
