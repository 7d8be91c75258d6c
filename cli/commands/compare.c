/* compare.c: `lsratune compare`. */
#include "tune/compare.h"

#include <math.h>

#include "base/interrupt.h"
#include "base/memory.h"
#include "cli/candidates.h"
#include "cli/command.h"
#include "cli/skipped.h"

enum {
    DEFAULT_WORST = 5,
};

static const Flag flags[] = {
    {"--target", "T", "the target to compile for; a listing or corpus names its own", false},
    FLAG_ORDERING,
    FLAG_POLICY,
    FLAG_OPTION,
    {"--worst", "N", "methods to list where ours is furthest behind (default: 5)", false},
    FLAG_JSON,
};

static const char *const allocator_names[ALLOCATOR_COUNT] = {"ours", "greedy", "basic"};
static const char *const part_names[OVERHEAD_COUNT] = {"spills", "reloads",   "moves",
                                                       "saves",  "constants", "other"};

static const unsigned percentiles[] = {1, 10, 25, 50, 75, 90, 99};

static double overhead_ratio(const ComparisonFigures *figures, AllocatorKind kind)
{
    return figures->whole_overhead[kind] / figures->whole_overhead[ALLOCATOR_GREEDY];
}

static json_t *figures_to_json(const ComparisonFigures *figures, bool is_with_llvm)
{
    json_t *object = json_pack("{sI so}", "methods", (json_int_t)figures->method_count, "ours",
                               json_finite(figures->geomeans[ALLOCATOR_OURS]));
    if (!is_with_llvm)
        return object;
    json_t *parts = json_object();
    for (size_t kind = 0; kind < ALLOCATOR_COUNT; kind++) {
        json_t *shares = json_object();
        for (size_t part = 0; part < OVERHEAD_COUNT; part++)
            json_object_set_new(shares, part_names[part],
                                json_finite(figures->overhead[kind][part]));
        json_object_set_new(parts, allocator_names[kind], shares);
    }
    json_object_set_new(object, "basic", json_finite(figures->geomeans[ALLOCATOR_BASIC]));
    json_object_set_new(object, "overhead",
                        json_pack("{so so}", "ours",
                                  json_finite(overhead_ratio(figures, ALLOCATOR_OURS)), "basic",
                                  json_finite(overhead_ratio(figures, ALLOCATOR_BASIC))));
    json_object_set_new(object, "parts", parts);
    return object;
}

static void print_comparison_json(const Comparison *comparison, size_t worst_count)
{
    const Peers *peers = &comparison->peers;
    json_t *worst = json_array();
    for (size_t i = 0; i < worst_count && i < peers->methods.count; i++) {
        const PeerMethod *method = &peers->methods.items[i];
        json_array_append_new(worst,
                              json_pack("{so sf sf}", "name", json_text(method->name), "ours_score",
                                        method->scores[ALLOCATOR_OURS].total, "peer_score",
                                        method->scores[ALLOCATOR_GREEDY].total));
    }
    json_t *spread = json_array();
    for (size_t i = 0; i < COUNT_OF(percentiles); i++)
        json_array_append_new(spread, json_pack("{si sf}", "percent", (int)percentiles[i], "ours",
                                                compare_percentile(comparison, percentiles[i])));
    json_t *object = figures_to_json(&comparison->all, comparison->is_with_llvm);
    json_object_set_new(object, "spilling",
                        figures_to_json(&comparison->spilling, comparison->is_with_llvm));
    json_object_set_new(object, "percentiles", spread);
    json_object_set_new(object, "worst", worst);
    json_object_set_new(object, "skipped", json_integer((json_int_t)peers->skipped.count));
    json_object_set_new(object, "skipped_methods",
                        skipped_to_json(peers->skipped.items, peers->skipped.count));
    print_json(object);
}

