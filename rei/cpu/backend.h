/* backend.h: the search's backend on the CPU's threads and vector instructions. */
#ifndef REI_CPU_BACKEND_H
#define REI_CPU_BACKEND_H
#include "rei/cpu/kernels.h"

Backend *cpu_backend_open(const BackendSettings *settings, const VectorKernels *kernels);
#endif
