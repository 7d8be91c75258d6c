/* backend.h: the search's backend on a CUDA device. */
#ifndef REI_CUDA_BACKEND_H
#define REI_CUDA_BACKEND_H
#include "rei/backend.h"
#include "rei/cuda/device.h"

/* Takes over the device, even on failure, when it returns NULL. */
Backend *cuda_backend_open(const BackendSettings *settings, Device *device, Diag *diag);
#endif
