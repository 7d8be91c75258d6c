/* Plants faults in the allocator's own results. Some do no harm, such as dropping the second store
 * of one value, so a simulation says which ones the checker has to catch. */
#include <string.h>

#include "lsra/allocator.h"
#include "lsra/checker.h"
#include "tests/support/random_method.h"
#include "tests/support/simulation.h"
#include "tests/support/testing.h"

enum {
    PATHS_TRIED = 30,
    FAULTS_IN_A_METHOD = 3,
    LEAST_CAUGHT = 10,
};

typedef struct {
    Arena *arena;
    Random *random;
    const Method *method;
} Planting;

/* Changes the code at the step, or returns false if the fault does not fit there. */
typedef bool Fault(const Planting *planting, Code *code, size_t at);

static bool drop(Code *code, size_t at)
{
    memmove(&code->items[at], &code->items[at + 1], (--code->count - at) * sizeof(Step));
    return true;
}

static void insert(const Planting *planting, Code *code, size_t at, Step step)
{
    ARRAY_PUSH(planting->arena, code, step);
    memmove(&code->items[at + 1], &code->items[at], (code->count - 1 - at) * sizeof(Step));
    code->items[at] = step;
}

static ValueId any_value(const Planting *planting)
{
    return (ValueId)random_below(planting->random, planting->method->values.count);
}

static Register any_register(const Planting *planting, ValueId value)
{
    Operand plain = operand_use(value);
    RegSet permitted = method_permitted(planting->method, &plain);
    for (size_t i = random_below(planting->random, regset_count(permitted)); i > 0; i--)
        regset_pop(&permitted);
    return regset_lowest(permitted);
}

static bool dropped_spill(const Planting *planting, Code *code, size_t at)
{
    (void)planting;
    return code->items[at].kind == STEP_STORE && drop(code, at);
}

static bool dropped_reload(const Planting *planting, Code *code, size_t at)
{
    (void)planting;
    return code->items[at].kind == STEP_LOAD && drop(code, at);
}

static bool dropped_resolution(const Planting *planting, Code *code, size_t at)
{
    (void)planting;
    return code->items[at].is_resolution && drop(code, at);
}

static bool reload_of_another_value(const Planting *planting, Code *code, size_t at)
{
    Step *step = &code->items[at];
    ValueId other = any_value(planting);
    const Value *values = planting->method->values.items;
    if (step->kind != STEP_LOAD || values[other].class_index != values[step->value].class_index ||
        values[other].width != values[step->value].width)
        return false;
    step->value = other;
    return true;
}

static bool reload_into_another_register(const Planting *planting, Code *code, size_t at)
{
    Step *step = &code->items[at];
    if (step->kind == STEP_LOAD)
        step->to = any_register(planting, step->value);
    return step->kind == STEP_LOAD;
}

static bool spill_from_another_register(const Planting *planting, Code *code, size_t at)
{
    Step *step = &code->items[at];
    if (step->kind == STEP_STORE)
        step->from = any_register(planting, step->value);
    return step->kind == STEP_STORE;
}

static bool clobbered_register(const Planting *planting, Code *code, size_t at)
{
    ValueId value = any_value(planting);
    insert(planting, code, at,
           (Step){.kind = STEP_LOAD, .value = value, .to = any_register(planting, value)});
    return true;
}

static bool moves_out_of_order(const Planting *planting, Code *code, size_t at)
{
    Step step = code->items[at];
    if (at + 1 == code->count || step.kind != STEP_MOVE || code->items[at + 1].kind != STEP_MOVE)
        return false;
    drop(code, at);
    insert(planting, code, at + 1, step);
    return true;
}

/* Writes a cycle as plain moves, without the exchange or the temporary that breaks it. */
static bool bad_move_cycle(const Planting *planting, Code *code, size_t at)
{
    Step first = code->items[at];
    if (first.kind == STEP_EXCHANGE) {
        code->items[at].kind = STEP_MOVE;
        insert(planting, code, at + 1,
               (Step){STEP_MOVE, .value = first.other_value, .from = first.to, .to = first.from});
        return true;
    }
    for (size_t i = at + 1; first.is_resolution && first.kind != STEP_LOAD && i < code->count;
         i++) {
        Step *last = &code->items[i];
        if (last->is_resolution && last->value == first.value && last->kind != STEP_STORE) {
            *last = (Step){STEP_MOVE, .value = first.value, .from = first.from, .to = last->to};
            return drop(code, at);
        }
    }
    return false;
}

