#include "cli/version.h"

#include <stdio.h>

#include "db/migrations.h"
#include "ir/lir/words.h"
#include "lsra/allocator.h"

#define VERSION "1.0.0"

void print_version(void)
{
    puts("lsratune " VERSION);
    fputs("backends: cpu", stdout);
#ifdef HAVE_CUDA
    fputs(" cuda", stdout);
#endif
#ifdef LSRATUNE_MPI
    fputs(" mpi", stdout);
#endif
    printf("\nformats: lir %d, database %zu, allocator %d\n", LIR_VERSION, db_migration_count,
           ALLOCATOR_VERSION);
}
