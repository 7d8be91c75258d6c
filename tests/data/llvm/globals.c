/* Globals of every linkage, and thread-locals, each read before a call that changes it. */
#include <stdio.h>

#define APART __attribute__((noinline))

static int own = 1;
int shared = 2;
__attribute__((visibility("hidden"))) long long hidden = 3;
__attribute__((weak)) short replaceable = 4;
static double real = 5;
static const char *text = "abcdefghijklmnopqrstuvwxyz";
static _Thread_local int own_local = 6;
_Thread_local int shared_local = 7;

APART int change(void)
{
    hidden += 3;
    replaceable += 4;
    real *= 1.5;
    text++;
    own_local += 6;
    shared_local += 7;
    shared += 2;
    return ++own;
}

#define AROUND(Type, variable)                                                   \
    APART static void around_##variable(void)                                    \
    {                                                                            \
        Type before = variable;                                                  \
        change();                                                                \
        Type between = variable;                                                 \
        for (int i = 0; i < 2; i++)                                              \
            change();                                                            \
        printf("%g %g %g\n", (double)before, (double)between, (double)variable); \
    }

AROUND(int, own)
AROUND(int, shared)
AROUND(long long, hidden)
AROUND(short, replaceable)
AROUND(double, real)
AROUND(int, own_local)
AROUND(int, shared_local)

int main(void)
{
    int before = own;
    const char *start = text;
    int after = change();
    printf("before %d, after %d, from %s\n", before, after, start);
    around_own();
    around_shared();
    around_hidden();
    around_replaceable();
    around_real();
    around_own_local();
    around_shared_local();
    return 0;
}