static bool omitted_constant(const Planting *planting, Code *code, size_t at)
{
    Step *step = &code->items[at];
    if (step->kind != STEP_INSTRUCTION)
        return false;
    const Instruction *instruction = &planting->method->instructions.items[step->instruction];
    if (instruction->operand_count != 1 ||
        method_operands(planting->method, instruction)->constant == 0)
        return false;
    step->kind = STEP_OMITTED;
    return true;
}

static bool plant(const Planting *planting, Allocation *allocation, Fault *fault)
{
    size_t block_count = planting->method->blocks.count;
    for (int attempt = 0; attempt < 200; attempt++) {
        size_t index = random_below(planting->random, block_count + allocation->split_edges.count);
        Code *code = index < block_count ? &allocation->blocks[index]
                                         : &allocation->split_edges.items[index - block_count].code;
        if (code->count > 0 && fault(planting, code, random_below(planting->random, code->count)))
            return true;
    }
    return false;
}

static bool is_seen_wrong(const Method *method, const Allocation *allocation, Random *random)
{
    for (int i = 0; i < PATHS_TRIED; i++) {
        if (simulation_goes_wrong(method, allocation, random))
            return true;
    }
    return false;
}

/* Returns how many harmful faults it planted, all of which were caught. */
static size_t try_fault(Test *test, const Method *method, Fault *fault, Random *random)
{
    Arena arena = {0};
    const Plan *plan = plan_build(&arena, method, &test->diag);
    assert_succeeds(test, plan);
    size_t caught = 0;
    for (int i = 0; i < FAULTS_IN_A_METHOD; i++) {
        Candidate candidate = {.ordering = ordering_random(HEURISTIC_COUNT, random)};
        Allocation allocation = allocate(&arena, plan, &candidate, NULL);
        assert_false(simulation_goes_wrong(method, &allocation, random));
        if (!plant(&(Planting){&arena, random, method}, &allocation, fault) ||
            !is_seen_wrong(method, &allocation, random))
            continue;
        if (allocation_check(method, &allocation, &test->diag))
            FAIL("the checker accepts a wrong allocation of %s", method->name);
        caught++;
    }
    arena_free(&arena);
    return caught;
}

static void try_every_fault(Test *test, const Method *methods, size_t count, bool needs_each)
{
    static const struct {
        const char *name;
        Fault *plant;
    } faults[] = {
        {"dropped spill", dropped_spill},
        {"dropped reload", dropped_reload},
        {"dropped resolution", dropped_resolution},
        {"reload of another value", reload_of_another_value},
        {"reload into another register", reload_into_another_register},
        {"spill from another register", spill_from_another_register},
        {"clobbered register", clobbered_register},
        {"moves out of order", moves_out_of_order},
        {"bad move cycle", bad_move_cycle},
        {"omitted constant", omitted_constant},
    };
    Random random = {1};
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        size_t caught = 0;
        for (size_t j = 0; j < count; j++)
            caught += try_fault(test, &methods[j], faults[i].plant, &random);
        print_message("%s: %zu caught\n", faults[i].name, caught);
        if (needs_each && caught < LEAST_CAUGHT)
            FAIL("too few cases of '%s' to trust the test", faults[i].name);
        total += caught;
    }
    assert_true(total >= LEAST_CAUGHT);
}

static void test_faults_in_random_methods_are_caught(void **state)
{
    enum {
        METHOD_COUNT = 500,
    };
    Test *test = *state;
    Random random = {2};
    Method *methods = ARENA_NEW(&test->arena, Method, METHOD_COUNT);
    for (size_t i = 0; i < METHOD_COUNT; i++)
        methods[i] = random_method(&test->arena, &random, random_target(&test->arena, &random), 50);
    try_every_fault(test, methods, METHOD_COUNT, true);
}

static void test_faults_in_compiled_kernels_are_caught(void **state)
{
    Test *test = *state;
    Corpus corpus = {0};
    assert_succeeds(
        test, corpus_read(&test->arena, "corpus/linux-x64/kernels.lir", &corpus, &test->diag));
    try_every_fault(test, corpus.methods.items, corpus.methods.count, false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_faults_in_random_methods_are_caught),
        TEST(test_faults_in_compiled_kernels_are_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