static void print_table(const ComparisonFigures *figures)
{
    printf("%-8s %9s %9s", "", "PerfScore", "overhead");
    for (size_t part = 0; part < OVERHEAD_COUNT; part++)
        printf(" %9s", part_names[part]);
    for (AllocatorKind kind = 0; kind < ALLOCATOR_COUNT; kind++) {
        printf("\n  %-6s %9.4f", allocator_names[kind], figures->geomeans[kind]);
        if (isfinite(overhead_ratio(figures, kind)))
            printf(" %9.3f", overhead_ratio(figures, kind));
        else
            printf(" %9s", "-");
        for (size_t part = 0; part < OVERHEAD_COUNT; part++)
            printf(" %8.2f%%", 100 * figures->overhead[kind][part]);
    }
    printf("\n\n");
}

static void print_figures(const Comparison *comparison, const ComparisonFigures *figures,
                          const char *title)
{
    printf("%s: %zu\n", title, figures->method_count);
    if (figures->method_count == 0)
        putchar('\n');
    else if (comparison->is_with_llvm)
        print_table(figures);
    else
        printf("  our PerfScore over the JIT's  %.4f\n\n", figures->geomeans[ALLOCATOR_OURS]);
}

static void print_comparison(const Comparison *comparison, size_t worst_count)
{
    const Peers *peers = &comparison->peers;
    print_figures(comparison, &comparison->all, "All methods");
    print_figures(comparison, &comparison->spilling,
                  comparison->is_with_llvm ? "Where greedy spills" : "Where the JIT spills");
    if (comparison->is_with_llvm)
        printf("PerfScore and overhead are over greedy's; parts are shares of its PerfScore.\n\n");
    printf("Percentiles of ours:");
    for (size_t i = 0; i < COUNT_OF(percentiles); i++)
        printf("  %u: %.3f", percentiles[i], compare_percentile(comparison, percentiles[i]));
    putchar('\n');
    for (size_t i = 0; i < worst_count && i < peers->methods.count; i++) {
        const PeerMethod *method = &peers->methods.items[i];
        if (compare_ratio(method, ALLOCATOR_OURS) > 1)
            printf("%s  %.3f  %s\n", i == 0 ? "Furthest behind:\n" : "",
                   compare_ratio(method, ALLOCATOR_OURS), method->name);
    }
    if (peers->skipped.count > 0)
        printf("Skipped: %zu\n", peers->skipped.count);
    skipped_print(peers->skipped.items, peers->skipped.count);
}

static CommandResult run_compare(const Invocation *invocation)
{
    const Arguments *arguments = invocation->arguments;
    Diag *diag = invocation->diag;
    PeerRequest request = {
        .input = arguments->operands.items[0],
        .clang_flags = arguments->rest,
    };
    const char *target = arguments_text(arguments, "--target", NULL);
    if (target != NULL) {
        request.target = target_load(invocation->arena, target, NO_POSITION, diag);
        if (request.target == NULL)
            return COMMAND_FAILED;
    }
    uint64_t worst_count = DEFAULT_WORST;
    Comparison comparison;
    if (input_is_for_llvm(input_kind_of(request.input)))
        interrupt_catch(); /* so that temporary files are removed */
    if (!candidate_from_flags(arguments, &request.candidate, NULL, diag) ||
        !arguments_unsigned(arguments, "--worst", 0, UINT32_MAX, &worst_count, diag) ||
        !compare_allocators(invocation->arena, &request, &comparison, diag))
        return COMMAND_FAILED;

    if (arguments_has(arguments, "--json"))
        print_comparison_json(&comparison, worst_count);
    else
        print_comparison(&comparison, worst_count);
    return COMMAND_DONE;
}

const Command compare_command = {
    .name = "compare",
    .operands = "INPUT",
    .summary = "Score our allocation beside LLVM's or RyuJIT's, under one cost model",
    .example = "lsratune compare main.c --target linux-x64",
    .least_operands = 1,
    .most_operands = 1,
    .rest = "CFLAGS",
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run_compare,
};
