/* One function is left to LLVM. Each has code inlined into it, from a header that only it uses. */
#include "pressure.h"

static unsigned hidden;

#line 1 "first.h"
static unsigned count(void)
{
    return hidden++;
}
#line 1 "second.h"
static unsigned twice(unsigned value)
{
    return call(value) - call(0) + value;
}
#line 100 "jumping_assembly.c"
APART unsigned ours(void)
{
    return twice(source[0]) + hidden;
}

APART unsigned theirs(unsigned value)
{
    __asm__ goto("" :: ::out);
    return value * 3 + count();
out:
    return 0;
}

int main(void)
{
    unsigned first = theirs(source[0]);
    printf("%u %u\n", first, ours());
}
