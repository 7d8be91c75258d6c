/* device.cu: a real GPU, through the CUDA runtime. All work goes to the default stream. */
#include <cstdio>
#include <cstdlib>
#include <cub/device/device_scan.cuh>

#include "rei/cuda/device.h"
#include "rei/cuda/kernels.h"

namespace
{

constexpr uint32_t BLOCK_THREADS = 256;
constexpr uint32_t LEAST_BLOCKS = 2; /* on an SM; so few that no kernel need spill a register */

struct CudaDevice {
    Device device;
    void *scan_storage;
    size_t scan_storage_bytes;
};

/* Threads are 32-bit, and the last block may run past them. */
template <Kernel kernel>
__global__ void __launch_bounds__(BLOCK_THREADS, LEAST_BLOCKS)
    run_kernel(const KernelArguments arguments, uint32_t threads)
{
    uint64_t thread = (uint64_t)blockIdx.x * BLOCK_THREADS + threadIdx.x;
    if (thread < threads)
        run_thread(kernel, &arguments, (uint32_t)thread);
}

struct KernelEntry {
    const char *name;
    void (*function)(KernelArguments, uint32_t);
};

KernelEntry entry_of(Kernel kernel)
{
#define ENTRY(name)                 \
    case name:                      \
        return                      \
        {                           \
            #name, run_kernel<name> \
        }
    switch (kernel) {
        ENTRY(KERNEL_ATOM);
        ENTRY(KERNEL_QUESTION);
        ENTRY(KERNEL_STAR);
        ENTRY(KERNEL_CONCATENATION);
        ENTRY(KERNEL_UNION);
        ENTRY(KERNEL_CLAIM);
        ENTRY(KERNEL_MARK);
        ENTRY(KERNEL_STORE);
        ENTRY(KERNEL_REHASH);
        ENTRY(KERNEL_SLICE);
        ENTRY(KERNEL_NARROW);
        ENTRY(KERNEL_PROBE);
        ENTRY(KERNEL_BUILD_RULE);
        ENTRY(KERNEL_COUNT_JOINS);
        ENTRY(KERNEL_LIST_JOINS);
    }
    abort();
}

/* Keeps the first failure. A kernel's fault shows at a later call, unless launches block. */
bool check(Device *device, cudaError_t error, const char *call)
{
    if (error == cudaSuccess)
        return true;
    if (!device->failed) {
        diag_failure(&device->failure, "CUDA failed in %s: %s", call, cudaGetErrorString(error));
        diag_help(&device->failure,
                  "use --backend cpu; CUDA_LAUNCH_BLOCKING=1 names the kernel at fault");
    }
    device->failed = true;
    return false;
}

void *allocate(Device *device, size_t bytes)
{
    if (device->failed)
        return nullptr;
    void *memory = nullptr;
    cudaError_t error = cudaMalloc(&memory, bytes > 0 ? bytes : 1);
    if (error != cudaErrorMemoryAllocation)
        return check(device, error, "cudaMalloc") ? memory : nullptr;
    /* Clears the error, which the next launch would otherwise report as its own. */
    (void)cudaGetLastError();
    return nullptr;
}

/* cudaFree need not wait for kernels that still use the memory. */
void release(Device *device, void *memory)
{
    if (memory == nullptr)
        return;
    check(device, cudaDeviceSynchronize(), "cudaDeviceSynchronize");
    check(device, cudaFree(memory), "cudaFree");
}

void copy(Device *device, void *to, const void *from, size_t bytes, CopyDirection direction)
{
    cudaMemcpyKind kind = cudaMemcpyDeviceToDevice;
    if (direction == COPY_TO_DEVICE)
        kind = cudaMemcpyHostToDevice;
    else if (direction == COPY_TO_HOST)
        kind = cudaMemcpyDeviceToHost;
    if (!device->failed && bytes > 0)
        check(device, cudaMemcpy(to, from, bytes, kind), "cudaMemcpy");
}

void fill(Device *device, void *memory, int byte, size_t bytes)
{
    if (!device->failed && bytes > 0)
        check(device, cudaMemset(memory, byte, bytes), "cudaMemset");
}

void launch(Device *device, Kernel kernel, const KernelArguments *arguments, uint32_t threads)
{
    if (device->failed || threads == 0)
        return;
    KernelEntry entry = entry_of(kernel);
    entry.function<<<(threads - 1) / BLOCK_THREADS + 1, BLOCK_THREADS>>>(*arguments, threads);
    check(device, cudaGetLastError(), entry.name);
}

/* With no storage CUB only says how much it needs. It allows the output to be the input. */
bool scan(Device *device, void *storage, size_t &bytes, uint32_t *numbers, uint32_t count)
{
    return check(device,
                 cub::DeviceScan::ExclusiveSum(storage, bytes, numbers, numbers, (int)count),
                 "cub::DeviceScan::ExclusiveSum");
}

void sum_prefixes(Device *device, uint32_t *numbers, uint32_t count)
{
    CudaDevice *cuda = reinterpret_cast<CudaDevice *>(device);
    size_t bytes = 0;
    if (device->failed || !scan(device, nullptr, bytes, numbers, count))
        return;
    if (cuda->scan_storage == nullptr || bytes > cuda->scan_storage_bytes) {
        release(device, cuda->scan_storage);
        cuda->scan_storage = nullptr;
        cuda->scan_storage_bytes = 2 * bytes + (1 << 20);
        if (!check(device, cudaMalloc(&cuda->scan_storage, cuda->scan_storage_bytes), "cudaMalloc"))
            return;
    }
    scan(device, cuda->scan_storage, bytes, numbers, count);
}

void close_device(Device *device)
{
    release(device, reinterpret_cast<CudaDevice *>(device)->scan_storage);
    free(device);
}

/* The last call fails on a GPU that is older than the code. */
cudaError_t describe(Device *device)
{
    int count = 0;
    size_t total_bytes = 0;
    cudaDeviceProp properties;
    int blocks = 0;
    cudaError_t error = cudaGetDeviceCount(&count);
    if (error == cudaSuccess)
        error = count > 0 ? cudaGetDeviceProperties(&properties, 0) : cudaErrorNoDevice;
    if (error == cudaSuccess)
        error = cudaMemGetInfo(&device->free_bytes, &total_bytes);
    if (error == cudaSuccess)
        error = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, run_kernel<KERNEL_PROBE>,
                                                              BLOCK_THREADS, 0);
    if (error != cudaSuccess)
        return error;

