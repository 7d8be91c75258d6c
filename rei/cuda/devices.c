/* devices.c: what the backends of both algebras do with any device. */
#include "rei/cuda/backend.h"

bool backend_may_move(InferBackend backend)
{
    return backend == INFER_AUTO || backend == INFER_AUTO_EMULATED;
}

InferBackend backend_gpu(InferBackend backend)
{
    return backend == INFER_AUTO || backend == INFER_CUDA ? INFER_CUDA : INFER_CUDA_EMULATED;
}

Device *device_open(InferBackend gpu, size_t emulated_bytes, Diag *diag)
{
    return gpu == INFER_CUDA ? cuda_device_open(diag) : emulated_device_open(emulated_bytes, 1);
}

void *device_require(Device *device, size_t bytes)
{
    void *memory = device->allocate(device, bytes);
    if (memory == NULL && !device->failed) {
        diag_failure(&device->failure, "the %s has too little free memory", device->name);
        diag_help(&device->failure, "stop other programs that use it, or use --backend cpu");
        device->failed = true;
    }
    return memory;
}

bool device_check(const Device *device, Diag *diag)
{
    if (device->failed)
        *diag = device->failure;
    return !device->failed;
}
