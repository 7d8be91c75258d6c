#include "rei/cpu/backend.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "rei/cpu/cache.h"

#define CONTAINER_MEMORY_FILE "/sys/fs/cgroup/memory.max"

typedef struct {
    Backend backend;
    Cache cache;
    BitColumn **scratch; /* by worker */
} CpuBackend;

static Growth add_level(Backend *backend, const LevelProduct *products, size_t count,
                        double deadline, Diag *diag)
{
    (void)diag;
    CpuBackend *cpu = (CpuBackend *)backend;
    Growth growth = cache_add_level(&cpu->cache, products, count, deadline);
    backend->language_count = cpu->cache.slices.count;
    return growth;
}

static bool read_rows(Backend *backend, LanguageRange languages, uint64_t *rows, Diag *diag)
{
    (void)diag;
    const Slices *slices = &((CpuBackend *)backend)->cache.slices;
    for (uint32_t i = 0; i < range_size(languages); i++)
        slices_read_row(slices, languages.begin + i, rows + (size_t)i * slices->guide->width);
    return true;
}

static bool read_origin(Backend *backend, uint32_t language, Origin *origin, Diag *diag)
{
    (void)diag;
    *origin = ((CpuBackend *)backend)->cache.origins[language];
    return true;
}

static void run_probe(Backend *backend, size_t worker, const Probe *probe, Findings *findings)
{
    CpuBackend *cpu = (CpuBackend *)backend;
    const Slices *slices = &cpu->cache.slices;
    if (cpu->scratch[worker] == NULL)
        cpu->scratch[worker] = scratch_block_new(slices->guide);
    ScanCounts counts;
    uint32_t language = slices->kernels->scan(slices, probe, cpu->scratch[worker], &counts);
    uint64_t splits = slices->guide->first_split[slices->guide->size];
    uint64_t trial_work = (1 + probe->context->step_count) * splits / 2;
    findings->work += 100 + 10 * counts.blocks + trial_work * counts.tried_blocks;
    if (language == NO_LANGUAGE || findings->found)
        return;
    findings->found = true;
    findings->answer = (Answer){*probe->context, language};
    findings->task = probe->task;
}

/* No probe waits here. */
static void flush(Backend *backend, size_t worker, Findings *findings)
{
    (void)backend;
    (void)worker;
    (void)findings;
}

static void close_backend(Backend *backend)
{
    CpuBackend *cpu = (CpuBackend *)backend;
    for (size_t i = 0; i < cpu->cache.jobs; i++)
        free(cpu->scratch[i]);
    free(cpu->scratch);
    cache_free(&cpu->cache);
    free(cpu);
}

static size_t memory_size(void)
{
    size_t physical = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    Arena arena = {0};
    Diag ignored;
    uint64_t allowed = physical;
    char *limit = text_read_own_file(&arena, CONTAINER_MEMORY_FILE, 1 << 16, &ignored);
    if (limit != NULL)
        text_to_unsigned(text_trim(limit), &allowed);
    arena_free(&arena);
    return allowed < physical ? allowed : physical;
}

Backend *cpu_backend_open(const BackendSettings *settings, const VectorKernels *kernels)
{
    const Guide *guide = &settings->problem->guide;
    CpuBackend *cpu = MEMORY_NEW(CpuBackend, 1);
    cpu->backend = (Backend){
        .device = kernels->name,
        .work_per_candidate = 6 + 4.0 * guide->width + guide->first_split[guide->size] / 1000.0,
        .add_level = add_level,
        .read_rows = read_rows,
        .read_origin = read_origin,
        .probe = run_probe,
        .flush = flush,
        .close = close_backend,
    };
    BackendSettings limited = *settings;
    if (limited.max_bytes == 0)
        limited.max_bytes = memory_size() / 2;
    cache_start(&cpu->cache, &limited, kernels);
    cpu->scratch = MEMORY_NEW(BitColumn *, settings->jobs);
    return &cpu->backend;
}
