/* device_absent.c: stands in for device.cu in a build without nvcc. */
#include "rei/cuda/device.h"

#ifndef HAVE_CUDA
Device *cuda_device_open(Diag *diag)
{
    diag_failure(diag, "this program was built without CUDA");
    diag_help(diag, "put nvcc on PATH and run make again, or use --backend cpu");
    return NULL;
}
#endif
