/* rules.c: keeps rows of rules in the host's memory, and spreads the kernels over threads. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "rei/cpu/rule_kernels.h"

enum {
    ROWS_PER_TASK = 512,
    PAIRS_PER_TASK = 4096,
    TASKS_PER_THREAD = 4, /* fewer do not pay for starting one */
    LEAST_CAPACITY = 1024,
};

/* Padded, so that no two workers write to one cache line. */
typedef struct {
    Arena arena;
    char padding[128];
} Workspace;

typedef struct {
    RuleBackend backend;
    const RuleKernels *kernels;
    size_t jobs;
    RuleRows rows;
    size_t capacity;
    Workspace *workspaces;
} CpuRules;

typedef struct {
    const CpuRules *cpu;
    LanguageRange rows;
    const Recipe *recipes;
} Building;

typedef struct {
    const CpuRules *cpu;
    const RuleJoin *join;
    uint32_t rights_per_task;
    RuleHits *hits; /* by task */
} Joining;

static void run_tasks(const CpuRules *cpu, size_t count, ParallelTask *task, void *context)
{
    size_t useful = 1 + count / TASKS_PER_THREAD;
    parallel_for(count, useful < cpu->jobs ? useful : cpu->jobs, task, context);
}

static bool reserve(CpuRules *cpu, LanguageRange rows, Diag *diag)
{
    if (rows.end <= cpu->capacity)
        return true;
    /* Pages that are never touched cost nothing, and copying is not spread over threads. */
    size_t capacity = 4 * (size_t)rows.end + LEAST_CAPACITY;
    size_t row_bytes = cpu->rows.tables.width * sizeof(uint64_t);
    uint64_t *limbs = memory_allocate_large(capacity * row_bytes);
    if (limbs == NULL) {
        diag_failure(diag, "out of memory");
        return false;
    }
    RuleTally *tallies = MEMORY_NEW(RuleTally, capacity);
    if (rows.begin > 0) {
        memcpy(limbs, cpu->rows.rows, rows.begin * row_bytes);
        memcpy(tallies, cpu->rows.tallies, rows.begin * sizeof *tallies);
    }
    free(cpu->rows.rows);
    free(cpu->rows.tallies);
    cpu->rows.rows = limbs;
    cpu->rows.tallies = tallies;
    cpu->capacity = capacity;
    return true;
}

static void build_some(void *context, size_t task, size_t worker)
{
    (void)worker;
    const Building *building = context;
    const CpuRules *cpu = building->cpu;
    uint32_t first = (uint32_t)task * ROWS_PER_TASK;
    for (uint32_t i = first; i < first + ROWS_PER_TASK && i < range_size(building->rows); i++)
        cpu->kernels->build(&cpu->rows, building->rows.begin + i, building->recipes[i]);
}

static bool build(RuleBackend *backend, LanguageRange rows, const Recipe *recipes,
                  RuleTally *tallies, Diag *diag)
{
    CpuRules *cpu = (CpuRules *)backend;
    if (!reserve(cpu, rows, diag))
        return false;
    run_tasks(cpu, (range_size(rows) + ROWS_PER_TASK - 1) / ROWS_PER_TASK, build_some,
              &(Building){cpu, rows, recipes});
    memcpy(tallies, cpu->rows.tallies + rows.begin, range_size(rows) * sizeof *tallies);
    return true;
}

static bool read_rows(RuleBackend *backend, LanguageRange rows, uint64_t *limbs, Diag *diag)
{
    (void)diag;
    const RuleRows *all = &((CpuRules *)backend)->rows;
    size_t width = all->tables.width;
    memcpy(limbs, all->rows + rows.begin * width, range_size(rows) * width * sizeof *limbs);
    return true;
}

static void join_some(void *context, size_t task, size_t worker)
{
    const Joining *joining = context;
    const CpuRules *cpu = joining->cpu;
    RuleJoin part = *joining->join;
    uint32_t first = (uint32_t)task * joining->rights_per_task;
    part.rights += first;
    part.right_count -= first;
    if (part.right_count > joining->rights_per_task)
        part.right_count = joining->rights_per_task;
    RuleHits hits = {0};
    cpu->kernels->join(&cpu->rows, &part, &cpu->workspaces[worker].arena, &hits);
    joining->hits[task] = hits;
}

static bool join(RuleBackend *backend, const RuleJoin *asked, Arena *arena, RuleHits *hits,
                 Diag *diag)
{
    (void)diag;
    const CpuRules *cpu = (CpuRules *)backend;
    uint32_t rights_per_task = 1 + PAIRS_PER_TASK / asked->left_count;
    size_t tasks = (asked->right_count + rights_per_task - 1) / rights_per_task;
    Joining joining = {cpu, asked, rights_per_task, ARENA_NEW(arena, RuleHits, tasks)};
    run_tasks(cpu, tasks, join_some, &joining);

    *hits = (RuleHits){0};
    for (size_t task = 0; task < tasks; task++)
        hits->capacity += joining.hits[task].count;
    hits->items = ARENA_NEW(arena, RuleHit, hits->capacity);
    for (size_t task = 0; task < tasks; task++) {
        for (size_t i = 0; i < joining.hits[task].count; i++)
            hits->items[hits->count++] = joining.hits[task].items[i];
    }
    for (size_t worker = 0; worker < cpu->jobs; worker++)
        arena_reset(&cpu->workspaces[worker].arena);
    return true;
}

static void close_rules(RuleBackend *backend)
{
    CpuRules *cpu = (CpuRules *)backend;
    for (size_t worker = 0; worker < cpu->jobs; worker++)
        arena_free(&cpu->workspaces[worker].arena);
    free(cpu->workspaces);
    free(cpu->rows.rows);
    free(cpu->rows.tallies);
    free(cpu);
}

RuleBackend *cpu_rules_open(const RuleTables *tables, const RuleKernels *kernels, size_t jobs)
{
    CpuRules *cpu = MEMORY_NEW(CpuRules, 1);
    *cpu = (CpuRules){
        .backend = {kernels->name, build, read_rows, join, close_rules},
        .kernels = kernels,
        .jobs = jobs,
        .rows = {.tables = *tables},
        .workspaces = MEMORY_NEW(Workspace, jobs),
    };
    return &cpu->backend;
}
