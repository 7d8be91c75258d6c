#include "tests/support/planted.h"

#include <string.h>

enum {
    LETTERS_USED = 6,
    PROBES = 5000,
};

static bool holds(const PlantedRule *rule, const char *word)
{
    bool value = order_rule_matches(&rule->clauses[0], word);
    for (size_t i = 1; i < rule->clause_count; i++) {
        if (value == rule->is_and[i])
            value = order_rule_matches(&rule->clauses[i], word);
    }
    return value;
}

static OrderingText random_word(Random *random)
{
    Ordering ordering = ordering_random(HEURISTIC_COUNT, random);
    return ordering_text(&ordering);
}

static bool has_both_sides(const PlantedRule *rule, Random *random)
{
    size_t winners = 0;
    for (size_t i = 0; i < PROBES; i++)
        winners += holds(rule, random_word(random).letters);
    return winners > 0 && winners < PROBES;
}

PlantedRule planted_rule(size_t clause_count, Random *random)
{
    static const OrderRuleKind clause_kinds[] = {ORDER_RACE, ORDER_ADJACENT, ORDER_WITHIN};
    PlantedRule rule = {.clause_count = clause_count};
    do {
        OrderingText used = random_word(random);
        for (size_t i = 0; i < clause_count; i++) {
            Ordering picks = ordering_random(LETTERS_USED, random);
            rule.clauses[i] = (OrderRule){
                .kind = clause_kinds[random_below(random, 3)],
                .firsts = 1U << (used.letters[picks.step[0]] - 'A'),
                .seconds = 1U << (used.letters[picks.step[1]] - 'A'),
            };
            rule.clauses[i].places = (uint32_t)(1 + random_below(random, 10));
            rule.is_and[i] = random_chance(random, 0.6);
        }
    } while (!has_both_sides(&rule, random));
    return rule;
}

static OrderingText draw(const PlantedRule *rule, bool wins, Random *random)
{
    OrderingText word = random_word(random);
    while (holds(rule, word.letters) != wins)
        word = random_word(random);
    return word;
}

char *planted_examples(Arena *arena, const PlantedRule *rule, size_t count, Random *random)
{
    char *text = ARENA_NEW(arena, char, (count + 1) * (HEURISTIC_COUNT + 1));
    char *end = text;
    for (size_t i = 0; i < count; i++) {
        bool is_labelled_winner = i < count / 2;
        if (i == 0 || i == count / 2)
            end = stpcpy(end, is_labelled_winner ? "++\n" : "--\n");
        bool is_flipped = random_chance(random, 0.02);
        end = stpcpy(end, draw(rule, is_labelled_winner != is_flipped, random).letters);
        *end++ = '\n';
    }
    return text;
}

double planted_accuracy(const PlantedRule *rule, const Pattern *pattern, size_t count,
                        Random *random)
{
    size_t right = 0;
    for (size_t i = 0; i < count; i++) {
        bool wins = i % 2 == 0;
        right += pattern_matches(pattern, draw(rule, wins, random).letters) == wins;
    }
    return (double)right / (double)count;
}
