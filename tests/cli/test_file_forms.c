/* Every kind of file that users write gives the same result in every form that they save it in. */
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "base/text_stream.h"
#include "tests/support/installing.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define ORDERING "HGIDJNLCPOBKAEFMQ"
#define SMALL_TUNE "--budget 8 --db \"$(mktemp -d -p .)/runs.db\" --json"
#define LIR_WITHOUT_ORIGIN "-o out.lir >/dev/null && grep -v ^origin out.lir"

typedef struct {
    const char *suffix;
    const char *sample; /* a file of the project, or NULL for the text below */
    const char *text;
    const char *script; /* prints what the program makes of $FILE */
    const char *result; /* a part of that */
    bool keeps_blank_lines;
} Kind;

static const Kind kinds[] = {
    {".yaml",
     .text = "# A config\ntarget: linux-x64\ncorpora:\n  - ../small.lir\nincumbent: " ORDERING "\n"
             "gates:\n  total: 1.5\nanalysis: {ablation: off, per_method: off, explanation: off}\n",
     .script = "lsratune tune \"$FILE\" " SMALL_TUNE " | grep -v '\"config\"\\|\"next\"'",
     .result = "\"bound\": 1.5"},
    {".yaml", "configs/targets/linux-x64.yaml",
     .script = "mkdir -p targets && cp \"$FILE\" targets/linux-x64.yaml &&"
               "LSRATUNE_TARGETS=targets lsratune score small.lir --published",
     .result = ORDERING},
    {".lir", "tests/data/lir/tour.lir", .script = "lsratune score \"$FILE\" --published --check",
     .result = ORDERING},
    {".txt", .text = ORDERING "\nABCDEFGHIJKLMONPQ,loop-awareness=on\n",
     .script = "lsratune score small.lir --orderings \"$FILE\"", .result = "loop-awareness=on"},
    {".asm", "tests/data/dotnet/linux.asm",
     .script = "lsratune import \"$FILE\" " LIR_WITHOUT_ORIGIN, .result = "end lir"},
    {".mir", "tests/data/llvm/shapes.mir",
     .script = "lsratune import \"$FILE\" --target linux-x64 " LIR_WITHOUT_ORIGIN,
     .result = "method ties"},
    {".json",
     .text =
         "[\n{\"directory\": \"..\",\n\"file\": \"a.c\",\n\"command\": \"cc -DN=7 -c a.c\"}\n]\n",
     .script = "lsratune import \"$FILE\" --target linux-x64 " LIR_WITHOUT_ORIGIN,
     .result = "method times"},
    {".txt", .text = "Words\n++\né\néb\nébb\n--\nb\nbé\néé\n",
     .script = "lsratune infer \"$FILE\" --json | grep '\"regex\"\\|\"cost\"'", .result = "\"éb*\"",
     .keeps_blank_lines = true},
    {".txt", .text = "Orderings\n++\n" ORDERING "\n--\nABCDEFGHIJKLMNOPQ\n",
     .script = "lsratune explain --examples \"$FILE\" --json | grep '\"regex\"\\|\"accuracy\"'",
     .result = "\"accuracy\": 1"},
    {".pec", "rules/loop_peeling.pec",
     .script = "lsratune rewrite \"$FILE\" \"$PREFIX/share/lsratune/rules/examples/hundred.prog\"",
     .result = "while (k < "},
    {".prog", "rules/examples/hundred.prog", .script = "lsratune rewrite loop_peeling \"$FILE\"",
     .result = "while (k < "},
    {".csv", .text = "method,score,weight\n\"Sort<int, int>\",1520.5,3\nParse,0.25,1.5\n",
     .script = "rm -f csv.db && lsratune tune by-command.yaml --budget 2 --db csv.db >/dev/null &&"
               "sqlite3 csv.db 'select name, weight, default_score from method_scores order by 1'",
     .result = "Parse|1.5|0.25"},
};

typedef struct {
    const char *start;
    const char *line_end;
    bool lacks_last_line_end;
    bool adds_blank_lines;
    bool lowers_orderings;
    const char *stem;     /* of the file's path */
    const char *settings; /* a script to run first */
} Form;

