#include "pec/rewrite/given.h"

#include "pec/language/parser.h"

#define OUTLINE "write it like M=50, X=total or 'E=n + 1'"

static bool may_be_given(const Symbol *parameter)
{
    return parameter->kind <= SYMBOL_EXPR && parameter->arity == 0;
}

static void reject_parameter(Scanner *scanner, const Token *name, const Rule *rule)
{
    ARRAY(const char *) names = {0};
    for (size_t i = 0; i < rule->symbols->count; i++) {
        if (may_be_given(rule->symbols->items[i]))
            ARRAY_PUSH(scanner->arena, &names, rule->symbols->items[i]->name);
    }
    if (scanner_fail(scanner, name, "this rule has none, so leave out --bind",
                     "'%s' is not a var, const or plain expr of the rule", name->text) &&
        names.count > 0)
        diag_suggest(scanner->diag, name->text, names.items, names.count);
}

bool given_parse(Arena *arena, const char *text, Symbols *symbols, Bindings *bindings, Diag *diag)
{
    CodeParser parser = {
        .scanner = scanner_start(arena, "--bind", text, OUTLINE, diag),
        .symbols = symbols,
        .in_program = true,
        .name_limit = SIZE_MAX,
    };
    Scanner *scanner = &parser.scanner;
    Token name = parser_name(&parser);
    const Symbol *parameter = symbols_find(bindings->rule->symbols, name.text);
    if (parameter == NULL || !may_be_given(parameter)) {
        reject_parameter(scanner, &name, bindings->rule);
        return false;
    }
    if (binding_of(bindings, parameter)->bound)
        scanner_fail(scanner, &name, "remove one of the two", "'%s' is bound twice", name.text);

    scanner_expect(scanner, "=");
    Token value = scanner->token;
    Binding binding = binding_from_expr(parameter, parser_expression(&parser));
    if (!binding.bound)
        scanner_fail(scanner, &value, OUTLINE, "'%s' must be %s", name.text,
                     parameter->kind == SYMBOL_VAR ? "a variable" : "a number");
    if (scanner->token.kind != TOKEN_END)
        scanner_fail_expecting(scanner, "an operator");
    *binding_of(bindings, parameter) = binding;
    return !scanner->failed;
}

static bool in_condition(const Rule *rule, ConditionKind kind, const Symbol *parameter)
{
    for (size_t i = 0; i < rule->conditions.count; i++) {
        const Condition *condition = &rule->conditions.items[i];
        if (condition->kind == kind && expr_mentions(condition->test, parameter))
            return true;
    }
    return false;
}

const Symbol *given_complete(Arena *arena, Symbols *symbols, Bindings *bindings)
{
    const Rule *rule = bindings->rule;
    SymbolList matched = code_list_symbols(arena, rule->sides[SIDE_BEFORE]);
    SymbolList produced = code_list_symbols(arena, rule->sides[SIDE_AFTER]);
    for (size_t i = 0; i < rule->symbols->count; i++) {
        const Symbol *parameter = rule->symbols->items[i];
        Binding *binding = &bindings->items[i];
        bool in_entry = in_condition(rule, CONDITION_ENTRY, parameter);
        if (binding->bound || symbol_is_listed(&matched, parameter) ||
            parameter->kind == SYMBOL_INDEX || (parameter->kind == SYMBOL_CONST && in_entry))
            continue;

        if (symbol_is_storage(parameter))
            binding->symbol = symbols_add_fresh(symbols, parameter->name, parameter->kind);
        else if (in_entry || symbol_is_listed(&produced, parameter) ||
                 in_condition(rule, CONDITION_COMMUTES, parameter))
            return parameter;
        else if (parameter->kind != SYMBOL_STMT)
            binding->expr = expr_number(arena, 0);
        binding->bound = true;
    }
    return NULL;
}
