/* No command loses a user's file, or leaves a program running. */
#include <sqlite3.h>
#include <unistd.h>

#include "base/files.h"
#include "base/json.h"
#include "base/settings.h"
#include "db/database.h"
#include "tests/support/tuning.h"

enum {
    NOBODY = 65534,
};

/* Runs in the scratch folder, with the program as $L and the project as $ROOT. */
static ProcessResult shell(Test *test, const char *script)
{
    Arena *arena = &test->arena;
    ProcessRequest request = {
        .arguments = (const char *const[]){"sh", "-c", script, NULL},
        .environment =
            (const char *const[]){arena_format(arena, "L=%s", path_absolute(arena, test_program())),
                                  arena_format(arena, "ROOT=%s", path_absolute(arena, ".")), NULL},
        .folder = test->folder,
        .timeout_seconds = 120,
    };
    ProcessResult result;
    assert_succeeds(test, process_run(arena, &request, &result, &test->diag));
    return result;
}

static bool exists(Test *test, const char *name)
{
    return path_exists(test_path(test, name));
}

static void tune_toy(Test *test, const char *name, const char *database)
{
    ProcessResult run = RUN(test, "tune", toy_config(test, name, "", ""), "--budget", "4", "--db",
                            test_path(test, database));
    assert_status(run, 0);
}

static void test_an_input_is_never_replaced(void **state)
{
    static const char *const commands[] = {
        "$L score in --csv in/k.lir",
        "$L score in/k.lir --csv link.csv",
        "$L score in/k.lir --csv hard.csv",
        "$L score in --csv new/../in/k.lir",
        "$L score in --orderings in/list --csv in/list",
        "$L import in -o in/a.asm",
        "$L prove in/rule --smt in/rule",
        "$L compile in/a.c --target linux-x64 -o in/a.c",
        "$L report --db in/methods.csv -o in",
    };
    Test *test = *state;
    tune_toy(test, "toy", "in/methods.csv");
    assert_status(shell(test, "cp $ROOT/corpus/linux-x64/kernels.lir in/k.lir; touch in/a.c;"
                              "cp $ROOT/tests/fuzz/listing/inputs/sum.asm in/a.asm;"
                              "cp $ROOT/rules/copy_propagation.pec in/rule;"
                              "echo QPONMLKJIHGFEDCBA > in/list;"
                              "ln -s in/k.lir link.csv; ln in/k.lir hard.csv; cp -r in before"),
                  0);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        ProcessResult run = shell(test, commands[i]);
        assert_status(run, 2);
        assert_contains(run.errors, "would overwrite an input");
    }
    assert_status(shell(test, "diff -r in before"), 0);
}

static void test_a_file_behind_a_link_is_replaced_whole_or_not_at_all(void **state)
{
    Test *test = *state;
    const char *real = test_write(test, "real.csv", "old");
    const char *score = "$L score $ROOT/corpus/linux-x64/kernels.lir --published --csv link.csv";
    assert_status(shell(test, "ln -s real.csv link.csv; chmod 600 real.csv"), 0);
    assert_status(shell(test, arena_format(&test->arena, "ulimit -f 1; %s", score)), 3);
    assert_string_equal(test_read(test, real), "old");

    assert_status(shell(test, score), 0);
    assert_contains(test_read(test, real), "interpret");
    assert_string_equal(shell(test, "stat -c '%n %a' *").output, "link.csv 777\nreal.csv 600\n");
}

static void test_a_report_spares_the_users_files(void **state)
{
    Test *test = *state;
    tune_toy(test, "toy", "a.db");
    const char *page = test_write(test, "site/index.html", "MINE");
    assert_status(shell(test, "$L report --db a.db -o site"), 2);
    assert_string_equal(test_read(test, page), "MINE");
    assert_false(exists(test, "site/summary.md"));

    assert_status(shell(test, "rm site/index.html; $L report --db a.db -o site"), 0);
    assert_status(shell(test, "$L report --db a.db -o site"), 0);
    assert_status(shell(test, "echo note >> site/summary.md; $L report --db a.db -o site"), 2);
}