static char *lower_orderings(char *text)
{
    for (char *found = strstr(text, ORDERING); found != NULL; found = strstr(found, ORDERING)) {
        for (size_t i = 0; i < strlen(ORDERING); i++)
            found[i] = (char)tolower(found[i]);
    }
    return text;
}

static char *save_in_form(Test *test, const Kind *kind, const Form *form)
{
    const char *clean = kind->sample != NULL ? test_read(test, kind->sample) : kind->text;
    TextStream saved;
    FILE *stream = text_stream_open(&saved);
    fputs(form->start != NULL ? form->start : "", stream);
    for (const char *next = clean; *next != '\0'; next++) {
        if (*next != '\n')
            fputc(*next, stream);
        else if (next[1] != '\0' || !form->lacks_last_line_end)
            fputs(form->line_end != NULL ? form->line_end : "\n", stream);
        if (*next == '\n' && form->adds_blank_lines && !kind->keeps_blank_lines)
            fputc('\n', stream);
    }
    char *text = text_stream_close(&saved, &test->arena);
    return form->lowers_orderings ? lower_orderings(text) : text;
}

static const char *result_of(Test *test, const char *prefix, const Kind *kind, const Form *form)
{
    Arena *arena = &test->arena;
    const char *stem = form->stem != NULL ? form->stem : "files/sample";
    const char *path = test_write(test, arena_format(arena, "work/%s%s", stem, kind->suffix),
                                  save_in_form(test, kind, form));
    const char *script =
        arena_format(arena, "set -o pipefail; export FILE=%s; %s\n%s", text_shell_word(arena, path),
                     form->settings != NULL ? form->settings : "", kind->script);
    ProcessResult result = test_shell(test, prefix, script);
    if (result.status != 0)
        FAIL("%s\nended with status %d:\n%s", script, result.status, result.errors);
    return result.output;
}

static void assert_form_changes_nothing(Test *test, Form form)
{
    const char *prefix = test_install(test);
    test_write(test, "work/small.lir", test_read(test, "corpus/linux-x64/kernels.lir"));
    test_write(test, "work/a.c", "int times(int x) { return x * N; }\n");
    test_write(test, "work/by-command.yaml",
               "evaluator: command\ncommand: {run: [sh, -c, 'cat \"$FILE\"'], letters: 2}\n");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *clean = result_of(test, prefix, &kinds[i], &(Form){0});
        assert_contains(clean, kinds[i].result);
        if (!text_equals(result_of(test, prefix, &kinds[i], &form), clean))
            FAIL("this gives another result: %s", kinds[i].script);
    }
}

static void test_as_windows_saves_it(void **state)
{
    assert_form_changes_nothing(*state, (Form){.start = BYTE_ORDER_MARK, .line_end = "\r\n"});
}

static void test_with_trailing_spaces_and_blank_lines(void **state)
{
    assert_form_changes_nothing(*state, (Form){.line_end = "  \n", .adds_blank_lines = true});
}

static void test_with_lower_case_orderings_and_no_last_newline(void **state)
{
    assert_form_changes_nothing(*state,
                                (Form){.lowers_orderings = true, .lacks_last_line_end = true});
}

/* Turkish has a decimal comma, and an upper-case 'i' that is not 'I'. */
static void test_under_an_odd_path_in_a_turkish_locale(void **state)
{
    static const char settings[] =
        "[ -d locales ] || { mkdir locales; localedef -i tr_TR -f ISO-8859-9 locales/tr_TR; };"
        "export LOCPATH=$PWD/locales LC_ALL=tr_TR 2>/dev/null;"
        "[ $(locale decimal_point) = , ] || exit 9";
    assert_form_changes_nothing(
        *state, (Form){.stem = "Müller's files [2]/mon été, $1 100%", .settings = settings});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_as_windows_saves_it),
        TEST(test_with_trailing_spaces_and_blank_lines),
        TEST(test_with_lower_case_orderings_and_no_last_newline),
        TEST(test_under_an_odd_path_in_a_turkish_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
