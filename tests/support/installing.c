#include "tests/support/installing.h"

#include <stdlib.h>

#include "base/files.h"

const char *test_install(Test *test)
{
    const char *prefix = test_path(test, "mes outils/é");
    const char *const arguments[] = {"packaging/install.sh", test_program(), prefix, NULL};
    assert_status(test_run(test, arguments), 0);
    return prefix;
}

ProcessResult test_shell(Test *test, const char *prefix, const char *script)
{
    const char *path = arena_format(&test->arena, "PATH=%s/bin:%s", prefix, getenv("PATH"));
    ProcessRequest request = {
        .arguments = (const char *const[]){"bash", "-c", script, NULL},
        .environment =
            (const char *const[]){path, arena_format(&test->arena, "PREFIX=%s", prefix), NULL},
        .folder = test_path(test, "work"),
    };
    ProcessResult result;
    assert_succeeds(test, folder_create(request.folder, &test->diag));
    assert_succeeds(test, process_run(&test->arena, &request, &result, &test->diag));
    return result;
}
