#include "fitness/cluster/transport.h"

#include <stdlib.h>
#include <time.h>

#include "base/text.h"

static uint64_t number_in(const char *variable)
{
    const char *text = getenv(variable);
    uint64_t number = 0;
    return text != NULL && text_to_unsigned(text, &number) ? number : 0;
}

/* By what mpirun, MPICH's mpiexec and srun set. Starting MPI is slow, and opens sockets. */
static bool is_one_of_several(void)
{
    return number_in("OMPI_COMM_WORLD_SIZE") > 1 || number_in("PMI_SIZE") > 1 ||
           (getenv("PMIX_RANK") != NULL && number_in("SLURM_STEP_NUM_TASKS") > 1);
}

#ifdef LSRATUNE_MPI
#include <mpi.h>

#include "base/library.h"

/* MPI is loaded only by a process that is one of several. Open MPI's handles are addresses in it.
 */
#undef OMPI_PREDEFINED_GLOBAL
#define OMPI_PREDEFINED_GLOBAL(Type, global) ((Type)library_symbol(#global))

enum {
    PAUSE_STEP_NANOSECONDS = 20000,
    LONGEST_PAUSE_NANOSECONDS = 2000000,
};

/* MPI's own handler ends the whole job on any error, such as a lost rank, so no call is checked. */
bool transport_start(size_t *rank, size_t *size, Diag *diag)
{
    *rank = 0;
    *size = 1;
    if (!is_one_of_several())
        return true;
    if (!library_load(MPI_SONAME, "MPI", diag))
        return false;
    int provided = 0;
    int own_rank = 0;
    int rank_count = 0;
    LOADED(MPI_Init_thread)(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    if (provided < MPI_THREAD_FUNNELED) {
        LOADED(MPI_Finalize)();
        diag_failure(diag, "this MPI allows no threads, and each rank scores on several");
        diag_help(diag, "use an MPI that was built with MPI_THREAD_FUNNELED or better");
        return false;
    }
    LOADED(MPI_Comm_rank)(MPI_COMM_WORLD, &own_rank);
    LOADED(MPI_Comm_size)(MPI_COMM_WORLD, &rank_count);
    *rank = (size_t)own_rank;
    *size = (size_t)rank_count;
    if (rank_count > 1)
        return true;
    LOADED(MPI_Finalize)();
    diag_failure(diag, "this process is one of several, but MPI sees no other");
    diag_help(diag, "start it with the mpirun of the MPI that it was built with");
    return false;
}

void transport_stop(void)
{
    LOADED(MPI_Finalize)();
}

void transport_send(const Message *message)
{
    LOADED(MPI_Send)(message->bytes, (int)message->size, MPI_BYTE, (int)message->rank, message->tag,
                     MPI_COMM_WORLD);
}

static MPI_Status wait_for_message(int source)
{
    MPI_Status status;
    int has_come = 0;
    for (long pause = PAUSE_STEP_NANOSECONDS;; pause += PAUSE_STEP_NANOSECONDS) {
        LOADED(MPI_Iprobe)(source, MPI_ANY_TAG, MPI_COMM_WORLD, &has_come, &status);
        if (has_come)
            return status;
        if (pause > LONGEST_PAUSE_NANOSECONDS)
            pause = LONGEST_PAUSE_NANOSECONDS;
        nanosleep(&(struct timespec){.tv_nsec = pause}, NULL);
    }
}

Message transport_receive(Arena *arena, size_t rank)
{
    MPI_Status status = wait_for_message(rank == ANY_RANK ? MPI_ANY_SOURCE : (int)rank);
    int size = 0;
    LOADED(MPI_Get_count)(&status, MPI_BYTE, &size);
    void *bytes = ARENA_NEW(arena, char, (size_t)size);
    LOADED(MPI_Recv)(bytes, size, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD,
                     MPI_STATUS_IGNORE);
    return (Message){(size_t)status.MPI_SOURCE, status.MPI_TAG, bytes, (size_t)size};
}
#else
bool transport_start(size_t *rank, size_t *size, Diag *diag)
{
    *rank = 0;
    *size = 1;
    if (!is_one_of_several())
        return true;
    diag_failure(diag, "this process is one of several ranks, but it was built without MPI");
    diag_help(diag, "install libopenmpi-dev and openmpi-bin, and run make again");
    return false;
}

void transport_stop(void)
{
    abort();
}

void transport_send(const Message *message)
{
    (void)message;
    abort();
}

Message transport_receive(Arena *arena, size_t rank)
{
    (void)arena;
    (void)rank;
    abort();
}
#endif
