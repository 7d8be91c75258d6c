/* transport.h: whole messages between ranks. Only transport.c knows MPI, and a build without MPI
 * never gets past transport_start. Only the thread that started the transport may use it. */
#ifndef FITNESS_CLUSTER_TRANSPORT_H
#define FITNESS_CLUSTER_TRANSPORT_H
#include <stdint.h>

#include "base/arena.h"
#include "base/diag.h"

#define ANY_RANK SIZE_MAX

typedef struct {
    size_t rank; /* the other one */
    int tag;
    void *bytes;
    size_t size; /* under 2 GB */
} Message;

/* A process that no launcher started as one of several gets a size of 1, and needs no stop. */
bool transport_start(size_t *rank, size_t *size, Diag *diag);
void transport_stop(void);

void transport_send(const Message *message);

/* It sleeps between polls, where MPI would spin on a core that an evaluation could use. */
Message transport_receive(Arena *arena, size_t rank);
#endif
