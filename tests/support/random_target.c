#include "tests/support/random_method.h"

static void shuffle(Register *order, size_t count, Random *random)
{
    for (size_t i = count; i > 1; i--) {
        size_t other = random_below(random, i);
        Register last = order[i - 1];
        order[i - 1] = order[other];
        order[other] = last;
    }
}

static Cost random_cost(Random *random, size_t most_quarters)
{
    return (Cost)(1 + random_below(random, most_quarters)) * COST_UNIT / 4;
}

static void add_class(Arena *arena, Random *random, Target *target, const char *name)
{
    RegisterClass *class = &target->classes[target->class_count];
    class->name = name;
    class->is_floating = target->class_count++ > 0;
    class->order_count = 3 + (unsigned)random_below(random, random_chance(random, 0.4) ? 2 : 8);
    unsigned count = class->order_count + random_chance(random, 0.3);
    bool has_pairs = random_chance(random, 0.3);
    for (unsigned i = 0; i < count; i++) {
        Register reg = (Register)target->register_count++;
        target->register_names[reg] = arena_format(arena, "%c%u", name[0], i);
        class->members |= regset_of(reg);
        if (i < class->order_count) {
            class->allocatable |= regset_of(reg);
            class->order[i] = reg;
        }
        if (has_pairs && i % 2 == 0 && i + 1 < count)
            class->pair_starts |= regset_of(reg);
        if (random_chance(random, 0.35))
            target->callee_saved |= regset_of(reg);
    }
    shuffle(class->order, class->order_count, random);
    class->pair_above = has_pairs ? 4 : 0;
    class->has_exchange = random_chance(random, 0.5);
    class->exchange = class->has_exchange ? random_cost(random, 6) : 0;
    class->move = random_cost(random, 2);
    class->load = random_cost(random, 12);
    class->store = random_cost(random, 8);
    class->save = random_cost(random, 16);
}

const Target *random_target(Arena *arena, Random *random)
{
    Target *target = ARENA_NEW(arena, Target, 1);
    target->name = "random";
    target->hash = random_next(random);
    target->jump = random_cost(random, 8);
    add_class(arena, random, target, "int");
    add_class(arena, random, target, "float");
    RegSet all = target->classes[0].members | target->classes[1].members;
    ARRAY_PUSH(arena, &target->sets, (NamedSet){"volatile", all & ~target->callee_saved});
    return target;
}
