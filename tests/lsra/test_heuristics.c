/* Each heuristic on one situation, with results worked out by hand from RyuJIT's rules.
 *
 *   register        0     1     2     3     4     5     6     7
 *   state           busy  busy  free  free  free  free  free  busy
 *   occupant next   12    90    -     -     25    -     60    70
 *   next fixed      -     -     15    45    -     -     -     80
 *   horizon         12    90    15    45    25    never 60    70
 *   spill cost      8     2     0     0     0     0     0     2
 *
 * The range ends at 20, the interval at 40, and its related interval at 50. */
#include "lsra/plan/locations.h"
#include "lsra/scan/poll.h"
#include "tests/support/testing.h"

typedef struct {
    RegisterClass register_class;
    Location occupant_next[8 + LOCATION_SPAN];
    Location next_fixed[8 + LOCATION_SPAN];
    float spill_costs[8];
    Situation situation;
} Scene;

static RegSet registers(const char *digits)
{
    RegSet set = 0;
    for (; *digits != '\0'; digits++)
        set |= regset_of((Register)(*digits - '0'));
    return set;
}

static Situation *set_scene(Scene *scene)
{
    *scene = (Scene){
        .register_class = {.order = {7, 6, 1, 3, 2, 0, 4, 5}, .order_count = 8},
        .occupant_next = {12, 90, NEVER, NEVER, 25, NEVER, 60, 70},
        .next_fixed = {NEVER, NEVER, 15, 45, NEVER, NEVER, NEVER, 80},
        .spill_costs = {8, 2, 0, 0, 0, 0, 0, 2},
    };
    scene->situation = (Situation){
        .register_class = &scene->register_class,
        .candidates = registers("01234567"),
        .free = registers("23456"),
        .preferred = registers("01234"),
        .save_set = registers("567"),
        .range_end = 20,
        .last = 40,
        .related_last = 50,
        .weight = 4,
        .next_fixed = scene->next_fixed,
        .occupant_next = scene->occupant_next,
        .spill_costs = scene->spill_costs,
    };
    return &scene->situation;
}

static Situation *with_nothing_free(Scene *scene)
{
    Situation *situation = set_scene(scene);
    situation->candidates = registers("017");
    situation->free = 0;
    return situation;
}

static Selection after(const Situation *situation, const char *letters)
{
    Selection selection = selection_start(situation);
    for (; *letters != '\0' && !selection_is_over(&selection); letters++)
        selection_apply(&selection, (uint8_t)(*letters - 'A'));
    return selection;
}

#define assert_leaves(situation, letters, digits) \
    assert_int_equal(after((situation), (letters)).candidates, registers(digits))

static void test_free_is_never_recomputed(void **state)
{
    (void)state;
    Scene scene;
    Situation *situation = set_scene(&scene);
    assert_leaves(situation, "A", "23456");

    /* Free is never recomputed: once only busy registers remain, A abstains. */
    situation->preferred = registers("017");
    assert_leaves(situation, "DA", "17");
}

static void test_const_available_has_no_free_filter(void **state)
{
    (void)state;
    Scene scene;
    Situation *situation = set_scene(&scene);
    assert_leaves(situation, "B", "01234567");
    situation->matching_constants = registers("15");
    assert_leaves(situation, "B", "15");
    assert_leaves(situation, "AB", "5");
}

static void test_this_assigned_must_be_free_and_preferred(void **state)
{
    (void)state;
    Scene scene;
    Situation *situation = set_scene(&scene);
    situation->previous = registers("3");
    assert_leaves(situation, "C", "3");
    situation->previous = registers("1");
    assert_leaves(situation, "C", "01234567");
    situation->previous = registers("5");
    assert_leaves(situation, "C", "01234567");
}

static void test_covers(void **state)
{
    (void)state;
    Scene scene;
    Situation *situation = set_scene(&scene);
    assert_leaves(situation, "D", "134");
    assert_leaves(situation, "AD", "34");

    /* A claim at the range's very end counts against a register unless it is our own. */
    situation->range_end = 15;
    assert_leaves(situation, "AD", "34");
    situation->demanded = registers("2");
    assert_leaves(situation, "AD", "234");
}

static void test_own_preference(void **state)
{
    (void)state;
    Scene scene;
    Situation *situation = set_scene(&scene);
    assert_leaves(situation, "E", "234");
    situation->preferred = registers("01");
    assert_leaves(situation, "E", "01234567");
}

