/* A level is made in rounds. In each, the threads first make candidates block by block, and then
 * add them to the set shard by shard. The first of equal candidates wins, whoever made it. */
#include "rei/cpu/cache.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "rei/cpu/kernels.h"

enum {
    ROUND_LIMBS = 1 << 14, /* for each thread: the candidates stay in its own cache */
    LEAST_PARALLEL_CANDIDATES = 1 << 18,
    PARALLEL_ROUND_FACTOR = 8, /* which pays for starting the threads */
    MAX_PIECES = 1024,
};

/* One step, applied to languages of one block. */
typedef struct {
    RegexStep step;
    LanguageRange languages;
    uint32_t first_candidate;
} Piece;

typedef struct {
    BitColumn *scratch;
    RowBatch batch;
} Workspace;

typedef struct {
    Cache *cache;
    size_t jobs;
    Workspace workspaces[SHARD_COUNT];
    atomic_bool overflowed;

    /* The round's candidates. */
    Piece pieces[MAX_PIECES];
    size_t piece_count;
    size_t candidate_count;
    size_t candidate_capacity;
    uint64_t *candidates;
    uint32_t *hashes;
    uint64_t *is_new; /* a bit for each */

    /* The level's languages so far. */
    uint64_t *rows;
    Origin *origins;
    size_t count;
    size_t capacity;
} Builder;

static void apply_step(const Slices *slices, const Piece *piece, BitColumn *scratch, uint64_t *rows)
{
    const Guide *guide = slices->guide;
    uint64_t operand[MAX_WIDTH];
    slices_read_row(slices, piece->step.operand, operand);
    size_t width = guide->width;
    memcpy(scratch, slices_block(slices, piece->languages.begin / BLOCK_LANGUAGES),
           guide->size * sizeof *scratch);
    memset(scratch + guide->size, 0, (width * LIMB_BITS - guide->size) * sizeof *scratch);
    uint32_t first = piece->languages.begin % BLOCK_LANGUAGES;
    LanguageRange places = {first, first + range_size(piece->languages)};
    slices->kernels->apply(guide, piece->step.op, operand, scratch, places);

    for (size_t limb = 0; limb < width; limb++) {
        BitColumn *square = scratch + limb * LIMB_BITS;
        slices->kernels->transpose(square, places);
        for (size_t i = places.begin; i < places.end; i++)
            rows[(i - first) * width + limb] = square[i % LIMB_BITS].limbs[i / LIMB_BITS];
    }
}

static void make_candidates(void *context, size_t index, size_t worker)
{
    Builder *builder = context;
    const Problem *problem = builder->cache->problem;
    const Piece *piece = &builder->pieces[index];
    size_t width = problem->guide.width;
    size_t count = range_size(piece->languages);
    uint64_t *rows = builder->candidates + piece->first_candidate * width;
    if (piece->step.op == OPERATOR_ATOM)
        row_copy(rows, problem->atom_rows + piece->languages.begin * width, count * width);
    else
        apply_step(&builder->cache->slices, piece, builder->workspaces[worker].scratch, rows);

    uint32_t *hashes = builder->hashes + piece->first_candidate;
    for (size_t i = 0; i < count; i++)
        hashes[i] = width == 1 ? row_hash(rows + i, 1) : row_hash(rows + i * width, width);
}

static void add_candidates(void *context, size_t share, size_t worker)
{
    (void)worker;
    Builder *builder = context;
    RowBatch batch = builder->workspaces[share].batch;
    size_t jobs = builder->jobs;
    size_t count = 0;
    for (uint32_t i = 0; i < builder->candidate_count; i++) {
        batch.numbers[count] = i;
        count += shard_of(batch.hashes[i]) * jobs / SHARD_COUNT == share;
    }
    batch.count = count;
    if (!row_set_add(&builder->cache->known, &batch))
        builder->overflowed = true;
    builder->workspaces[share].batch = batch;
}

/* Moves the new candidates to the level, in their order. Returns false if it is full. */
static bool keep_new(Builder *builder)
{
    size_t limbs = builder->candidate_count / LIMB_BITS + 1;
    size_t total = builder->count;
    memset(builder->is_new, 0, limbs * sizeof *builder->is_new);
    for (size_t share = 0; share < builder->jobs; share++) {
        const RowBatch *batch = &builder->workspaces[share].batch;
        for (size_t i = 0; i < batch->count; i++)
            row_add(builder->is_new, batch->numbers[i]);
        total += batch->count;
    }
    if (total > builder->capacity)
        return false;

    size_t width = builder->cache->problem->guide.width;
    const Piece *piece = builder->pieces;
    for (size_t limb = 0; limb < limbs; limb++) {
        for (uint64_t bits = builder->is_new[limb]; bits != 0; bits &= bits - 1) {
            uint32_t number = lowest_word(limb, bits);
            while (number >= piece->first_candidate + range_size(piece->languages))
                piece++;
            uint32_t language = piece->languages.begin + number - piece->first_candidate;
            builder->origins[builder->count] = origin_of(piece->step, language);
            row_copy(builder->rows + builder->count * width, builder->candidates + number * width,
                     width);
            builder->count++;
        }
    }
    return true;
}

static bool reserve(Cache *cache, size_t needed, size_t wanted, size_t jobs)
{
    if (needed <= row_set_capacity(&cache->known))
        return true;
    wanted = MIN(wanted, cache->capacity);
    return row_set_resize(&cache->known, MAX(wanted, needed), jobs);
}

