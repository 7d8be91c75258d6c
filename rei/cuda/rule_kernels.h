/* rule_kernels.h: the part of kernels.h that builds and joins rules about orderings. */
#ifndef REI_CUDA_RULE_KERNELS_H
#define REI_CUDA_RULE_KERNELS_H

ON_DEVICE uint64_t *rule_row(const DeviceRules *rules, uint32_t row)
{
    return rules->rows + interleaved_row(row, rules->tables.width);
}

ON_DEVICE void build_rule(const DeviceRules *rules, uint32_t thread)
{
    Recipe recipe = rules->recipes[thread];
    uint64_t *row = rule_row(rules, rules->first_row + thread);
    RuleTally tally = 0;
    for (uint32_t limb = 0; limb < rules->tables.width; limb++) {
        size_t offset = (size_t)limb * WARP_THREADS;
        uint64_t bits = 0;
        if (recipe.kind >= RECIPE_RACE) {
            bits = atom_limb(&rules->tables, recipe, limb);
        } else {
            uint64_t left = rule_row(rules, recipe.left)[offset];
            uint64_t right = rule_row(rules, recipe.right)[offset];
            bits = JOINED(recipe.kind, left, right);
        }
        row[offset] = bits;
        tally += count_bits(bits) * rules->tables.limb_tallies[limb];
    }
    rules->tallies[rules->first_row + thread] = tally;
}

/* One right row and a few left ones. A warp shares its lefts, and reads neighbouring rights. */
typedef struct {
    uint32_t right;
    uint32_t first_left; /* as a place in the list */
    uint32_t rank;       /* in the order in which hits are wanted */
} JoinTile;

ON_DEVICE JoinTile tile_of(const RuleJoin *join, uint32_t thread)
{
    uint32_t group = thread / join->right_count;
    uint32_t place = thread % join->right_count;
    JoinTile tile = {join->rights[place], group * TILE_LEFTS, place * left_groups(join) + group};
    return tile;
}

/* Past the last of the lefts, it is taken again. */
ON_DEVICE uint32_t tile_left(const RuleJoin *join, JoinTile tile, uint32_t index)
{
    uint32_t place = tile.first_left + index;
    return join->lefts[place < join->left_count ? place : join->left_count - 1];
}

ON_DEVICE void overlap_tile(const DeviceRules *rules, JoinTile tile, RuleTally *both)
{
    const uint64_t *right = rule_row(rules, tile.right);
    const uint64_t *lefts[TILE_LEFTS];
    UNROLLED
    for (uint32_t i = 0; i < TILE_LEFTS; i++) {
        lefts[i] = rule_row(rules, tile_left(&rules->join, tile, i));
        both[i] = 0;
    }
    for (uint32_t limb = 0; limb < rules->tables.width; limb++) {
        size_t offset = (size_t)limb * WARP_THREADS;
        uint64_t bits = right[offset];
        int32_t limb_tally = (int32_t)rules->tables.limb_tallies[limb];
        UNROLLED
        for (uint32_t i = 0; i < TILE_LEFTS; i++)
            both[i] += (RuleTally)count_bits(lefts[i][offset] & bits) * limb_tally;
    }
}

/* Returns how many joins of the tile pass, and writes them to `hits` unless that is NULL. */
ON_DEVICE uint32_t try_tile(const DeviceRules *rules, JoinTile tile, RuleHit *hits)
{
    RuleTally both[TILE_LEFTS];
    overlap_tile(rules, tile, both);
    RuleTally right = rules->tallies[tile.right];
    uint32_t count = 0;
    UNROLLED
    for (uint32_t i = 0; i < TILE_LEFTS; i++) {
        uint32_t row = tile_left(&rules->join, tile, i);
        RuleTally left = rules->tallies[row];
        uint32_t kinds = tile.first_left + i < rules->join.left_count
                             ? passing_joins(&rules->tables, &rules->join, left, right, both[i])
                             : 0;
        for (; kinds != 0; kinds &= kinds - 1, count++) {
            RecipeKind kind = (RecipeKind)lowest_word(0, kinds);
            RuleHit hit = {{kind, row, tile.right}, join_tally(kind, left, right, both[i])};
            if (hits != NULL)
                hits[count] = hit;
        }
    }
    return count;
}

ON_DEVICE void count_joins(const DeviceRules *rules, uint32_t thread)
{
    JoinTile tile = tile_of(&rules->join, thread);
    rules->ranks[tile.rank] = try_tile(rules, tile, NULL);
}

ON_DEVICE void list_joins(const DeviceRules *rules, uint32_t thread)
{
    JoinTile tile = tile_of(&rules->join, thread);
    if (rules->ranks[tile.rank + 1] > rules->ranks[tile.rank])
        try_tile(rules, tile, rules->hits + rules->ranks[tile.rank]);
}
#endif
