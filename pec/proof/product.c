#include "pec/proof/product.h"

#include "pec/proof/assumptions.h"

enum {
    QUERY_LIMIT = 10000,
    ABANDONED_QUERY_LIMIT = 2,
};

bool product_build(const Encoder *encoder, Cutting cutting, Product *product)
{
    *product = (Product){
        .encoder = encoder,
        .first_query = encoder->smt->query_count,
        .first_abandoned = encoder->smt->abandoned_count,
    };
    return segment_side(encoder, SIDE_BEFORE, cutting, &product->sides[SIDE_BEFORE]) &&
           segment_side(encoder, SIDE_AFTER, cutting, &product->sides[SIDE_AFTER]);
}

bool product_exhausted(const Product *product)
{
    const Smt *smt = product->encoder->smt;
    return smt->query_count - product->first_query > QUERY_LIMIT ||
           smt->abandoned_count - product->first_abandoned > ABANDONED_QUERY_LIMIT;
}

static size_t pair_of(const Product *product, size_t before, size_t after)
{
    return before * product->sides[SIDE_AFTER].points.count + after;
}

static size_t point_of(const Product *product, size_t pair, Side side)
{
    size_t width = product->sides[SIDE_AFTER].points.count;
    return side == SIDE_BEFORE ? pair / width : pair % width;
}

size_t product_pair_count(const Product *product)
{
    return pair_of(product, product->sides[SIDE_BEFORE].points.count, 0);
}

size_t product_exit_pair(const Product *product)
{
    return pair_of(product, EXIT_POINT, EXIT_POINT);
}

const CutPoint *product_point(const Product *product, size_t pair, Side side)
{
    return &product->sides[side].points.items[point_of(product, pair, side)];
}

const char *product_pair_text(const Product *product, size_t pair)
{
    Arena *arena = product->encoder->smt->arena;
    const char *texts[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++)
        texts[side] = point_text(arena, &product->sides[side], point_of(product, pair, side));
    return arena_format(arena, "(%s, %s)", texts[SIDE_BEFORE], texts[SIDE_AFTER]);
}

bool product_in_step(const Product *product, size_t pair)
{
    const CutPoint *before = product_point(product, pair, SIDE_BEFORE);
    const CutPoint *after = product_point(product, pair, SIDE_AFTER);
    if (before->stmt == NULL || after->stmt == NULL)
        return pair == ENTRY_PAIR || pair == product_exit_pair(product);
    return point_parameter(before) == point_parameter(after);
}

Moves product_moves(const Product *product, size_t pair)
{
    Smt *smt = product->encoder->smt;
    const CutPoint *before = product_point(product, pair, SIDE_BEFORE);
    const CutPoint *after = product_point(product, pair, SIDE_AFTER);
    Moves moves = {0};
    for (size_t i = 0; i < before->segments.count; i++) {
        for (size_t j = 0; j < after->segments.count; j++) {
            const Segment *left = &before->segments.items[i];
            const Segment *right = &after->segments.items[j];
            JointMove move = {
                .segments = {left, right},
                .condition = smt_and(smt, left->condition, right->condition),
                .target = pair_of(product, left->end, right->end),
            };
            ARRAY_PUSH(smt->arena, &moves, move);
        }
    }
    return moves;
}

Z3_ast product_precondition(const Product *product, const JointMove *move, Z3_ast formula)
{
    Smt *smt = product->encoder->smt;
    Terms from = {0};
    Terms to = {0};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < encoder_cell_count(product->encoder); i++) {
            Z3_ast old = product->sides[side].state.cells[i];
            Z3_ast updated = move->segments[side]->state.cells[i];
            if (old == updated)
                continue;
            ARRAY_PUSH(smt->arena, &from, old);
            ARRAY_PUSH(smt->arena, &to, updated);
        }
    }
    return Z3_substitute(smt->z3, formula, (unsigned)from.count, from.items, to.items);
}

Z3_ast product_agreement(const Product *product, size_t cell)
{
    const Symbols *symbols = product->encoder->symbols;
    if (cell < symbols->count && !symbol_is_storage(symbols->items[cell]))
        return NULL;
    return smt_equal(product->encoder->smt, product->sides[SIDE_BEFORE].state.cells[cell],
                     product->sides[SIDE_AFTER].state.cells[cell]);
}

Terms product_entry_facts(const Product *product)
{
    Terms facts = entry_facts(product->encoder, &product->sides[SIDE_BEFORE].state);
    for (size_t i = 0; i < encoder_cell_count(product->encoder); i++) {
        Z3_ast agreement = product_agreement(product, i);
        if (agreement != NULL)
            ARRAY_PUSH(product->encoder->smt->arena, &facts, agreement);
    }
    return facts;
}
