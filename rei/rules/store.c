#include "rei/rules/store.h"

#include "rei/cpu/rule_kernels.h"
#include "rei/cuda/backend.h"

enum {
    /* Beside the limbs themselves. */
    WORK_PER_PAIR = 16,
    WORK_PER_ROW = 100,
    PASSES_PER_ROW = 4,

    CHUNK_LIMBS = 1 << 19,
    KEPT_AT_ONCE = 4096,
    EMULATED_BYTES = 1 << 30,
};

bool rule_store_open(RuleStore *store, const RuleSample *sample, InferBackend backend, size_t jobs,
                     Diag *diag)
{
    *store = (RuleStore){
        .sample = sample, .jobs = jobs, .distinct = {.width = sample->tables.width}, .diag = diag};
    if (backend == INFER_CPU) {
        store->backend = cpu_rules_open(&sample->tables, rule_kernels(0), jobs);
        return true;
    }
    Device *device = device_open(backend, EMULATED_BYTES, diag);
    store->backend = device != NULL ? cuda_rules_open(&sample->tables, device, diag) : NULL;
    return store->backend != NULL;
}

void rule_store_close(RuleStore *store)
{
    store->backend->close(store->backend);
    row_set_free(&store->distinct);
    arena_free(&store->arena);
}

static bool push(RuleStore *store, const Recipe *recipes, size_t count)
{
    if (count == 0)
        return true;
    Arena scratch = {0};
    RuleTally *tallies = ARENA_NEW(&scratch, RuleTally, count);
    LanguageRange rows = {(uint32_t)store->rows.count, (uint32_t)(store->rows.count + count)};
    bool is_built = store->backend->build(store->backend, rows, recipes, tallies, store->diag);
    for (size_t i = 0; i < count && is_built; i++)
        ARRAY_PUSH(&store->arena, &store->rows, (RuleHit){recipes[i], tallies[i]});
    arena_free(&scratch);
    store->work += (double)(count * (WORK_PER_ROW + PASSES_PER_ROW * store->distinct.width));
    return is_built;
}

static void list_from(const RuleStore *store, size_t first, Arena *arena, RowNumbers *numbers)
{
    for (size_t row = first; row < store->rows.count; row++)
        ARRAY_PUSH(arena, numbers, (uint32_t)row);
}

bool rule_store_push(RuleStore *store, const Recipes *recipes, Arena *arena, RowNumbers *numbers)
{
    size_t first = store->rows.count;
    bool is_built = push(store, recipes->items, recipes->count);
    list_from(store, first, arena, numbers);
    return is_built;
}

/* Leaves in the batch which of the rows are new. */
static bool find_new(RuleStore *store, LanguageRange rows, Arena *arena, RowBatch *batch)
{
    size_t width = store->distinct.width;
    uint64_t *limbs = ARENA_NEW(arena, uint64_t, range_size(rows) * width);
    uint32_t *hashes = ARENA_NEW(arena, uint32_t, range_size(rows));
    *batch = (RowBatch){limbs, hashes, ARENA_NEW(arena, uint32_t, range_size(rows)), 0};
    if (!store->backend->read_rows(store->backend, rows, limbs, store->diag))
        return false;
    for (uint32_t i = 0; i < range_size(rows); i++) {
        hashes[i] = row_hash(limbs + i * width, width);
        if (!row_is_empty(limbs + i * width, width))
            batch->numbers[batch->count++] = i;
    }
    if (row_set_add(&store->distinct, batch))
        return true;
    diag_failure(store->diag, "the hash set of rules is full");
    return false;
}

static bool keep(RuleStore *store, const Recipe *recipes, size_t count, Arena *scratch)
{
    LanguageRange rows = {(uint32_t)store->rows.count, (uint32_t)(store->rows.count + count)};
    RowBatch batch;
    if (!push(store, recipes, count) || !find_new(store, rows, scratch, &batch))
        return false;
    Recipe *new_recipes = ARENA_NEW(scratch, Recipe, batch.count);
    for (size_t i = 0; i < batch.count; i++)
        new_recipes[i] = recipes[batch.numbers[i]];
    store->rows.count = rows.begin;
    return push(store, new_recipes, batch.count);
}

