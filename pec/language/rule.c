#include "pec/language/rule.h"

#include "base/memory.h"
#include "base/text.h"
#include "pec/language/parser.h"

enum {
    NAME_LIMIT = 64,
    STATEMENT_LIMIT = 1000,
    CONDITION_LIMIT = 10000,
};

#define OUTLINE                                                                                  \
    "a rule reads: rule NAME var X; stmt S; before { X = 1; S; } after { S; } where { nouse(S, " \
    "X); dead(X); }"

/* And the word that ends the declarations. */
static const char *const declaration_keywords[] = {
    [SYMBOL_VAR] = "var",   [SYMBOL_ARRAY] = "array", [SYMBOL_CONST] = "const",
    [SYMBOL_EXPR] = "expr", [SYMBOL_STMT] = "stmt",   "before",
};

static const char *const condition_keywords[] = {
    [CONDITION_NOMOD] = "nomod", [CONDITION_NOUSE] = "nouse", [CONDITION_DISTINCT] = "distinct",
    [CONDITION_DEAD] = "dead",   [CONDITION_ENTRY] = "entry", [CONDITION_COMMUTES] = "commutes",
};

/* The kinds of name that may stand in some place. */
typedef struct {
    unsigned kinds;
    const char *description;
} Role;

#define KIND(name) (1U << SYMBOL_##name)
static const Role statement_role = {KIND(STMT), "a stmt"};
static const Role reader_role = {KIND(STMT) | KIND(EXPR), "a stmt or an expr"};
static const Role storage_role = {KIND(VAR) | KIND(ARRAY), "a var or an array"};
static const Role value_role = {KIND(VAR) | KIND(ARRAY) | KIND(EXPR) | KIND(CONST),
                                "a var, an array or an expr"};

static bool expect_keyword(Scanner *scanner, const char *description, const char *const *keywords,
                           size_t count, size_t *which)
{
    Token found = scanner->token;
    for (*which = 0; *which < count; ++*which) {
        if (scanner_accept(scanner, keywords[*which]))
            return true;
    }
    if (scanner_fail_expecting(scanner, description))
        diag_suggest(scanner->diag, found.text, keywords, count);
    return false;
}

static void parse_declarations(CodeParser *parser)
{
    Scanner *scanner = &parser->scanner;
    size_t kind = 0;
    while (expect_keyword(scanner, "a declaration or 'before'", declaration_keywords,
                          COUNT_OF(declaration_keywords), &kind) &&
           kind <= SYMBOL_STMT) {
        do {
            Token name = parser_name(parser);
            parser_declare(parser, &name, (SymbolKind)kind);
        } while (scanner_accept(scanner, ","));
        scanner_expect(scanner, ";");
    }
}

static Symbol *parse_name_in_role(CodeParser *parser, Role role)
{
    Token name = parser_name(parser);
    Symbol *symbol = parser_look_up(parser, &name);
    if ((role.kinds & (1U << symbol->kind)) == 0)
        scanner_fail(&parser->scanner, &name,
                     "check the order of the names, and their declarations",
                     "expected %s, but '%s' is declared with '%s'", role.description, name.text,
                     declaration_keywords[symbol->kind]);
    return symbol;
}

static void add_condition(CodeParser *parser, Rule *rule, Condition condition)
{
    Scanner *scanner = &parser->scanner;
    if (rule->conditions.count >= CONDITION_LIMIT)
        scanner_fail(scanner, &scanner->token, "remove those that repeat others",
                     "more than %d conditions", CONDITION_LIMIT);
    ARRAY_PUSH(scanner->arena, &rule->conditions, condition);
}

static void parse_effect(CodeParser *parser, Rule *rule, Condition condition)
{
    bool is_nomod = condition.kind == CONDITION_NOMOD;
    condition.subject = parse_name_in_role(parser, is_nomod ? statement_role : reader_role);
    scanner_expect(&parser->scanner, ",");
    do {
        condition.object = parse_name_in_role(parser, is_nomod ? value_role : storage_role);
        add_condition(parser, rule, condition);
    } while (scanner_accept(&parser->scanner, ","));
}

static void parse_distinct(CodeParser *parser, Rule *rule, Condition condition)
{
    SymbolList earlier = {0};
    do {
        condition.object = parse_name_in_role(parser, storage_role);
        for (size_t i = 0; i < earlier.count; i++) {
            condition.subject = earlier.items[i];
            add_condition(parser, rule, condition);
        }
        ARRAY_PUSH(parser->scanner.arena, &earlier, condition.object);
    } while (scanner_accept(&parser->scanner, ","));
    if (earlier.count == 1)
        scanner_fail(&parser->scanner, &parser->scanner.token,
                     "list all that differ in one condition, as in distinct(X, Y)",
                     "distinct says nothing of a single name");
}

static void parse_dead(CodeParser *parser, Rule *rule, Condition condition)
{
    do {
        condition.subject = parse_name_in_role(parser, storage_role);
        add_condition(parser, rule, condition);
    } while (scanner_accept(&parser->scanner, ","));
}

static const Symbol *parse_index_name(CodeParser *parser)
{
    Token name = parser_name(parser);
    const Symbol *index = symbols_find(parser->symbols, name.text);
    if (index == NULL)
        return parser_declare(parser, &name, SYMBOL_INDEX);
    if (index->kind != SYMBOL_INDEX)
        scanner_fail(&parser->scanner, &name,
                     "an index stands for every integer: give it a new name",
                     "'%s' is a parameter of the rule", name.text);
    return index;
}

