/* The kernels are written once, and differ only in how they tally a vector. */
#include "rei/cpu/rule_kernels.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define SPECIALIZED static inline __attribute__((always_inline))

enum {
    LEFTS_AT_ONCE = 4, /* they share the loads of a right row */
};

typedef int64_t Limbs
    __attribute__((vector_size(RULE_VECTOR_LIMBS * sizeof(int64_t)), aligned(8), may_alias));

/* Adds to each lane the tally of its bits. */
typedef void AddTallies(Limbs *sums, const Limbs *bits, const Limbs *limb_tallies);

SPECIALIZED Limbs *limbs_of(const RuleRows *rows, uint32_t row)
{
    return (Limbs *)(rows->rows + (size_t)row * rows->tables.width);
}

SPECIALIZED RuleTally add_lanes(const Limbs *sums)
{
    return (*sums)[0] + (*sums)[1] + (*sums)[2] + (*sums)[3];
}

SPECIALIZED void build_race(const RuleTables *tables, Recipe race, Limbs *row)
{
    size_t vectors = tables->width / RULE_VECTOR_LIMBS;
    for (size_t i = 0; i < vectors; i++)
        row[i] = (Limbs){0};
    for (uint32_t firsts = race.left; firsts != 0; firsts &= firsts - 1) {
        const Limbs *first = (const Limbs *)before_row(tables, lowest_word(0, firsts), 0);
        for (size_t i = 0; i < vectors; i++) {
            Limbs leads = ~(Limbs){0};
            for (uint32_t seconds = race.right; seconds != 0; seconds &= seconds - 1)
                leads &= first[lowest_word(0, seconds) * vectors + i];
            row[i] |= leads;
        }
    }
}

SPECIALIZED void build(const RuleRows *rows, uint32_t number, Recipe recipe, AddTallies *add)
{
    const RuleTables *tables = &rows->tables;
    size_t vectors = tables->width / RULE_VECTOR_LIMBS;
    Limbs *row = limbs_of(rows, number);
    if (recipe.kind == RECIPE_RACE) {
        build_race(tables, recipe, row);
    } else if (recipe.kind > RECIPE_RACE) {
        for (uint32_t limb = 0; limb < tables->width; limb++)
            ((uint64_t *)row)[limb] = atom_limb(tables, recipe, limb);
    } else {
        const Limbs *left = limbs_of(rows, recipe.left);
        const Limbs *right = limbs_of(rows, recipe.right);
        for (size_t i = 0; i < vectors; i++)
            row[i] = JOINED(recipe.kind, left[i], right[i]);
    }
    Limbs sums = {0};
    for (size_t i = 0; i < vectors; i++)
        add(&sums, &row[i], (const Limbs *)tables->limb_tallies + i);
    rows->tallies[number] = add_lanes(&sums);
}

static void add_hits(const RuleRows *rows, Recipe pair, RuleTally both, uint32_t kinds,
                     Arena *arena, RuleHits *hits)
{
    for (; kinds != 0; kinds &= kinds - 1) {
        pair.kind = (RecipeKind)lowest_word(0, kinds);
        RuleTally tally =
            join_tally(pair.kind, rows->tallies[pair.left], rows->tallies[pair.right], both);
        ARRAY_PUSH(arena, hits, (RuleHit){pair, tally});
    }
}

/* Past the last of the `count` lefts, it is taken again. */
SPECIALIZED void overlap(const RuleRows *rows, const uint32_t *lefts, uint32_t count,
                         uint32_t right, RuleTally *both, AddTallies *add)
{
    const Limbs *limb_tallies = (const Limbs *)rows->tables.limb_tallies;
    const Limbs *right_row = limbs_of(rows, right);
    const Limbs *left_rows[LEFTS_AT_ONCE];
    Limbs sums[LEFTS_AT_ONCE];
#pragma GCC unroll 4
    for (uint32_t i = 0; i < LEFTS_AT_ONCE; i++) {
        left_rows[i] = limbs_of(rows, lefts[i < count ? i : count - 1]);
        sums[i] = (Limbs){0};
    }
    for (size_t vector = 0; vector < rows->tables.width / RULE_VECTOR_LIMBS; vector++) {
#pragma GCC unroll 4
        for (size_t i = 0; i < LEFTS_AT_ONCE; i++) {
            Limbs bits = left_rows[i][vector] & right_row[vector];
            add(&sums[i], &bits, &limb_tallies[vector]);
        }
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < LEFTS_AT_ONCE; i++)
        both[i] = add_lanes(&sums[i]);
}

