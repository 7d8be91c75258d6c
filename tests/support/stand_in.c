#include "tests/support/stand_in.h"

#include <limits.h>
#include <stdlib.h>

const char *stand_in_prepare(Test *test, const char *behaviour)
{
    const char *methods = "System.List`1[int]:Add(int,\"x\"):this\n"
                          "System.List`1[System.Func`1[long]]:Add(long):this\n"
                          "\n"
                          "App:Unrecorded()\n";
    for (int i = 3; i < STAND_IN_METHODS; i++)
        methods = arena_format(&test->arena, "%sApp:Method%d()\n", methods, i);
    test_write(test, "app.mch", methods);
    test_write(test, "jit", arena_format(&test->arena, "%s\n", behaviour));
    test_write(test, "jit.log", "");

    char program[PATH_MAX];
    if (realpath("tests/data/superpmi/superpmi.sh", program) == NULL)
        FAIL("tests run from the project's root");
    return arena_format(&test->arena, "superpmi:\n  program: \"%s\"\n  jit: jit\n", program);
}

const char *stand_in_log(Test *test)
{
    return test_read(test, test_path(test, "jit.log"));
}
