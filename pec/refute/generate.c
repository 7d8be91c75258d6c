#include "pec/refute/generate.h"

#include "base/memory.h"
#include "pec/language/effects.h"
#include "pec/refute/snippets.h"

enum {
    PLAIN_ROUND_LIMIT = 32,
    LONGEST_COUNTED_LOOP = 5000,
    CONFLICT_ATTEMPTS = 12,
    ELEMENTS_SET = 6,
    SMALL_TRIALS = 100,
};

/* What the statements of one trial are like. Each style exposes its own kind of mistake. */
typedef enum {
    STYLE_ANYTHING, /* touch what the conditions forgot to forbid */
    STYLE_TRACE,    /* fold every call into one number: any change of order or count shows */
    STYLE_TALLY,    /* count calls by their arguments: commutes with anything, and shows a loss */
    STYLE_CONFLICT, /* two single calls that clash, and that no commutes covers */
    STYLE_PEEK,     /* two single calls that copy one variable: they commute, yet show its value */
} Style;

typedef struct {
    const World *world;
    SnippetMaker maker;
    Bindings bindings;
    Style style;
    double plainness;  /* how many expressions are mere numbers */
    SymbolList places; /* the variables and arrays in play */
    ConcreteCall clash[2];
    const Symbol *peeked;
} Generator;

static bool chance(const Generator *generator, double probability)
{
    return random_chance(generator->maker.random, probability);
}

static size_t below(const Generator *generator, size_t bound)
{
    return random_below(generator->maker.random, bound);
}

static Aliasing choose_aliasing(const Generator *generator, const Aliasing *suspect)
{
    if (suspect != NULL && chance(generator, 0.5))
        return *suspect;
    const Rule *rule = generator->world->rule;
    Aliasing aliasing = aliasing_first(generator->maker.arena, rule);
    bool merges = chance(generator, 0.6);
    for (size_t parameter = 1; merges && parameter < rule->symbols->count; parameter++) {
        size_t leader = below(generator, parameter);
        if (chance(generator, 0.5) && aliasing_may_join(&aliasing, parameter, leader))
            aliasing.leaders[parameter] = leader;
    }
    return aliasing;
}

static void bind_places(Generator *generator, const Aliasing *aliasing)
{
    const World *world = generator->world;
    Arena *arena = generator->maker.arena;
    for (size_t i = 0; i < world->rule->symbols->count; i++) {
        if (!symbol_is_storage(world->rule->symbols->items[i]))
            continue;
        const Symbol *place = world->namesakes[aliasing->leaders[i]];
        generator->bindings.items[i] = (Binding){.bound = true, .symbol = place};
        ARRAY_PUSH(arena, &generator->places, place);
    }
    /* With few variables in play, snippets meet more often. */
    ARRAY_PUSH(arena, &generator->places, world->witness);
    for (size_t i = 0; i < world->spares.count; i++) {
        if (chance(generator, 0.45))
            ARRAY_PUSH(arena, &generator->places, world->spares.items[i]);
    }
}

/* By symbol number, what the parameter's conditions of one kind put out of its reach. */
static const bool *forbidden(const Generator *generator, const Symbol *parameter,
                             ConditionKind kind)
{
    const Rule *rule = generator->world->rule;
    bool *marks = ARENA_NEW(generator->maker.arena, bool, generator->world->symbols->count);
    for (size_t i = 0; i < rule->conditions.count; i++) {
        const Condition *condition = &rule->conditions.items[i];
        if (condition->kind != kind || condition->subject != parameter)
            continue;
        const Binding *object = binding_of(&generator->bindings, condition->object);
        if (object->symbol != NULL)
            marks[object->symbol->number] = true;
        effects_mark_reads(object->expr, marks);
    }
    return marks;
}

static SnippetMaker maker_for(const Generator *generator, const Symbol *parameter)
{
    SnippetMaker maker = generator->maker;
    const bool *unusable = forbidden(generator, parameter, CONDITION_NOUSE);
    const bool *unchangeable = forbidden(generator, parameter, CONDITION_NOMOD);
    for (size_t i = 0; i < parameter->arity; i++)
        ARRAY_PUSH(maker.arena, &maker.holes, generator->world->symbols->items[i]);
    for (size_t i = 0; i < generator->places.count; i++) {
        const Symbol *place = generator->places.items[i];
        if (!unusable[place->number])
            ARRAY_PUSH(maker.arena, &maker.readable, place);
        if (!unusable[place->number] && !unchangeable[place->number])
            ARRAY_PUSH(maker.arena, &maker.writable, place);
    }
    return maker;
}

