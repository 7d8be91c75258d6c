#include "pressure.h"

APART void touch(volatile void *a, volatile void *b, volatile void *c, volatile void *d,
                 volatile void *e, volatile void *f)
{
    *(volatile short *)a = 1;
    *(volatile double *)b = 2;
    *(volatile char *)c = 3;
    *(volatile short *)d = 4;
    *(volatile double *)e = 5;
    *(volatile char *)f = 6;
}

/* On Arm, locals this far from the stack pointer are reached from one another's addresses, so the
 * frame must keep the layout that LLVM chose before allocation. */
APART double far_locals(void)
{
    volatile char near[5001];
    volatile short a;
    volatile double b;
    volatile char c;
    volatile short d;
    volatile double e;
    volatile char f;
    volatile char far[70001];
    near[source[0]] = 1;
    far[source[1]] = 2;
    touch(&a, &b, &c, &d, &e, &f);
    return a + 10 * b + 100 * c + 1000 * d + 10000 * e + 100000 * f + near[3] + far[14];
}

int main(void)
{
    printf("%.1f\n", far_locals());
}
