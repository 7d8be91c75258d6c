#include "rei/search/levels.h"

#include <sys/param.h>

static const Level no_operand = {0, {0, 1}};

int64_t operator_cost(const RegexCosts *costs, Operator op)
{
    switch (op) {
    case OPERATOR_ATOM:
        return costs->letter;
    case OPERATOR_QUESTION:
        return costs->question;
    case OPERATOR_STAR:
        return costs->star;
    case OPERATOR_UNION:
        return costs->alternation;
    default:
        return costs->concatenation;
    }
}

int64_t cheapest_join(const RegexCosts *costs)
{
    return MIN(costs->concatenation, costs->alternation);
}

/* The index of the first level that costs at least this. */
static size_t first_from(const Levels *levels, int64_t cost)
{
    size_t low = 0;
    size_t high = levels->levels.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (levels->levels.items[middle].cost < cost)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint32_t count_below(const Levels *levels, int64_t cost)
{
    if (cost >= levels->next_cost)
        return levels->language_count;
    size_t index = first_from(levels, cost);
    return index < levels->levels.count ? levels->levels.items[index].languages.begin
                                        : levels->language_count;
}

LanguageRange levels_between(const Levels *levels, int64_t least, int64_t most)
{
    return (LanguageRange){count_below(levels, least), count_below(levels, most + 1)};
}

const Level *levels_find(const Levels *levels, uint32_t language)
{
    const Level *low = levels->levels.items;
    const Level *high = low + levels->levels.count - 1;
    while (low < high) {
        const Level *middle = low + (high - low) / 2;
        if (middle->languages.end <= language)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Keeps the cheapest of the products offered. */
static void offer(Levels *levels, int64_t cost, LevelProduct product)
{
    if (cost > levels->next_cost)
        return;
    if (cost < levels->next_cost) {
        levels->next_cost = cost;
        levels->next_products.count = 0;
        levels->next_candidates = 0;
    }
    ARRAY_PUSH(levels->arena, &levels->next_products, product);
    levels->next_candidates += product_size(&product);
}

/* Offers the operator on the first level, from `least`, that takes the cost past `done`. */
static void offer_step(Levels *levels, int64_t done, Operator op, Level operands, size_t least)
{
    int64_t added = operator_cost(&levels->problem->costs, op) + operands.cost;
    size_t index = first_from(levels, done + 1 - added);
    index = MAX(index, least);
    if (index >= levels->levels.count)
        return;
    const Level *level = &levels->levels.items[index];
    offer(levels, level->cost + added, (LevelProduct){op, operands.languages, level->languages});
}

void levels_start(Levels *levels, Arena *arena, const Problem *problem)
{
    *levels = (Levels){.arena = arena, .problem = problem, .next_cost = INT64_MAX};
    offer(levels, problem->costs.letter,
          (LevelProduct){OPERATOR_ATOM, no_operand.languages, {0, problem->atom_count}});
}

void levels_advance(Levels *levels, uint32_t language_count)
{
    int64_t done = levels->next_cost;
    if (language_count > levels->language_count)
        ARRAY_PUSH(levels->arena, &levels->levels,
                   (Level){done, {levels->language_count, language_count}});
    levels->language_count = language_count;

    /* If nothing is offered the cache holds every language, and this stands for no bound. */
    levels->next_cost = INT64_MAX / 4;
    levels->next_products.count = 0;
    levels->next_candidates = 0;
    offer_step(levels, done, OPERATOR_QUESTION, no_operand, 0);
    offer_step(levels, done, OPERATOR_STAR, no_operand, 0);

    /* The operands are of the cheaper level. Within one level, prepending gives both orders. */
    for (Operator op = OPERATOR_PREPEND; op <= OPERATOR_UNION; op++) {
        for (size_t i = 0; i < levels->levels.count; i++)
            offer_step(levels, done, op, levels->levels.items[i], i + (op == OPERATOR_APPEND));
    }
}