static const Expr *make_expr(const Generator *generator, const Symbol *parameter)
{
    Arena *arena = generator->maker.arena;
    if (generator->world->tests_loop[parameter->number] && chance(generator, 0.7)) {
        int64_t rounds = 1 + (int64_t)below(generator, generator->maker.spread + 2);
        if (chance(generator, 0.5))
            rounds += generator->maker.landmark;
        return expr_binary(arena, EXPR_LESS, expr_name(arena, generator->world->clock),
                           expr_number(arena, rounds));
    }
    if (parameter->kind == SYMBOL_CONST ||
        (parameter->arity == 0 && chance(generator, generator->plainness)))
        return snippet_constant(&generator->maker);
    SnippetMaker maker = maker_for(generator, parameter);
    return snippet_expr(&maker);
}

static void choose_call(const Generator *generator, ConcreteCall *call)
{
    const SymbolList *statements = &generator->world->statements;
    call->parameter = statements->items[below(generator, statements->count)];
    for (size_t i = 0; i < call->parameter->arity; i++)
        call->arguments[i] = snippet_number(&generator->maker);
}

static bool said_to_commute(const Generator *generator, const ConcreteCall *calls)
{
    const Rule *rule = generator->world->rule;
    for (size_t i = 0; i < rule->conditions.count; i++) {
        const Condition *condition = &rule->conditions.items[i];
        for (size_t order = 0; condition->kind == CONDITION_COMMUTES && order < 2; order++) {
            if (commutes_covers(generator->maker.arena, &generator->bindings, condition,
                                &calls[order], &calls[1 - order]))
                return true;
        }
    }
    return false;
}

static bool choose_clash(Generator *generator)
{
    for (size_t attempt = 0; attempt < CONFLICT_ATTEMPTS; attempt++) {
        choose_call(generator, &generator->clash[0]);
        choose_call(generator, &generator->clash[1]);
        if (!said_to_commute(generator, generator->clash))
            return true;
    }
    return false;
}

/* if ($1 == 3 && $2 == 0) { w = mark; } */
static Stmt mark_one_call(const Generator *generator, const ConcreteCall *call, const Expr *mark)
{
    Arena *arena = generator->maker.arena;
    const Expr *test = NULL;
    for (size_t i = 0; i < call->parameter->arity; i++) {
        const Expr *hole = expr_name(arena, generator->world->symbols->items[i]);
        const Expr *is =
            expr_binary(arena, EXPR_EQUAL, hole, expr_number(arena, call->arguments[i]));
        test = test != NULL ? expr_binary(arena, EXPR_AND, test, is) : is;
    }
    Stmt stmt = stmt_assign(expr_name(arena, generator->world->witness), mark);
    return test != NULL ? snippet_guarded(arena, test, stmt) : stmt;
}

static void mark_single_calls(const Generator *generator, const Symbol *parameter,
                              const SnippetMaker *maker, CodeBuilder *code)
{
    const Symbol *peeked = generator->peeked;
    if (peeked != NULL && !symbol_is_listed(&maker->readable, peeked))
        return;
    for (size_t i = 0; i < 2; i++) {
        if (generator->clash[i].parameter != parameter)
            continue;
        const Expr *mark = peeked != NULL ? expr_name(maker->arena, peeked)
                                          : expr_number(maker->arena, (int64_t)i + 1);
        ARRAY_PUSH(maker->arena, code, mark_one_call(generator, &generator->clash[i], mark));
    }
}

/* w = w + fingerprint, or for a trace, w = fingerprint - w, which keeps the order and stays small.
 * The fingerprint is not linear, so that errors in opposite directions do not cancel. */
static Stmt record_call(const Generator *generator, const SnippetMaker *maker)
{
    Arena *arena = maker->arena;
    const Expr *witness = expr_name(arena, generator->world->witness);
    const Expr *fingerprint = expr_number(arena, 1 + (int64_t)below(generator, 9));
    if (maker->holes.count > 0) {
        const Expr *index = snippet_index(maker);
        const Expr *shifted = expr_binary(arena, EXPR_ADD, index, fingerprint);
        fingerprint = expr_binary(arena, EXPR_MULTIPLY, shifted, shifted);
    }
    if (generator->style == STYLE_TALLY)
        return stmt_assign(witness, expr_binary(arena, EXPR_ADD, witness, fingerprint));
    if (chance(generator, 0.5))
        fingerprint = expr_binary(arena, EXPR_ADD, fingerprint, snippet_expr(maker));
    return stmt_assign(witness, expr_binary(arena, EXPR_SUBTRACT, fingerprint, witness));
}

