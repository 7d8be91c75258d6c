/* Each kind of operand of inline assembly, amid more live values than there are registers. */
#include "pressure.h"

#if defined(__x86_64__) || defined(__i386__)
#define ADD_EARLY "mov %1, %0\n\tadd %2, %0"
#define CLOBBER "xor %%ecx, %%ecx\n\txor %%ebx, %%ebx" :: : "ecx", "ebx", "cc"
#define LOAD "mov %1, %0"
#elif defined(__aarch64__)
#define ADD_EARLY "mov %w0, %w1\n\tadd %w0, %w0, %w2"
#define CLOBBER "mov x1, 0\n\tmov x20, 0" :: : "x1", "x20", "cc"
#define LOAD "ldr %w0, %1"
#else
#define ADD_EARLY "mov %0, %1\n\tadd %0, %0, %2"
#define CLOBBER "mov r1, #0\n\tmov r5, #0" :: : "r1", "r5", "cc"
#define LOAD "ldr %0, %1"
#endif

int main(void)
{
    FOR_MANY(START)
    unsigned total = 0;
    for (unsigned i = 0; i < source[0]; i++) {
        unsigned sum, loaded;
        __asm__ volatile("" : "+r"(total));
        __asm__ volatile(ADD_EARLY : "=&r"(sum) : "r"(v1 + 1), "r"(v2 + 2));
        __asm__ volatile(CLOBBER);
        __asm__ volatile(LOAD : "=r"(loaded) : "m"(source[i]) : "memory");
        total += sum * loaded;
        FOR_MANY(STIR)
    }
    FOR_MANY(FINISH)
    printf("%u\n", total);
}