static const Expr *parse_instance(CodeParser *parser, SymbolList *indices)
{
    Scanner *scanner = &parser->scanner;
    Token name = scanner->token;
    Symbol *statement = parse_name_in_role(parser, statement_role);
    ExprList arguments = {0};
    if (scanner_accept(scanner, "[")) {
        do {
            const Symbol *index = parse_index_name(parser);
            ARRAY_PUSH(scanner->arena, indices, index);
            ARRAY_PUSH(scanner->arena, &arguments, expr_name(scanner->arena, index));
        } while (scanner_accept(scanner, ","));
        scanner_expect(scanner, "]");
    }
    return parser_apply(parser, &name, statement, &arguments);
}

static void parse_commutes(CodeParser *parser, Rule *rule, Condition condition)
{
    Scanner *scanner = &parser->scanner;
    SymbolList indices = {0};
    scanner_expect(scanner, "(");
    condition.calls[0] = parse_instance(parser, &indices);
    scanner_expect(scanner, ",");
    condition.calls[1] = parse_instance(parser, &indices);
    scanner_expect(scanner, ")");

    parser->indices = &indices;
    bool guarded = scanner_accept(scanner, "if");
    condition.test = guarded ? parser_parenthesized(parser) : expr_number(scanner->arena, 1);
    parser->indices = NULL;
    add_condition(parser, rule, condition);
}

static void parse_listing_condition(CodeParser *parser, Rule *rule, Condition condition)
{
    scanner_expect(&parser->scanner, "(");
    if (condition.kind == CONDITION_DISTINCT)
        parse_distinct(parser, rule, condition);
    else if (condition.kind == CONDITION_DEAD)
        parse_dead(parser, rule, condition);
    else
        parse_effect(parser, rule, condition);
    scanner_expect(&parser->scanner, ")");
}

static void parse_condition(CodeParser *parser, Rule *rule)
{
    Scanner *scanner = &parser->scanner;
    size_t kind = 0;
    if (!expect_keyword(scanner, "a condition", condition_keywords, COUNT_OF(condition_keywords),
                        &kind))
        return;

    Condition condition = {.kind = (ConditionKind)kind};
    if (condition.kind == CONDITION_ENTRY) {
        condition.test = parser_parenthesized(parser);
        add_condition(parser, rule, condition);
    } else if (condition.kind == CONDITION_COMMUTES) {
        parse_commutes(parser, rule, condition);
    } else {
        parse_listing_condition(parser, rule, condition);
    }
    scanner_expect(scanner, ";");
}

static void parse_conditions(CodeParser *parser, Rule *rule)
{
    Scanner *scanner = &parser->scanner;
    scanner_expect(scanner, "{");
    while (scanner->token.kind != TOKEN_END && !scanner_at(scanner, "}"))
        parse_condition(parser, rule);
    scanner_expect(scanner, "}");
}

const Rule *rule_parse(Arena *arena, const char *path, const char *text, Diag *diag)
{
    CodeParser parser = {
        .scanner = scanner_start(arena, path, text, OUTLINE, diag),
        .symbols = symbols_create(arena),
        .name_limit = NAME_LIMIT,
        .statement_limit = STATEMENT_LIMIT,
    };
    Scanner *scanner = &parser.scanner;
    Rule *rule = ARENA_NEW(arena, Rule, 1);
    rule->symbols = parser.symbols;

    scanner_expect(scanner, "rule");
    rule->name = parser_name(&parser).text;
    parse_declarations(&parser);
    rule->sides[SIDE_BEFORE] = parser_block(&parser);
    scanner_expect(scanner, "after");
    rule->sides[SIDE_AFTER] = parser_block(&parser);
    bool has_conditions = scanner_accept(scanner, "where");
    if (has_conditions)
        parse_conditions(&parser, rule);

    if (scanner_at(scanner, "rule"))
        scanner_fail(scanner, &scanner->token, "give this one a file of its own",
                     "a file holds one rule");
    if (scanner->token.kind != TOKEN_END)
        scanner_fail_expecting(scanner, has_conditions ? "the end of the file"
                                                       : "'where' or the end of the file");
    return scanner->failed ? NULL : rule;
}

const Rule *rule_read(Arena *arena, const char *path, Diag *diag)
{
    const char *text = text_read_file(arena, path, SOURCE_BYTE_LIMIT, diag);
    return text != NULL ? rule_parse(arena, path, text, diag) : NULL;
}

bool rule_states(const Rule *rule, ConditionKind kind, const Symbol *subject, const Symbol *object)
{
    for (size_t i = 0; i < rule->conditions.count; i++) {
        const Condition *condition = &rule->conditions.items[i];
        if (condition->kind == kind && condition->subject == subject && condition->object == object)
            return true;
    }
    return false;
}

bool rule_preserves(const Rule *rule, const Symbol *statement, const Symbol *object)
{
    return rule_states(rule, CONDITION_NOMOD, statement, object) ||
           rule_states(rule, CONDITION_NOUSE, statement, object);
}

ExprList rule_list_nodes(Arena *arena, const Rule *rule)
{
    ExprList nodes = {0};
    for (Side side = 0; side < SIDE_COUNT; side++)
        code_list_nodes(arena, rule->sides[side], &nodes);
    for (size_t i = 0; i < rule->conditions.count; i++)
        expr_list_nodes(arena, rule->conditions.items[i].test, &nodes);
    return nodes;
}

const char *condition_keyword(ConditionKind kind)
{
    return condition_keywords[kind];
}

const char *side_name(Side side)
{
    return side == SIDE_BEFORE ? "before" : "after";
}
