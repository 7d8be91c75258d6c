#include "pec/proof/aliasing.h"

#include "pec/language/bindings.h"

Aliasing aliasing_first(Arena *arena, const Rule *rule)
{
    Aliasing aliasing = {rule, ARENA_NEW(arena, size_t, rule->symbols->count)};
    for (size_t i = 0; i < rule->symbols->count; i++)
        aliasing.leaders[i] = i;
    return aliasing;
}

bool aliasing_may_join(const Aliasing *aliasing, size_t parameter, size_t leader)
{
    const Rule *rule = aliasing->rule;
    const Symbol *joiner = rule->symbols->items[parameter];
    if (!symbol_is_storage(joiner) || joiner->kind != rule->symbols->items[leader]->kind ||
        aliasing->leaders[leader] != leader)
        return false;

    for (size_t i = leader; i < parameter; i++) {
        const Symbol *member = rule->symbols->items[i];
        if (aliasing->leaders[i] == leader &&
            (rule_states(rule, CONDITION_DISTINCT, member, joiner) ||
             rule_states(rule, CONDITION_DISTINCT, joiner, member)))
            return false;
    }
    return true;
}

/* Counts like an odometer, in which each parameter's leader runs down from itself. */
bool aliasing_next(Aliasing *aliasing)
{
    for (size_t parameter = aliasing->rule->symbols->count; parameter-- > 0;) {
        for (size_t leader = aliasing->leaders[parameter]; leader-- > 0;) {
            if (aliasing_may_join(aliasing, parameter, leader)) {
                aliasing->leaders[parameter] = leader;
                return true;
            }
        }
        aliasing->leaders[parameter] = parameter;
    }
    return false;
}

static Condition rename_condition(Arena *arena, const Bindings *names, Condition condition)
{
    if (condition.subject != NULL)
        condition.subject = binding_of(names, condition.subject)->symbol;
    if (condition.object != NULL)
        condition.object = binding_of(names, condition.object)->symbol;
    condition.test = instantiate_expr(arena, names, condition.test);
    for (size_t i = 0; i < 2; i++)
        condition.calls[i] = instantiate_expr(arena, names, condition.calls[i]);
    return condition;
}

const Rule *aliasing_apply(Arena *arena, const Aliasing *aliasing)
{
    const Rule *rule = aliasing->rule;
    Symbols *symbols = symbols_create(arena);
    Bindings names = bindings_create(arena, rule, symbols);
    for (size_t i = 0; i < rule->symbols->count; i++) {
        const Symbol *parameter = rule->symbols->items[i];
        if (aliasing->leaders[i] != i) {
            names.items[i] = names.items[aliasing->leaders[i]];
            continue;
        }
        Symbol *renamed = symbols_add(symbols, parameter->name, parameter->kind);
        renamed->arity = parameter->arity;
        names.items[i] = (Binding){.bound = true, .symbol = renamed};
    }

    Rule *merged = ARENA_NEW(arena, Rule, 1);
    *merged = (Rule){.name = rule->name, .symbols = symbols};
    for (Side side = 0; side < SIDE_COUNT; side++)
        merged->sides[side] = instantiate_code(arena, &names, rule->sides[side], PASS_BY_TEXT);
    for (size_t i = 0; i < rule->conditions.count; i++)
        ARRAY_PUSH(arena, &merged->conditions,
                   rename_condition(arena, &names, rule->conditions.items[i]));
    return merged;
}

const char *aliasing_text(Arena *arena, const Aliasing *aliasing)
{
    const Symbols *symbols = aliasing->rule->symbols;
    const char *text = NULL;
    for (size_t i = 0; i < symbols->count; i++) {
        if (aliasing->leaders[i] == i)
            continue;
        const char *clause = arena_format(arena, "%s is %s", symbols->items[i]->name,
                                          symbols->items[aliasing->leaders[i]]->name);
        text = text != NULL ? arena_format(arena, "%s, %s", text, clause) : clause;
    }
    return text;
}
