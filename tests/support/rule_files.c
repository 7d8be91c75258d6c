#include "tests/support/rule_files.h"

#include <glob.h>

#include "base/text_stream.h"
#include "pec/language/print.h"

Rules test_rules_in(Test *test, const char *folder)
{
    glob_t found;
    assert_int_equal(glob(arena_format(&test->arena, "%s/*.pec", folder), 0, NULL, &found), 0);
    Rules rules = {0};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const Rule *rule = rule_read(&test->arena, found.gl_pathv[i], &test->diag);
        assert_succeeds(test, rule);
        assert_string_equal(found.gl_pathv[i],
                            arena_format(&test->arena, "%s/%s.pec", folder, rule->name));
        ARRAY_PUSH(&test->arena, &rules, rule);
    }
    globfree(&found);
    return rules;
}

const Rule *test_rule(Test *test, const char *text)
{
    const char *whole = arena_format(&test->arena, "rule sample %s", text);
    const Rule *rule = rule_parse(&test->arena, text, whole, &test->diag);
    assert_succeeds(test, rule);
    return rule;
}

const Program *test_prog(Test *test, const char *text)
{
    const Program *program = program_parse(&test->arena, text, text, &test->diag);
    assert_succeeds(test, program);
    return program;
}

const char *test_prog_text(Test *test, const Program *program)
{
    TextStream text;
    program_write(program, text_stream_open(&text));
    return text_stream_close(&text, &test->arena);
}
