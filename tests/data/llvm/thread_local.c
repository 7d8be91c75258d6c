#include "pressure.h"

static _Thread_local unsigned counter = 5;
_Thread_local unsigned other;

APART unsigned count(void)
{
    other += call(counter);
    return ++counter;
}

int main(void)
{
    count();
    unsigned counted = count();
    printf("%u %u\n", counted, other);
}