bool rule_store_keep(RuleStore *store, const Recipes *recipes, Arena *arena, RowNumbers *numbers)
{
    size_t first = store->rows.count;
    size_t most = store->kept_count + recipes->count;
    if (most > row_set_capacity(&store->distinct) &&
        !row_set_resize(&store->distinct, most + KEPT_AT_ONCE, store->jobs)) {
        diag_failure(store->diag, "out of memory");
        return false;
    }
    Arena scratch = {0};
    bool is_kept = true;
    for (size_t done = 0; done < recipes->count && is_kept; done += KEPT_AT_ONCE) {
        size_t left = recipes->count - done;
        is_kept =
            keep(store, recipes->items + done, left < KEPT_AT_ONCE ? left : KEPT_AT_ONCE, &scratch);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    store->kept_count += store->rows.count - first;
    list_from(store, first, arena, numbers);
    return is_kept;
}

bool rule_store_join(RuleStore *store, const RowNumbers *lefts, const RowNumbers *rights,
                     JoinSink *sink)
{
    Arena scratch = {0};
    bool goes_on = true;
    for (size_t done = 0; done < rights->count && lefts->count > 0 && goes_on;) {
        size_t taken = 1 + sink->chunk_pairs / lefts->count;
        /* A list that is joined with itself needs only one of the two orders. */
        if (lefts == rights && taken > 1 + rights->count / 8)
            taken = 1 + rights->count / 8;
        taken = taken < rights->count - done ? taken : rights->count - done;
        RuleJoin join = {
            .lefts = lefts->items,
            .rights = rights->items + done,
            .left_count = (uint32_t)(lefts == rights ? done + taken : lefts->count),
            .right_count = (uint32_t)taken,
            .windows = sink->windows,
            .least_change = sink->least_change,
            .reference_size = store->sample->has_baseline ? sink->least_change : 0,
        };
        store->work += (double)(taken * join.left_count * (WORK_PER_PAIR + store->distinct.width));
        RuleHits hits;
        goes_on = store->backend->join(store->backend, &join, &scratch, &hits, store->diag) &&
                  sink->take(sink, hits.items, hits.count);
        arena_reset(&scratch);
        done += taken;
        if (sink->chunk_pairs < MOST_CHUNK_PAIRS)
            sink->chunk_pairs *= 2;
    }
    arena_free(&scratch);
    return goes_on;
}

size_t rule_store_chunk_rows(const RuleStore *store)
{
    return 1 + CHUNK_LIMBS / store->sample->tables.width;
}

RowNumbers rule_store_select(const RuleStore *store, const RowNumbers *rows,
                             const SumWindow *windows, Arena *arena)
{
    RowNumbers selected = {ARENA_NEW(arena, uint32_t, rows->count), 0, rows->count};
    for (size_t i = 0; i < rows->count; i++) {
        selected.items[selected.count] = rows->items[i];
        selected.count += tally_passes(windows, store->rows.items[rows->items[i]].tally);
    }
    return selected;
}

bool rule_store_atoms(RuleStore *store, uint32_t cost, JoinSink *sink)
{
    AtomLister lister = {.sample = store->sample, .cost = cost};
    size_t height = store->rows.count;
    Arena scratch = {0};
    bool goes_on = true;
    Recipes atoms = {0};
    while (goes_on && atoms_next(&lister, rule_store_chunk_rows(store), &scratch, &atoms)) {
        goes_on = push(store, atoms.items, atoms.count);
        RuleHit *hits = ARENA_NEW(&scratch, RuleHit, atoms.count);
        size_t count = 0;
        for (size_t row = height; row < store->rows.count; row++) {
            hits[count] = store->rows.items[row];
            count += tally_passes(sink->windows, hits[count].tally);
        }
        store->rows.count = height;
        goes_on = goes_on && sink->take(sink, hits, count);
        atoms = (Recipes){0};
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return goes_on;
}

static uint32_t as_capitals(const RuleSample *sample, uint32_t set)
{
    uint32_t capitals = 0;
    for (; set != 0; set &= set - 1)
        capitals |= 1U << (sample->alphabet.letters[lowest_word(0, set)] - 'A');
    return capitals;
}

static OrderRule clause_of(const RuleSample *sample, Recipe atom)
{
    if (atom.kind == RECIPE_RACE)
        return (OrderRule){.kind = ORDER_RACE,
                           .firsts = as_capitals(sample, atom.left),
                           .seconds = as_capitals(sample, atom.right)};
    bool is_within = atom.kind == RECIPE_WITHIN || atom.kind == RECIPE_BEYOND;
    return (OrderRule){
        .kind = is_within ? ORDER_WITHIN : ORDER_ADJACENT,
        .is_negated = atom.kind == RECIPE_BEYOND || atom.kind == RECIPE_APART,
        .firsts = as_capitals(sample, 1U << atom.left),
        .seconds = is_within ? 0 : as_capitals(sample, 1U << atom.right),
        .places = is_within ? atom.right : 0,
    };
}

const OrderRule *rule_store_rule(const RuleStore *store, Recipe recipe, Arena *arena)
{
    OrderRule *rule = ARENA_NEW(arena, OrderRule, 1);
    if (recipe.kind >= RECIPE_RACE) {
        *rule = clause_of(store->sample, recipe);
        return rule;
    }
    rule->kind = recipe.kind == RECIPE_EITHER ? ORDER_OR : ORDER_AND;
    rule->left = rule_store_rule(store, store->rows.items[recipe.left].recipe, arena);
    rule->right = rule_store_rule(store, store->rows.items[recipe.right].recipe, arena);
    if (recipe.kind == RECIPE_LEFT_ONLY)
        rule->right = order_rule_negated(arena, rule->right);
    if (recipe.kind == RECIPE_RIGHT_ONLY)
        rule->left = order_rule_negated(arena, rule->left);
    return rule;
}