static void test_covers_related_sees_only_the_pool(void **state)
{
    (void)state;
    Scene scene;
    Situation *situation = set_scene(&scene);
    situation->related_preferred = registers("1356");
    assert_leaves(situation, "F", "01234567");
    situation->related_last = 44;
    assert_leaves(situation, "F", "3");

    /* With no preferred candidate left, the pool is all of them. */
    situation->related_last = 60;
    assert_leaves(situation, "HF", "5");
}

static void test_related_preference(void **state)
{
    (void)state;
    Scene scene;
    Situation *situation = set_scene(&scene);
    situation->related_preferred = registers("1256");
    assert_leaves(situation, "G", "256");
}

static void test_caller_callee(void **state)
{
    (void)state;
    Scene scene;
    assert_leaves(set_scene(&scene), "H", "56");
}

static void test_unassigned_ignores_fixed_references(void **state)
{
    (void)state;
    Scene scene;
    Situation *situation = set_scene(&scene);
    assert_leaves(situation, "I", "123");
    situation->last = 90;
    assert_leaves(situation, "I", "23");
}

static void test_covers_full(void **state)
{
    (void)state;
    Scene scene;
    Situation *situation = set_scene(&scene);
    assert_leaves(situation, "J", "3");
    assert_leaves(situation, "HJ", "56");

    /* E abstains, but freezes a pool of busy registers, which J is then confined to. */
    situation->preferred = registers("01");
    assert_leaves(situation, "AJ", "356");
    assert_leaves(situation, "EAJ", "23456");
}

static void test_best_fit(void **state)
{
    (void)state;
    Scene scene;
    Situation *situation = set_scene(&scene);
    assert_leaves(situation, "K", "3");
    situation->last = 60;
    assert_leaves(situation, "K", "7");
    situation->candidates = registers("0234");
    assert_leaves(situation, "K", "3");
    scene.occupant_next[4] = 45;
    assert_leaves(situation, "K", "34");
}

static void test_is_prev_reg_needs_covers_full(void **state)
{
    (void)state;
    Scene scene;
    Situation *situation = set_scene(&scene);
    situation->previous = registers("6");
    assert_leaves(situation, "HJL", "6");
    assert_leaves(situation, "HLJ", "56");
    situation->last = 50;
    assert_leaves(situation, "JL", "01234567");
}

static void test_reg_order(void **state)
{
    (void)state;
    Scene scene;
    assert_leaves(set_scene(&scene), "M", "7");
    assert_leaves(set_scene(&scene), "AM", "6");
}

static void test_a_to_m_do_nothing_when_nothing_is_free(void **state)
{
    (void)state;
    Scene scene;
    Situation *situation = with_nothing_free(&scene);
    situation->matching_constants = registers("1");
    assert_leaves(situation, "ABCDEFGHIJKLM", "017");
}

static void test_spill_cost(void **state)
{
    (void)state;
    Scene scene;
    assert_leaves(set_scene(&scene), "N", "23456");
    Situation *situation = with_nothing_free(&scene);
    assert_leaves(situation, "N", "17");
    situation->unspillable = registers("17");
    assert_leaves(situation, "N", "0");
    situation->unspillable = registers("017");
    assert_leaves(situation, "N", "017");
}

static void test_spill_cost_refuses_an_optional_reference(void **state)
{
    (void)state;
    Scene scene;
    Situation *situation = with_nothing_free(&scene);
    situation->is_optional = true;
    assert_false(after(situation, "N").is_refused);
    situation->weight = 2;
    assert_true(after(situation, "N").is_refused);
    assert_false(after(situation, "ON").is_refused);

    situation = set_scene(&scene);
    situation->is_optional = true;
    situation->weight = 0;
    assert_true(after(situation, "AN").is_refused);
}

static void test_far_next_ref(void **state)
{
    (void)state;
    Scene scene;
    assert_leaves(set_scene(&scene), "O", "5");
    Situation *situation = with_nothing_free(&scene);
    assert_leaves(situation, "O", "1");

    /* Unlike the others, it gives no credit for the interval's own claim. */
    scene.next_fixed[1] = 70;
    situation->range_end = 70;
    situation->demanded = registers("1");
    assert_leaves(situation, "O", "17");
}

static void test_prev_reg_opt(void **state)
{
    (void)state;
    Scene scene;
    Situation *situation = set_scene(&scene);
    assert_leaves(situation, "P", "01234567");
    situation->optional_reloads = registers("014");
    assert_leaves(situation, "P", "4");
}

static void test_reg_num(void **state)
{
    (void)state;
    Scene scene;
    assert_leaves(set_scene(&scene), "Q", "0");
    assert_leaves(set_scene(&scene), "HQ", "5");
}

