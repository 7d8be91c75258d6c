#include "pec/refute/world.h"

#include "pec/language/program.h"

static const int64_t largest_landmark = INT64_MAX / 4;

static const Symbol *add_spare(Arena *arena, World *world, Symbols *symbols, const char *name,
                               SymbolKind kind)
{
    const Symbol *spare = symbols_add_fresh(symbols, name, kind);
    ARRAY_PUSH(arena, &world->spares, spare);
    return spare;
}

static void mark_loop_test(World *world, const Expr *test)
{
    if (test->kind == EXPR_NAME && test->symbol->kind == SYMBOL_EXPR) {
        world->tests_loop[test->symbol->number] = true;
        world->needs_clock = true;
    }
    bool is_logical = test->kind == EXPR_AND || test->kind == EXPR_OR || test->kind == EXPR_NOT;
    for (size_t i = 0; is_logical && i < test->operand_count; i++)
        mark_loop_test(world, test->operands[i]);
}

static void study_rule(Arena *arena, World *world)
{
    StmtList statements = {0};
    for (Side side = 0; side < SIDE_COUNT; side++)
        code_list_statements(arena, world->rule->sides[side], &statements);
    for (size_t i = 0; i < statements.count; i++) {
        if (statements.items[i]->kind == STMT_WHILE)
            mark_loop_test(world, statements.items[i]->value);
    }

    ExprList nodes = rule_list_nodes(arena, world->rule);
    for (size_t i = 0; i < nodes.count; i++) {
        int64_t number = nodes.items[i]->number;
        if (number > 1 && number <= largest_landmark)
            ARRAY_PUSH(arena, &world->landmarks, number);
    }
}

World world_create(Arena *arena, const Rule *rule)
{
    Symbols *symbols = program_symbols_create(arena);
    World world = {
        .rule = rule,
        .symbols = symbols,
        .namesakes = ARENA_NEW(arena, const Symbol *, rule->symbols->count),
        .tests_loop = ARENA_NEW(arena, bool, rule->symbols->count),
    };
    for (size_t i = 0; i < rule->symbols->count; i++) {
        const Symbol *parameter = rule->symbols->items[i];
        if (symbol_is_storage(parameter))
            world.namesakes[i] = symbols_add_fresh(symbols, parameter->name, parameter->kind);
        if (parameter->kind == SYMBOL_CONST || parameter->kind == SYMBOL_EXPR)
            world.namesakes[i] =
                symbols_add(symbols, arena_format(arena, "$%s", parameter->name), SYMBOL_CONST);
        if (parameter->kind == SYMBOL_STMT)
            ARRAY_PUSH(arena, &world.statements, parameter);
    }
    world.clock = add_spare(arena, &world, symbols, "n", SYMBOL_VAR);
    world.witness = add_spare(arena, &world, symbols, "w", SYMBOL_VAR);
    add_spare(arena, &world, symbols, "k", SYMBOL_VAR);
    add_spare(arena, &world, symbols, "a", SYMBOL_ARRAY);
    add_spare(arena, &world, symbols, "b", SYMBOL_ARRAY);
    study_rule(arena, &world);
    return world;
}