    snprintf(device->name, sizeof device->name, "%s", properties.name);
    device->resident_threads = (uint32_t)(properties.multiProcessorCount * blocks) * BLOCK_THREADS;
    return cudaSuccess;
}

} // namespace

Device *cuda_device_open(Diag *diag)
{
    CudaDevice *cuda = static_cast<CudaDevice *>(calloc(1, sizeof *cuda));
    if (cuda == nullptr)
        abort();
    Device *device = &cuda->device;
    cudaError_t error = describe(device);
    if (error != cudaSuccess) {
        int driver_version = 0;
        bool has_driver =
            cudaDriverGetVersion(&driver_version) == cudaSuccess && driver_version > 0;
        diag_failure(diag, "no CUDA device can be used: %s",
                     has_driver ? cudaGetErrorString(error) : "no NVIDIA driver is installed");
        if (has_driver && error == cudaErrorInsufficientDriver)
            diag_help(diag,
                      "use --backend cpu, or update the driver: it supports CUDA %d, and this "
                      "program needs CUDA %d (for CUDA 13, driver 580 or later)",
                      driver_version / 1000, CUDART_VERSION / 1000);
        else
            diag_help(diag, "use --backend cpu, or a GPU of compute capability 8.0 or later");
        free(cuda);
        return nullptr;
    }

    device->allocate = allocate;
    device->release = release;
    device->copy = copy;
    device->fill = fill;
    device->launch = launch;
    device->sum_prefixes = sum_prefixes;
    device->close = close_device;
    return device;
}