static Growth run_round(Builder *builder, double deadline)
{
    Cache *cache = builder->cache;
    if (clock_seconds() > deadline)
        return GROWTH_TIMED_OUT;
    size_t needed = cache->slices.count + builder->count + builder->candidate_count;
    if (!reserve(cache, needed, 2 * needed, builder->jobs))
        return GROWTH_FULL;

    parallel_for(builder->piece_count, builder->jobs, make_candidates, builder);
    parallel_for(builder->jobs, builder->jobs, add_candidates, builder);
    if (builder->overflowed || !keep_new(builder))
        return GROWTH_FULL;
    builder->piece_count = 0;
    builder->candidate_count = 0;
    return GROWTH_DONE;
}

static Growth add_step(Builder *builder, RegexStep step, LanguageRange languages, double deadline)
{
    while (languages.begin < languages.end) {
        uint32_t block_end = (languages.begin / BLOCK_LANGUAGES + 1) * BLOCK_LANGUAGES;
        LanguageRange taken = {languages.begin, (uint32_t)MIN(block_end, languages.end)};
        if (builder->piece_count == MAX_PIECES ||
            builder->candidate_count + range_size(taken) > builder->candidate_capacity) {
            Growth growth = run_round(builder, deadline);
            if (growth != GROWTH_DONE)
                return growth;
        }
        builder->pieces[builder->piece_count++] =
            (Piece){step, taken, (uint32_t)builder->candidate_count};
        builder->candidate_count += range_size(taken);
        languages.begin = taken.end;
    }
    return GROWTH_DONE;
}

static Growth add_products(Builder *builder, const LevelProduct *products, size_t count,
                           double deadline)
{
    for (const LevelProduct *product = products; product < products + count; product++) {
        for (uint32_t operand = product->operands.begin; operand < product->operands.end;
             operand++) {
            LanguageRange languages = product->languages;
            /* Union commutes. */
            if (product->op == OPERATOR_UNION && operand >= languages.begin)
                languages.begin = operand + 1;
            Growth growth =
                add_step(builder, (RegexStep){product->op, operand}, languages, deadline);
            if (growth != GROWTH_DONE)
                return growth;
        }
    }
    return run_round(builder, deadline);
}

static Builder *builder_new(Cache *cache, size_t candidates)
{
    const Guide *guide = &cache->problem->guide;
    Builder *builder = MEMORY_NEW(Builder, 1);
    builder->cache = cache;
    builder->jobs =
        candidates * guide->width >= LEAST_PARALLEL_CANDIDATES ? MIN(cache->jobs, SHARD_COUNT) : 1;

    size_t round = ROUND_LIMBS / guide->width + BLOCK_LANGUAGES;
    round *= builder->jobs > 1 ? PARALLEL_ROUND_FACTOR : 1;
    round = MIN(round, candidates);
    builder->candidate_capacity = round;
    builder->candidates = MEMORY_NEW(uint64_t, round * guide->width);
    builder->hashes = MEMORY_NEW(uint32_t, round);
    builder->is_new = MEMORY_NEW(uint64_t, round / LIMB_BITS + 1);
    for (size_t i = 0; i < builder->jobs; i++) {
        builder->workspaces[i].scratch = scratch_block_new(guide);
        builder->workspaces[i].batch =
            (RowBatch){builder->candidates, builder->hashes, MEMORY_NEW(uint32_t, round + 1), 0};
    }

    builder->capacity = MIN(candidates, cache->capacity - cache->slices.count);
    builder->rows = memory_allocate_large(builder->capacity * guide->width * sizeof(uint64_t));
    builder->origins = memory_allocate_large(builder->capacity * sizeof(Origin));
    return builder;
}

static void builder_free(Builder *builder)
{
    for (size_t i = 0; i < builder->jobs; i++) {
        free(builder->workspaces[i].scratch);
        free(builder->workspaces[i].batch.numbers);
    }
    free(builder->candidates);
    free(builder->hashes);
    free(builder->is_new);
    free(builder->rows);
    free(builder->origins);
    free(builder);
}

static bool store_level(Cache *cache, const Builder *builder)
{
    size_t count = cache->slices.count;
    Origin *origins = realloc(cache->origins, (count + builder->count + 1) * sizeof *origins);
    if (origins == NULL)
        return false;
    cache->origins = origins;
    memcpy(origins + count, builder->origins, builder->count * sizeof *origins);
    return slices_append(&cache->slices, builder->rows, (uint32_t)builder->count);
}

Growth cache_add_level(Cache *cache, const LevelProduct *products, size_t count, double deadline)
{
    size_t candidates = 0;
    for (size_t i = 0; i < count; i++)
        candidates += product_size(&products[i]);

    Builder *builder = builder_new(cache, candidates);
    Growth growth = GROWTH_FULL;
    if (builder->rows != NULL && builder->origins != NULL)
        growth = add_products(builder, products, count, deadline);
    if (growth == GROWTH_DONE && !store_level(cache, builder))
        growth = GROWTH_FULL;
    builder_free(builder);
    if (growth != GROWTH_DONE)
        row_set_free(&cache->known);
    return growth;
}

void cache_start(Cache *cache, const BackendSettings *settings, const VectorKernels *kernels)
{
    const Guide *guide = &settings->problem->guide;
    /* At the peak a row stands in the level being made, and in two sets that are half empty. */
    size_t language_bytes =
        5 * sizeof(uint64_t) * guide->width + 2 * sizeof(Origin) + guide->size / 8;
    *cache = (Cache){
        .problem = settings->problem,
        .jobs = settings->jobs,
        .capacity = MIN(settings->max_bytes / language_bytes, MAX_LANGUAGES - 1),
        .slices = {.guide = guide, .kernels = kernels},
        .known = {.width = guide->width},
    };
}

void cache_free(Cache *cache)
{
    slices_free(&cache->slices);
    free(cache->origins);
    row_set_free(&cache->known);
}