static Statements make_code(const Generator *generator, const Symbol *parameter)
{
    static const size_t lengths[] = {0, 1, 1, 1, 1, 2, 2, 3};
    SnippetMaker maker = maker_for(generator, parameter);
    Arena *arena = maker.arena;
    CodeBuilder code = {0};
    bool records = symbol_is_listed(&maker.writable, generator->world->witness);
    if (records && (generator->style == STYLE_TRACE || generator->style == STYLE_TALLY))
        ARRAY_PUSH(arena, &code, record_call(generator, &maker));
    if (records && (generator->style == STYLE_CONFLICT || generator->style == STYLE_PEEK))
        mark_single_calls(generator, parameter, &maker, &code);

    bool is_free = generator->style == STYLE_ANYTHING ||
                   (generator->style == STYLE_TRACE && chance(generator, 0.5));
    size_t length = is_free ? lengths[below(generator, COUNT_OF(lengths))] : 0;
    for (size_t i = 0; i < length && maker.writable.count > 0; i++)
        ARRAY_PUSH(arena, &code, snippet_statement(&maker));

    const Symbol *clock = generator->world->clock;
    if (generator->world->needs_clock && chance(generator, 0.7) &&
        !forbidden(generator, parameter, CONDITION_NOMOD)[clock->number])
        ARRAY_PUSH(arena, &code, stmt_step(arena, expr_name(arena, clock), EXPR_ADD));
    return code_built(&code);
}

static bool choose_peek(Generator *generator)
{
    const Symbol *place = generator->places.items[below(generator, generator->places.count)];
    if (place->kind != SYMBOL_VAR || symbol_is_listed(&generator->world->spares, place))
        return false;
    generator->peeked = place;
    choose_call(generator, &generator->clash[0]);
    choose_call(generator, &generator->clash[1]);
    return true;
}

static Style choose_style(Generator *generator)
{
    static const Style styles[] = {STYLE_ANYTHING, STYLE_ANYTHING, STYLE_ANYTHING,
                                   STYLE_TRACE,    STYLE_TALLY,    STYLE_CONFLICT,
                                   STYLE_CONFLICT, STYLE_PEEK,     STYLE_PEEK};
    Style style = styles[below(generator, COUNT_OF(styles))];
    if (generator->world->statements.count == 0 ||
        (style == STYLE_CONFLICT && !choose_clash(generator)) ||
        (style == STYLE_PEEK && !choose_peek(generator)))
        return STYLE_ANYTHING;
    return style;
}

/* Expressions come first, because a statement must know what they read to leave it alone. */
static void bind_code(Generator *generator)
{
    const Symbols *parameters = generator->world->rule->symbols;
    for (size_t i = 0; i < parameters->count; i++) {
        const Symbol *parameter = parameters->items[i];
        if (parameter->kind == SYMBOL_CONST || parameter->kind == SYMBOL_EXPR)
            generator->bindings.items[i] =
                (Binding){.bound = true, .expr = make_expr(generator, parameter)};
    }
    generator->style = choose_style(generator);
    for (size_t i = 0; i < parameters->count; i++) {
        if (parameters->items[i]->kind == SYMBOL_STMT)
            generator->bindings.items[i] =
                (Binding){.bound = true, .code = make_code(generator, parameters->items[i])};
    }
}

static Cells make_start(const Generator *generator)
{
    Cells start = {0};
    for (size_t i = 0; i < generator->places.count; i++) {
        const Symbol *place = generator->places.items[i];
        if (place == generator->world->clock || chance(generator, 0.2))
            continue;
        for (size_t j = 0; j < (place->kind == SYMBOL_ARRAY ? ELEMENTS_SET : 1); j++) {
            Cell cell = {.symbol = place, .value = snippet_number(&generator->maker)};
            if (place->kind == SYMBOL_ARRAY)
                cell.index = snippet_number(&generator->maker);
            ARRAY_PUSH(generator->maker.arena, &start, cell);
        }
    }
    return start;
}

RuleTrial trial_generate(Arena *arena, const World *world, const Aliasing *suspect, size_t ordinal,
                         Random *random)
{
    static const size_t spreads[] = {2, 3, 3, 3, 4, 4, 6, 12};
    Generator generator = {
        .world = world,
        .maker = {.arena = arena, .random = random},
        .bindings = bindings_create(arena, world->rule, world->symbols),
    };
    generator.plainness = random_fraction(random);
    generator.maker.spread =
        ordinal < SMALL_TRIALS ? 3 : spreads[below(&generator, COUNT_OF(spreads))];
    if (world->landmarks.count > 0 && chance(&generator, 0.5))
        generator.maker.landmark =
            world->landmarks.items[below(&generator, world->landmarks.count)];

    Aliasing aliasing = choose_aliasing(&generator, suspect);
    bind_places(&generator, &aliasing);
    bind_code(&generator);

    size_t landmark = (size_t)generator.maker.landmark;
    size_t extra_rounds = landmark <= LONGEST_COUNTED_LOOP ? 2 * landmark : 0;
    return (RuleTrial){generator.bindings, make_start(&generator),
                       PLAIN_ROUND_LIMIT + extra_rounds};
}
