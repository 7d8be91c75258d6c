/* gpu_checks.c: the backends' checks on a real device, for `make test-gpu`. They go from single
 * kernels to whole searches, so the first that fails is the nearest to the fault.
 * usage: gpu_checks [emulated] */
#include "base/clock.h"
#include "base/memory.h"
#include "tests/support/backend_checks.h"
#include "tests/support/rule_checks.h"

enum {
    SECONDS_PER_CHECK = 15, /* after which it takes no further seed */
    EMULATED_BYTES = 1 << 30,
};

typedef bool Check(InferBackend backend, uint64_t seed, Diag *diag);

static Device *open_device(InferBackend backend, uint64_t seed, Diag *diag)
{
    return backend == INFER_CUDA ? cuda_device_open(diag)
                                 : emulated_device_open(EMULATED_BYTES, seed);
}

static bool full_hash_set(InferBackend backend, uint64_t seed, Diag *diag)
{
    Device *device = open_device(backend, seed, diag);
    return device != NULL && check_full_hash_set(device, diag);
}

static bool small_cache(InferBackend backend, uint64_t seed, Diag *diag)
{
    Contender contender = {open_device(backend, seed, diag), .jobs = 1, .max_bytes = 4 << 20};
    return contender.device != NULL && check_same_cache(&contender, seed, 5000, diag);
}

static bool large_cache(InferBackend backend, uint64_t seed, Diag *diag)
{
    Contender contender = {open_device(backend, seed, diag), .jobs = 8};
    return contender.device != NULL && check_same_cache(&contender, seed, 1000000, diag);
}

static bool brute_force(InferBackend backend, uint64_t seed, Diag *diag)
{
    return check_against_oracle(backend, seed, &(Coverage){0}, diag);
}

static bool rule_kernels_agree(InferBackend backend, uint64_t seed, Diag *diag)
{
    Device *device = open_device(backend, seed, diag);
    return device != NULL && check_rule_kernels(device, NULL, seed, diag);
}

static bool same_rules(InferBackend backend, uint64_t seed, Diag *diag)
{
    Arena arena = {0};
    Examples examples = labelled_orderings(&arena, backend == INFER_CUDA ? 17 : 7, 500 + 500 * seed,
                                           0.1, &(Random){seed});
    RuleOptions options = {
        .backend = backend, .is_quick = seed < 3, .work = 1e8 * (double)(1 + 10 * seed)};
    bool passed = check_same_rules(&options, &examples, diag);
    arena_free(&arena);
    return passed;
}

int main(int count, char **words)
{
    static const struct {
        const char *name;
        Check *run;
        uint64_t seeds;
    } checks[] = {
        {"a full hash set is detected", full_hash_set, 1},
        {"small caches and their answers are the CPU's", small_cache, 24},
        {"large caches and their answers are the CPU's", large_cache, 6},
        {"costs agree with brute force", brute_force, 300},
        {"costs do not depend on the cache's size", check_cache_sizes, 60},
        {"rules' rows, tallies and joins are right", rule_kernels_agree, 200},
        {"proved rules agree with brute force", check_rules_against_brute_force, 140},
        {"rules and terms are the CPU's", same_rules, 6},
    };
    (void)words;
    setlinebuf(stdout);
    InferBackend backend = count > 1 ? INFER_CUDA_EMULATED : INFER_CUDA;
    size_t failed = 0;
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        double deadline = clock_seconds() + SECONDS_PER_CHECK;
        Diag diag = {0};
        bool passed = true;
        uint64_t seed = 0;
        for (; passed && seed < checks[i].seeds && clock_seconds() < deadline; seed++)
            passed = checks[i].run(backend, seed, &diag);
        printf("%-7s %s (%zu seeds)\n", passed ? "ok" : "FAILED", checks[i].name, (size_t)seed);
        if (!passed)
            diag_write(&diag, stdout);
        failed += !passed;
    }
    printf("%zu passed, %zu failed\n", COUNT_OF(checks) - failed, failed);
    return failed == 0 ? 0 : 1;
}
