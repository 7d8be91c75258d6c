/* backend.h: the backends of both algebras on a CUDA device. */
#ifndef REI_CUDA_BACKEND_H
#define REI_CUDA_BACKEND_H
#include "rei/backend.h"
#include "rei/cuda/device.h"
#include "rei/rules/backend.h"

/* Each takes over the device, even on failure, when it returns NULL. */
Backend *cuda_backend_open(const BackendSettings *settings, Device *device, Diag *diag);
RuleBackend *cuda_rules_open(const RuleTables *tables, Device *device, Diag *diag);

/* Whether a search starts on the CPU and may move, and the real or emulated GPU that it means. */
bool backend_may_move(InferBackend backend);
InferBackend backend_gpu(InferBackend backend);

Device *device_open(InferBackend gpu, size_t emulated_bytes, Diag *diag);

/* Allocates, and fails the device if there is no room. */
void *device_require(Device *device, size_t bytes);

/* Returns false, with the cause, if the device has failed. */
bool device_check(const Device *device, Diag *diag);
#endif
