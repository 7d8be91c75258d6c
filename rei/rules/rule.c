#include "rei/rules/rule.h"

#include <string.h>

typedef ARRAY(const OrderRule *) Operands;

static bool is_join(const OrderRule *rule)
{
    return rule->kind == ORDER_AND || rule->kind == ORDER_OR;
}

static bool has_letter(uint32_t set, char letter)
{
    return letter != '\0' && (set >> (letter - 'A') & 1) != 0;
}

bool order_rule_matches(const OrderRule *rule, const char *word)
{
    if (rule->kind == ORDER_AND)
        return order_rule_matches(rule->left, word) && order_rule_matches(rule->right, word);
    if (rule->kind == ORDER_OR)
        return order_rule_matches(rule->left, word) || order_rule_matches(rule->right, word);

    uint32_t sought = rule->kind == ORDER_RACE ? rule->firsts | rule->seconds : rule->firsts;
    size_t place = 0;
    while (!has_letter(sought, word[place]))
        place++;
    if (rule->kind == ORDER_RACE)
        return has_letter(rule->firsts, word[place]);
    if (rule->kind == ORDER_WITHIN)
        return (place < rule->places) != rule->is_negated;
    return has_letter(rule->seconds, word[place + 1]) != rule->is_negated;
}

size_t order_rule_cost(const OrderRule *rule)
{
    if (is_join(rule))
        return order_rule_cost(rule->left) + order_rule_cost(rule->right);
    return rule->kind == ORDER_RACE ? (size_t)__builtin_popcount(rule->firsts | rule->seconds)
                                    : PLACE_CLAUSE_COST;
}

uint32_t order_rule_letters(const OrderRule *rule)
{
    return is_join(rule) ? order_rule_letters(rule->left) | order_rule_letters(rule->right)
                         : rule->firsts | rule->seconds;
}

const OrderRule *order_rule_negated(Arena *arena, const OrderRule *rule)
{
    OrderRule *negated = arena_copy(arena, rule, 1, sizeof *rule);
    if (is_join(rule)) {
        negated->kind = rule->kind == ORDER_AND ? ORDER_OR : ORDER_AND;
        negated->left = order_rule_negated(arena, rule->left);
        negated->right = order_rule_negated(arena, rule->right);
    } else if (rule->kind == ORDER_RACE) {
        negated->firsts = rule->seconds;
        negated->seconds = rule->firsts;
    } else {
        negated->is_negated = !rule->is_negated;
    }
    return negated;
}

/* Clauses come before joins, and by their letters, so that one rule always reads the same. */
static bool is_listed_before(const OrderRule *rule, const OrderRule *other)
{
    if (is_join(rule) || is_join(other))
        return !is_join(rule);
    return rule->firsts != other->firsts ? rule->firsts < other->firsts
                                         : rule->seconds < other->seconds;
}

/* Lists the operands of a run of one kind of join. */
static void gather(Arena *arena, const OrderRule *rule, OrderRuleKind kind, Operands *operands)
{
    if (rule->kind == kind) {
        gather(arena, rule->left, kind, operands);
        gather(arena, rule->right, kind, operands);
        return;
    }
    ARRAY_PUSH(arena, operands, rule);
    size_t place = operands->count - 1;
    for (; place > 0 && is_listed_before(rule, operands->items[place - 1]); place--)
        operands->items[place] = operands->items[place - 1];
    operands->items[place] = rule;
}

static bool can_merge(OrderRuleKind join, const OrderRule *rule, const OrderRule *other)
{
    return rule->kind == ORDER_RACE && other->kind == ORDER_RACE &&
           (join == ORDER_AND ? rule->firsts == other->firsts : rule->seconds == other->seconds);
}

const OrderRule *order_rule_merged(Arena *arena, const OrderRule *rule)
{
    if (!is_join(rule))
        return rule;
    Operands operands = {0};
    gather(arena, rule, rule->kind, &operands);
    const OrderRule *merged = NULL;
    for (size_t i = 0; i < operands.count; i++) {
        OrderRule operand = *order_rule_merged(arena, operands.items[i]);
        for (size_t later = operands.count - 1; later > i; later--) {
            if (!can_merge(rule->kind, &operand, operands.items[later]))
                continue;
            operand.firsts |= operands.items[later]->firsts;
            operand.seconds |= operands.items[later]->seconds;
            operands.items[later] = operands.items[--operands.count];
        }
        OrderRule join = {.kind = rule->kind, .left = merged};
        join.right = arena_copy(arena, &operand, 1, sizeof operand);
        merged = merged == NULL ? join.right : arena_copy(arena, &join, 1, sizeof join);
    }
    return merged;
}

