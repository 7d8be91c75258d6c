#include <math.h>

#include "rei/cpu/backend.h"
#include "rei/cuda/backend.h"
#include "rei/search/search.h"
#include "tests/support/backend_checks.h"
#include "tests/support/random_examples.h"
#include "tests/support/testing.h"

enum {
    DEVICE_BYTES = 32 << 20,
};

static void agree_with_oracle(Test *test, InferBackend backend, uint64_t first_seed)
{
    Coverage coverage = {0};
    for (uint64_t seed = first_seed; seed < first_seed + 120; seed++)
        assert_succeeds(test, check_against_oracle(backend, seed, &coverage, &test->diag));
    assert_in_range(coverage.solved, 200, SIZE_MAX);
    assert_in_range(coverage.on_the_fly, 50, SIZE_MAX);
    assert_in_range(coverage.out_of_memory, 20, SIZE_MAX);
    assert_in_range(coverage.wide, 20, SIZE_MAX);
    assert_in_range(coverage.with_errors, 20, SIZE_MAX);
}

static void test_cpu_agrees_with_brute_force(void **state)
{
    agree_with_oracle(*state, INFER_CPU, 0);
}

static void test_cuda_agrees_with_brute_force(void **state)
{
    agree_with_oracle(*state, INFER_CUDA_EMULATED, 1000);
}

static void test_cost_does_not_depend_on_cache_size(void **state)
{
    Test *test = *state;
    for (uint64_t seed = 0; seed < 60; seed++) {
        InferBackend backend = seed % 7 == 0 ? INFER_CUDA_EMULATED : INFER_CPU;
        assert_succeeds(test, check_cache_sizes(backend, seed, &test->diag));
    }
}

static void test_vector_kernels_and_threads_change_nothing(void **state)
{
    Test *test = *state;
    for (size_t rank = 0; vector_kernels(rank) != NULL; rank++) {
        for (uint64_t seed = 0; seed < 6; seed++) {
            Contender contender = {.kernels = vector_kernels(rank), .jobs = 2 + seed};
            /* Only large levels are made by several threads. */
            size_t languages = rank == 0 && seed == 2 ? 100000 : 3000;
            assert_succeeds(test, check_same_cache(&contender, seed, languages, &test->diag));
        }
    }
}

static void test_cuda_builds_the_same_cache_in_any_thread_order(void **state)
{
    Test *test = *state;
    for (uint64_t seed = 0; seed < 8; seed++) {
        Contender contender = {.device = emulated_device_open(DEVICE_BYTES, seed), .jobs = 2};
        contender.max_bytes = 4 << 20;
        assert_succeeds(test, check_same_cache(&contender, seed, 5000, &test->diag));
    }
}

static void test_full_hash_set_is_detected(void **state)
{
    Test *test = *state;
    assert_succeeds(test, check_full_hash_set(emulated_device_open(DEVICE_BYTES, 1), &test->diag));
}

static Problem small_problem(Test *test)
{
    Examples examples = random_examples(&test->arena, &(ExampleShape){2, 3, 6, 0}, &(Random){1});
    InferOptions options = {.costs = UNIT_COSTS};
    Problem problem;
    assert_succeeds(test, problem_build(&test->arena, &examples, &options, &problem, &test->diag));
    return problem;
}

static bool refuse_to_give_way(void *context)
{
    ++*(size_t *)context;
    return false;
}

static void test_auto_moves_to_a_gpu_only_when_the_work_is_worth_it(void **state)
{
    Test *test = *state;
    Examples examples = random_examples(&test->arena, &(ExampleShape){2, 4, 10, 0}, &(Random){1});
    InferOptions options = {.costs = UNIT_COSTS, .backend = INFER_AUTO};
    InferResult stayed;
    InferResult moved;
    assert_succeeds(test, infer_regex(&test->arena, &examples, &options, &stayed, &test->diag));
    options.backend = INFER_AUTO_EMULATED;
    assert_succeeds(test, infer_regex(&test->arena, &examples, &options, &moved, &test->diag));
    assert_int_equal(stayed.backend, INFER_CPU);
    assert_int_equal(moved.backend, INFER_CUDA_EMULATED);
    assert_int_equal(moved.cost, stayed.cost);

    /* With no device to move to, the CPU asks once and goes on. */
    size_t asked = 0;
    Problem problem = small_problem(test);
    Backend *cpu = cpu_backend_open(&(BackendSettings){&problem, 1, 0}, vector_kernels(0));
    SearchLimits limits = {
        .jobs = 1, .deadline = HUGE_VAL, .gives_way = refuse_to_give_way, .context = &asked};
    assert_succeeds(test, search_run(&test->arena, &problem, cpu, &limits, &stayed, &test->diag));
    cpu->close(cpu);
    assert_int_equal(stayed.status, INFER_FOUND);
    assert_int_equal(asked, 1);
}

static size_t launches_left;
static void (*working_launch)(Device *, Kernel, const KernelArguments *, uint32_t);

static void launch_until_broken(Device *device, Kernel kernel, const KernelArguments *arguments,
                                uint32_t threads)
{
    if (launches_left-- == 0) {
        device->failed = true;
        diag_failure(&device->failure, "the GPU has fallen off the bus");
    }
    working_launch(device, kernel, arguments, threads);
}

static void test_any_failed_launch_is_an_error(void **state)
{
    Test *test = *state;
    Problem problem = small_problem(test);
    size_t failures = 0;
    for (bool searched = false; !searched; failures += !searched) {
        Device *device = emulated_device_open(1 << 20, 1);
        working_launch = device->launch;
        device->launch = launch_until_broken;
        launches_left = failures;
        Backend *backend =
            cuda_backend_open(&(BackendSettings){&problem, 1, 0}, device, &test->diag);
        assert_succeeds(test, backend);

        Diag diag = {0};
        InferResult result = {0};
        SearchLimits limits = {.jobs = 1, .deadline = HUGE_VAL};
        searched = search_run(&test->arena, &problem, backend, &limits, &result, &diag);
        assert_int_equal(searched, !device->failed);
        backend->close(backend);
        if (!searched)
            assert_contains(diag.message, "fallen off the bus");
    }
    assert_in_range(failures, 20, 1000);
}

static void test_device_without_room_is_an_error(void **state)
{
    Test *test = *state;
    Problem problem = small_problem(test);
    Device *device = emulated_device_open(200, 1);
    assert_null(cuda_backend_open(&(BackendSettings){&problem, 1, 0}, device, &test->diag));
    assert_contains(test->diag.message, "too little free memory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_cpu_agrees_with_brute_force),
        TEST(test_cuda_agrees_with_brute_force),
        TEST(test_cost_does_not_depend_on_cache_size),
        TEST(test_vector_kernels_and_threads_change_nothing),
        TEST(test_cuda_builds_the_same_cache_in_any_thread_order),
        TEST(test_full_hash_set_is_detected),
        TEST(test_auto_moves_to_a_gpu_only_when_the_work_is_worth_it),
        TEST(test_any_failed_launch_is_an_error),
        TEST(test_device_without_room_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
