#include "pressure.h"

APART void do_nothing(void)
{
}

APART void greet(void)
{
    puts("hello");
    puts("again");
}

int main(void)
{
    do_nothing();
    greet();
}
