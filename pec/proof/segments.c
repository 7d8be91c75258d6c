#include "pec/proof/segments.h"

enum {
    SEGMENT_LIMIT = 512,
};

/* What is left to run: some statements, and then what follows their block. */
struct Continuation {
    Statements code;
    const Continuation *outer;
};

typedef struct {
    const Encoder *encoder;
    Cutting cutting;
    Segmented *side;
    size_t origin; /* the point being walked from */
    size_t segment_count;
} Cutter;

typedef struct {
    SymbolicState state;
    Z3_ast condition;
    Z3_ast outcomes; /* of the tests since the state last changed, said of the state on arrival */
} Path;

static const Continuation *continue_with(const Cutter *cutter, Statements code,
                                         const Continuation *outer)
{
    return arena_copy(cutter->encoder->smt->arena, &(Continuation){code, outer}, 1,
                      sizeof(Continuation));
}

static bool always_calls(Statements code)
{
    for (size_t i = 0; i < code.count; i++) {
        const Stmt *stmt = &code.items[i];
        if (stmt->kind == STMT_CALL ||
            (stmt->kind == STMT_IF && always_calls(stmt->body) && always_calls(stmt->otherwise)))
            return true;
    }
    return false;
}

static bool is_point(const Cutter *cutter, const Stmt *stmt)
{
    if (stmt->kind == STMT_WHILE)
        return cutter->cutting == CUT_AT_LOOPS || !always_calls(stmt->body);
    return stmt->kind == STMT_CALL && cutter->cutting == CUT_AT_PARAMETERS;
}

/* Whether a path can take the statement in one step, with any branches in it merged. */
static bool is_passed_whole(const Cutter *cutter, const Stmt *stmt)
{
    Statements code = {stmt, 1};
    return !code_contains(code, STMT_WHILE) &&
           (cutter->cutting == CUT_AT_LOOPS || !code_contains(code, STMT_CALL));
}

static size_t find_point(Cutter *cutter, const Stmt *stmt, const Continuation *next)
{
    Smt *smt = cutter->encoder->smt;
    Segmented *side = cutter->side;
    for (size_t i = 0; i < side->points.count; i++) {
        if (side->points.items[i].stmt == stmt)
            return i;
    }
    ARRAY_PUSH(smt->arena, &side->points,
               (CutPoint){.stmt = stmt, .next = next, .outcomes = smt_truth(smt, false)});
    return side->points.count - 1;
}

static void arrive(Cutter *cutter, const Path *path, size_t end)
{
    Smt *smt = cutter->encoder->smt;
    CutPoint *points = cutter->side->points.items;
    points[end].outcomes = smt_or(smt, points[end].outcomes, path->outcomes);
    ARRAY_PUSH(smt->arena, &points[cutter->origin].segments,
               (Segment){end, path->condition, path->state});
    cutter->segment_count++;
}

static Path take_branch(const Cutter *cutter, const Path *path, const Expr *test, bool holds)
{
    const Encoder *encoder = cutter->encoder;
    Smt *smt = encoder->smt;
    Z3_ast on_path = encode_test(encoder, &path->state, test);
    Z3_ast on_arrival = encode_test(encoder, &cutter->side->state, test);
    return (Path){
        encoder_copy(encoder, &path->state),
        smt_and(smt, path->condition, holds ? on_path : smt_not(smt, on_path)),
        smt_and(smt, path->outcomes, holds ? on_arrival : smt_not(smt, on_arrival)),
    };
}

static void walk(Cutter *cutter, Path path, const Continuation *next);

/* `here` starts with an if or a while, and `after` follows it. */
static void walk_both_ways(Cutter *cutter, const Path *path, const Continuation *here,
                           const Continuation *after)
{
    const Stmt *stmt = &here->code.items[0];
    const Continuation *inside =
        continue_with(cutter, stmt->body, stmt->kind == STMT_WHILE ? here : after);
    Path taken = take_branch(cutter, path, stmt->value, true);
    if (is_point(cutter, stmt))
        arrive(cutter, &taken, find_point(cutter, stmt, inside));
    else
        walk(cutter, taken, inside);
    walk(cutter, take_branch(cutter, path, stmt->value, false),
         continue_with(cutter, stmt->otherwise, after));
}

static void walk(Cutter *cutter, Path path, const Continuation *next)
{
    while (next != NULL && cutter->segment_count <= SEGMENT_LIMIT) {
        if (next->code.count == 0) {
            next = next->outer;
            continue;
        }
        const Stmt *stmt = &next->code.items[0];
        const Continuation *after =
            continue_with(cutter, code_slice(next->code, 1, next->code.count), next->outer);
        if (is_passed_whole(cutter, stmt)) {
            encode_code(cutter->encoder, &path.state, (Statements){stmt, 1});
            path.outcomes = smt_truth(cutter->encoder->smt, true);
            next = after;
            continue;
        }
        if (stmt->kind == STMT_CALL)
            arrive(cutter, &path, find_point(cutter, stmt, after));
        else
            walk_both_ways(cutter, &path, next, after);
        return;
    }
    arrive(cutter, &path, EXIT_POINT);
}

bool segment_side(const Encoder *encoder, Side side, Cutting cutting, Segmented *segmented)
{
    Smt *smt = encoder->smt;
    Cutter cutter = {.encoder = encoder, .cutting = cutting, .side = segmented};
    Z3_ast always = smt_truth(smt, true);
    const Continuation *whole = continue_with(&cutter, encoder->rule->sides[side], NULL);
    *segmented = (Segmented){.state = encoder_state(encoder, side_name(side))};
    ARRAY_PUSH(smt->arena, &segmented->points, (CutPoint){.next = whole, .outcomes = always});
    ARRAY_PUSH(smt->arena, &segmented->points, (CutPoint){.outcomes = always});

    for (; cutter.origin < segmented->points.count; cutter.origin++) {
        if (cutter.origin == EXIT_POINT)
            continue;
        CutPoint point = segmented->points.items[cutter.origin];
        Path path = {encoder_copy(encoder, &segmented->state), always, always};
        if (point_parameter(&point) != NULL)
            encode_call(encoder, &path.state, point.stmt->target);
        walk(&cutter, path, point.next);
    }
    return cutter.segment_count <= SEGMENT_LIMIT;
}

const Symbol *point_parameter(const CutPoint *point)
{
    bool at_call = point->stmt != NULL && point->stmt->kind == STMT_CALL;
    return at_call ? point->stmt->target->symbol : NULL;
}

const char *point_text(Arena *arena, const Segmented *side, size_t point)
{
    const CutPoint *found = &side->points.items[point];
    if (found->stmt == NULL)
        return point == ENTRY_POINT ? "entry" : "exit";
    const Symbol *parameter = point_parameter(found);
    return arena_format(arena, "%s on line %zu", parameter != NULL ? parameter->name : "the loop",
                        found->stmt->line);
}