static void test_selection_names_the_deciding_heuristic(void **state)
{
    (void)state;
    Scene scene;
    Ordering ordering = ordering_default(HEURISTIC_COUNT);
    Choice choice = select_register(set_scene(&scene), &ordering, NULL);
    assert_int_equal(choice.reg, 3);
    assert_int_equal(choice.decided_by, 'I' - 'A');
    assert_int_equal(choice.narrowed_by, 1 << ('A' - 'A') | 1 << ('D' - 'A') | 1 << ('I' - 'A'));
}

static RegSet random_set(Random *random, double density)
{
    RegSet set = 0;
    for (Register reg = 0; reg < 8; reg++)
        set |= random_chance(random, density) ? regset_of(reg) : 0;
    return set;
}

static void shuffle_scene(Scene *scene, Random *random)
{
    Situation *situation = set_scene(scene);
    RegSet *sets[] = {
        &situation->free,     &situation->preferred,   &situation->related_preferred,
        &situation->save_set, &situation->unspillable, &situation->matching_constants};
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        *sets[i] = random_set(random, 0.75);
    situation->previous = regset_of((Register)random_below(random, 8));
    situation->optional_reloads = random_set(random, 0.25);
    situation->is_optional = random_chance(random, 0.5);
    situation->weight = (float)random_below(random, 3);
    for (size_t reg = 0; reg < 8; reg++) {
        scene->occupant_next[reg] = (Location)(10 * random_below(random, 8));
        scene->spill_costs[reg] = (float)random_below(random, 3);
    }
}

static Register answer_in(const Poll *poll, size_t number)
{
    for (size_t i = 0; i < poll->dissent_count; i++) {
        uint64_t word = poll->dissents[i].voters.words[number / SET_WORD_BITS];
        if ((word >> number % SET_WORD_BITS & 1) != 0)
            return poll->dissents[i].answer;
    }
    return poll->answer;
}

static void test_a_poll_agrees_with_plain_selection(void **state)
{
    Test *test = *state;
    Random random = {7};
    size_t count = 500;
    Candidate *candidates = ARENA_NEW(&test->arena, Candidate, count);
    CandidateSet voters = {0};
    for (size_t i = 0; i < count; i++) {
        candidates[i].ordering = ordering_random(HEURISTIC_COUNT, &random);
        set_add(&voters, i);
    }
    const Roster *roster = roster_new(&test->arena, candidates, count);
    for (int round = 0; round < 400; round++) {
        Scene scene;
        shuffle_scene(&scene, &random);
        Poll poll;
        poll_orderings(&poll, roster, &voters, &scene.situation);
        for (size_t i = 0; i < count; i++)
            assert_int_equal(answer_in(&poll, i),
                             select_register(&scene.situation, &candidates[i].ordering, NULL).reg);
    }
}

static void test_vector_comparison_agrees_with_plain_one(void **state)
{
    (void)state;
    static const Location samples[] = {0, 1, 2, 40000, NEVER - 1, NEVER};
    Random random = {9};
    for (int i = 0; i < 2000; i++) {
        Location table[MAX_REGISTERS + LOCATION_SPAN];
        for (size_t reg = 0; reg < COUNT_OF(table); reg++)
            table[reg] = samples[random_below(&random, COUNT_OF(samples))];
        RegSet set = random_next(&random) << (i % MAX_REGISTERS);
        Location location = samples[random_below(&random, COUNT_OF(samples))];
        assert_int_equal(registers_past(table, set, location), plainly_past(table, set, location));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_free_is_never_recomputed),
        TEST(test_const_available_has_no_free_filter),
        TEST(test_this_assigned_must_be_free_and_preferred),
        TEST(test_covers),
        TEST(test_own_preference),
        TEST(test_covers_related_sees_only_the_pool),
        TEST(test_related_preference),
        TEST(test_caller_callee),
        TEST(test_unassigned_ignores_fixed_references),
        TEST(test_covers_full),
        TEST(test_best_fit),
        TEST(test_is_prev_reg_needs_covers_full),
        TEST(test_reg_order),
        TEST(test_a_to_m_do_nothing_when_nothing_is_free),
        TEST(test_spill_cost),
        TEST(test_spill_cost_refuses_an_optional_reference),
        TEST(test_far_next_ref),
        TEST(test_prev_reg_opt),
        TEST(test_reg_num),
        TEST(test_selection_names_the_deciding_heuristic),
        TEST(test_a_poll_agrees_with_plain_selection),
        TEST(test_vector_comparison_agrees_with_plain_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