/* The first release kept no list of its files. */
static void test_a_report_tidies_its_own_files_with_or_without_a_list(void **state)
{
    Test *test = *state;
    tune_toy(test, "old", "old.db");
    tune_toy(test, "new", "new.db");
    const char *const forgetting[] = {"true", "rm site/.lsratune-files"};
    for (size_t i = 0; i < COUNT_OF(forgetting); i++) {
        assert_status(shell(test,
                            "rm -rf site; $L report --db old.db -o site; cd site;"
                            "cp exports/old.h exports/mine.h; touch index.html.7.part my.part"),
                      0);
        assert_status(shell(test, forgetting[i]), 0);
        assert_status(shell(test, "$L report --db new.db -o site"), 0);
        assert_string_equal(
            shell(test, "cd site; echo *.part exports/*").output,
            "my.part exports/mine.h exports/new.env exports/new.h exports/new.json\n");
    }
}

/* The reader of the pipe ends only once everything that the evaluator started has. */
static void test_an_evaluator_ends_with_lsratune(void **state)
{
    Test *test = *state;
    test_write(test, "slow.yaml", "evaluator: command\ncommand: {run: [sh, slow.sh], letters: 2}");
    test_write(test, "slow.sh", "exec 3> pipe; sleep 90 & wait");
    const char *const signals[] = {"HUP", "KILL"};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const char *script = arena_format(
            &test->arena,
            "mkfifo pipe; env --default-signal=HUP $L tune slow.yaml & exec 3< pipe; kill -%s $!;"
            "rm pipe; timeout 60 cat <&3",
            signals[i]);
        assert_status(shell(test, script), 0);
    }
}

static void test_an_old_database_in_a_read_only_folder_is_read(void **state)
{
    Test *test = *state;
    assert_status(shell(test, "mkdir kept; cp $ROOT/tests/data/db/version-1.db 'kept/a%41?.db'"),
                  0);
    assert_status(shell(test, "chmod 755 .; chmod 444 kept/*; chmod 555 kept"), 0);
    bool is_root = geteuid() == 0;
    assert_true(!is_root || seteuid(NOBODY) == 0);
    Database *db = db_open(test_path(test, "kept/a%41?.db"), DB_READ, &test->diag);
    db_close(db);
    assert_true(!is_root || seteuid(0) == 0);
    assert_status(shell(test, "chmod 755 kept"), 0);
    assert_succeeds(test, db);
}

static void test_a_refused_write_ahead_log_is_noticed(void **state)
{
    Test *test = *state;
    sqlite3_vfs *usual = sqlite3_vfs_find(NULL);
    sqlite3_vfs_register(sqlite3_vfs_find("unix-dotfile"), true);
    Database *db = db_open(test_path(test, "a.db"), DB_CREATE, &test->diag);
    sqlite3_vfs_register(usual, true);
    assert_null(db);
    assert_contains(test->diag.message, "write-ahead log");
}

static void test_json_keeps_odd_names_and_every_digit(void **state)
{
    Test *test = *state;
    ProcessResult run = shell(test, "cp $ROOT/rules/copy_propagation.pec caf\xE9.pec;"
                                    "$L prove caf\xE9.pec --json");
    assert_string_equal(json_text_at(test_json(test, run.output), "0.file"), "caf?.pec");
    run = shell(test, "cp $ROOT/tests/fuzz/listing/inputs/sum.asm .; touch caf\xE9.asm;"
                      "$L import . -o a.lir --json");
    assert_contains(json_text_at(test_json(test, run.output), "skipped_files.0.name"), "caf?.asm");

    OutputFile file;
    assert_succeeds(test, output_file_open(&file, &test->arena, test_path(test, "a"), &test->diag));
    json_write(json_pack("[o]", json_finite(0.1 + 0.2)), file.stream);
    assert_succeeds(test, output_file_commit(&file, &test->diag));
    assert_true(json_number_at(test_json(test, test_read(test, file.path)), "0") == 0.1 + 0.2);
}

static void test_a_setting_is_not_cut_at_an_escaped_nul(void **state)
{
    Test *test = *state;
    assert_null(settings_parse(&test->arena, "corpus: \"data\\01\"", "a.yaml", &test->diag));
    assert_contains(test->diag.message, "NUL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_an_input_is_never_replaced),
        TEST(test_a_file_behind_a_link_is_replaced_whole_or_not_at_all),
        TEST(test_a_report_spares_the_users_files),
        TEST(test_a_report_tidies_its_own_files_with_or_without_a_list),
        TEST(test_an_evaluator_ends_with_lsratune),
        TEST(test_an_old_database_in_a_read_only_folder_is_read),
        TEST(test_a_refused_write_ahead_log_is_noticed),
        TEST(test_json_keeps_odd_names_and_every_digit),
        TEST(test_a_setting_is_not_cut_at_an_escaped_nul),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
