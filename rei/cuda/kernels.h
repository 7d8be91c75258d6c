/* kernels.h: what each thread of each kernel does. This is both CUDA C++ and C, so that the
 * emulated device runs the very same source.
 *
 * No thread waits for another or shares memory with its block, and the only races are atomic
 * claims and minimums. So the outcome does not depend on the order in which threads run. */
#ifndef REI_CUDA_KERNELS_H
#define REI_CUDA_KERNELS_H
#include "rei/cuda/arguments.h"

#ifdef __CUDACC__
#define ON_DEVICE static inline __device__
#define UNROLLED _Pragma("unroll") /* so that arrays stay in registers */
#define count_bits __popcll
#else
#define ON_DEVICE static inline
#define UNROLLED
#define count_bits __builtin_popcountll
#endif

#include "rei/cuda/atomics.h"
#include "rei/cuda/growth_kernels.h"
#include "rei/cuda/probe_kernel.h"
#include "rei/cuda/rule_kernels.h"

ON_DEVICE void run_thread(Kernel kernel, const KernelArguments *arguments, uint32_t thread)
{
    switch (kernel) {
    case KERNEL_ATOM:
        make_atom(arguments, thread);
        break;
    case KERNEL_QUESTION:
        make_question(arguments, thread);
        break;
    case KERNEL_STAR:
        make_star(arguments, thread);
        break;
    case KERNEL_CONCATENATION:
        make_concatenation(arguments, thread);
        break;
    case KERNEL_UNION:
        make_union(arguments, thread);
        break;
    case KERNEL_CLAIM:
        claim_candidate(arguments, thread);
        break;
    case KERNEL_MARK:
        mark_winner(arguments, thread);
        break;
    case KERNEL_STORE:
        store_winner(arguments, thread);
        break;
    case KERNEL_REHASH:
        claim_slot(arguments, thread);
        break;
    case KERNEL_SLICE:
        slice_group(arguments, thread);
        break;
    case KERNEL_NARROW:
        narrow_goal(arguments, thread);
        break;
    case KERNEL_PROBE:
        run_probes(arguments, thread);
        break;
    case KERNEL_BUILD_RULE:
        build_rule(&arguments->rules, thread);
        break;
    case KERNEL_COUNT_JOINS:
        count_joins(&arguments->rules, thread);
        break;
    case KERNEL_LIST_JOINS:
        list_joins(&arguments->rules, thread);
        break;
    }
}
#endif