OrderingText order_letters_text(uint32_t set)
{
    OrderingText text = {0};
    for (size_t count = 0; set != 0; set &= set - 1)
        text.letters[count++] = (char)('A' + __builtin_ctz(set));
    return text;
}

static char *clause_regex(Arena *arena, const OrderRule *clause)
{
    OrderingText firsts = order_letters_text(clause->firsts);
    OrderingText seconds = order_letters_text(clause->seconds);
    if (clause->kind == ORDER_ADJACENT)
        return arena_format(arena, ".*%s%s", firsts.letters, seconds.letters);
    if (clause->kind == ORDER_WITHIN && clause->places <= 2)
        return arena_format(arena, "%s%s", clause->places == 2 ? ".?" : "", firsts.letters);
    if (clause->kind == ORDER_WITHIN)
        return arena_format(arena, ".{0,%u}%s", clause->places - 1, firsts.letters);
    if (strlen(firsts.letters) == 1)
        return arena_format(arena, "[^%s]*%s", seconds.letters, firsts.letters);
    return arena_format(arena, "[^%s]*[%s]", seconds.letters, firsts.letters);
}

/* Matches at the start of a word if the rule holds. It consumes letters and has bare alternatives
 * only if `may_consume`. */
static const char *regex_of(Arena *arena, const OrderRule *rule, bool may_consume)
{
    const char *text = "";
    if (is_join(rule)) {
        bool is_or = rule->kind == ORDER_OR;
        Operands operands = {0};
        gather(arena, rule, rule->kind, &operands);
        for (size_t i = 0; i < operands.count; i++)
            text = arena_format(arena, "%s%s%s", text, is_or && i > 0 ? "|" : "",
                                regex_of(arena, operands.items[i], is_or));
    } else {
        text = clause_regex(arena, rule);
    }
    if (rule->is_negated)
        return arena_format(arena, "(?!%s)", text);
    return may_consume || rule->kind == ORDER_AND ? text : arena_format(arena, "(?=%s)", text);
}

char *order_rule_regex(Arena *arena, const OrderRule *rule)
{
    return arena_format(arena, "%s.*", regex_of(arena, rule, !is_join(rule)));
}

static const char *list_names(Arena *arena, uint32_t set, const char *joint,
                              const char *const *names)
{
    const char *text = "";
    for (uint32_t rest = set; rest != 0; rest &= rest - 1) {
        int letter = __builtin_ctz(rest);
        if (rest != set)
            text = arena_format(arena, "%s%s", text, (rest & (rest - 1)) == 0 ? joint : ", ");
        text = names != NULL && names[letter] != NULL
                   ? arena_format(arena, "%s%s (%c)", text, names[letter], 'A' + letter)
                   : arena_format(arena, "%s%c", text, 'A' + letter);
    }
    return text;
}

static char *clause_words(Arena *arena, const OrderRule *clause, const char *const *names)
{
    const char *firsts = list_names(arena, clause->firsts, " or ", names);
    const char *verb = clause->is_negated ? "does not come" : "comes";
    if (clause->kind != ORDER_WITHIN)
        return arena_format(arena, "%s %s %sbefore %s", firsts, verb,
                            clause->kind == ORDER_ADJACENT ? "directly " : "",
                            list_names(arena, clause->seconds, " and ", names));
    if (clause->places == 1)
        return arena_format(arena, "%s %s first", firsts, verb);
    return arena_format(arena, "%s %s within the first %u places", firsts, verb, clause->places);
}

static char *words_of(Arena *arena, const OrderRule *rule, int indent, const char *const *names)
{
    if (!is_join(rule))
        return clause_words(arena, rule, names);
    Operands operands = {0};
    gather(arena, rule, rule->kind, &operands);
    const char *all = operands.count == 2 ? "both" : "all of";
    char *text = arena_format(arena, "%s:", rule->kind == ORDER_AND ? all : "any of");
    for (size_t i = 0; i < operands.count; i++)
        text = arena_format(arena, "%s\n%*s- %s", text, indent, "",
                            words_of(arena, operands.items[i], indent + 2, names));
    return text;
}

char *order_rule_sentence(Arena *arena, const OrderRule *rule, const char *const *names)
{
    if (!is_join(rule) || is_join(rule->left) || is_join(rule->right))
        return words_of(arena, rule, 0, names);
    Operands pair = {0};
    gather(arena, rule, rule->kind, &pair);
    return arena_format(arena, "%s, %s %s", clause_words(arena, pair.items[0], names),
                        rule->kind == ORDER_AND ? "and" : "or",
                        clause_words(arena, pair.items[1], names));
}
