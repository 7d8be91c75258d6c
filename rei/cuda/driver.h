/* driver.h: the CUDA backend's state on the host, shared by its three files. */
#ifndef REI_CUDA_DRIVER_H
#define REI_CUDA_DRIVER_H
#include <pthread.h>

#include "rei/cuda/backend.h"

typedef struct ProbeQueue ProbeQueue;

typedef struct {
    Backend backend;
    Device *device;
    KernelArguments arguments;
    size_t split_count;
    Arena arena;
    ARRAY(void *) buffers; /* on the device: all but the cache's arrays, which move as they grow */

    uint32_t max_languages;
    uint32_t language_capacity; /* of the rows, origins and tiles as now allocated */
    uint32_t batch_capacity;

    /* A queue is sent when any of its arrays is full, as one packet. */
    char *packet; /* on the device */
    uint32_t queue_probes;
    uint32_t queue_steps;
    uint32_t queue_goal_rows;
    uint32_t max_probe_threads;
    size_t jobs;
    ProbeQueue **queues;  /* by worker */
    pthread_mutex_t lock; /* on the device and the arguments, while workers probe */
} Driver;

/* growth.c */
Growth driver_add_level(Backend *backend, const LevelProduct *products, size_t count,
                        double deadline, Diag *diag);

/* probes.c */
void driver_probe(Backend *backend, size_t worker, const Probe *probe, Findings *findings);
void driver_flush(Backend *backend, size_t worker, Findings *findings);
size_t packet_capacity(const Driver *driver);
void probe_queue_free(ProbeQueue *queue);
#endif