SPECIALIZED void join(const RuleRows *rows, const RuleJoin *asked, Arena *arena, RuleHits *hits,
                      AddTallies *add)
{
    for (uint32_t index = 0; index < asked->right_count; index++) {
        uint32_t right = asked->rights[index];
        for (uint32_t first = 0; first < asked->left_count; first += LEFTS_AT_ONCE) {
            uint32_t count = asked->left_count - first;
            RuleTally both[LEFTS_AT_ONCE];
            overlap(rows, asked->lefts + first, count, right, both, add);
            for (uint32_t i = 0; i < LEFTS_AT_ONCE && i < count; i++) {
                uint32_t left = asked->lefts[first + i];
                uint32_t kinds = passing_joins(&rows->tables, asked, rows->tallies[left],
                                               rows->tallies[right], both[i]);
                if (kinds != 0)
                    add_hits(rows, (Recipe){.left = left, .right = right}, both[i], kinds, arena,
                             hits);
            }
        }
    }
}

#define DEFINE_KERNELS(kind, title)                                                           \
    TARGET_##kind static void build_##kind(const RuleRows *rows, uint32_t row, Recipe recipe) \
    {                                                                                         \
        build(rows, row, recipe, add_##kind);                                                 \
    }                                                                                         \
    TARGET_##kind static void join_##kind(const RuleRows *rows, const RuleJoin *asked,        \
                                          Arena *arena, RuleHits *hits)                       \
    {                                                                                         \
        join(rows, asked, arena, hits, add_##kind);                                           \
    }                                                                                         \
    static const RuleKernels kind##_rule_kernels = {title, build_##kind, join_##kind}

#define TARGET_portable

static inline void add_portable(Limbs *sums, const Limbs *bits, const Limbs *limb_tallies)
{
    for (size_t lane = 0; lane < RULE_VECTOR_LIMBS; lane++)
        (*sums)[lane] += __builtin_popcountll((uint64_t)(*bits)[lane]) * (*limb_tallies)[lane];
}

DEFINE_KERNELS(portable, "portable");

#ifdef __x86_64__
#define TARGET_avx2 __attribute__((target("avx2,bmi")))
#define TARGET_avx512 __attribute__((target("avx512vl,avx512vpopcntdq,bmi")))

/* Looks up the bits of each half of each byte. */
TARGET_avx2 static inline void add_avx2(Limbs *sums, const Limbs *bits, const Limbs *limb_tallies)
{
    __m256i table =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    __m256i mask = _mm256_set1_epi8(0x0F);
    __m256i low = _mm256_shuffle_epi8(table, (__m256i)*bits & mask);
    __m256i high = _mm256_shuffle_epi8(table, _mm256_srli_epi16((__m256i)*bits, 4) & mask);
    __m256i counts = _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256());
    *sums += (Limbs)_mm256_mul_epi32(counts, (__m256i)*limb_tallies);
}

TARGET_avx512 static inline void add_avx512(Limbs *sums, const Limbs *bits,
                                            const Limbs *limb_tallies)
{
    *sums += (Limbs)_mm256_mul_epi32(_mm256_popcnt_epi64((__m256i)*bits), (__m256i)*limb_tallies);
}

DEFINE_KERNELS(avx2, "AVX2");
DEFINE_KERNELS(avx512, "AVX-512");
#endif

const RuleKernels *rule_kernels(size_t rank)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vpopcntdq") &&
        rank-- == 0)
        return &avx512_rule_kernels;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && rank-- == 0)
        return &avx2_rule_kernels;
#endif
    return rank == 0 ? &portable_rule_kernels : NULL;
}
