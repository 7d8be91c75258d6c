/* Each rule, with allocations written by hand on both sides of it. */
#include "lsra/checker.h"
#include "tests/support/written_allocation.h"

#define TWO "; param int:4 %a@r0 %b@r1; local int:4 %c %d; "
#define FLOATS "; param float:8 %p@s0 float:4 %x@s2 %y; "

typedef struct {
    const char *allocation;
    const char *fault; /* NULL if it is right */
} Case;

static void check_cases(Test *test, const char *body, const Case *cases)
{
    const Method *method = written_method(test, body);
    Checker *checker = checker_create(&test->arena, method);
    for (; cases->allocation != NULL; cases++) {
        Allocation allocation = written_allocation(test, method, cases->allocation);
        bool is_accepted = checker_accepts(checker, &allocation, &test->diag);
        if (is_accepted != (cases->fault == NULL))
            FAIL("'%s': %s", cases->allocation, is_accepted ? "accepted" : test->diag.message);
        if (!is_accepted)
            assert_contains(test->diag.message, cases->fault);
    }
}

#define CHECK(body, ...) check_cases(*state, (body), (const Case[]){__VA_ARGS__, {NULL, NULL}})

static void test_values_across_a_call(void **state)
{
    CHECK(TWO "block b; do kills=volatile; do %a %b",
          {"block; move a r0 r3; store b r1; do; load b r0; do r3 r0", NULL},
          {"move a r0 r3; store b r1; block; do; load b r0; do r3 r0", NULL},
          {"block; move a r0 r3; do; load b r0; do r3 r0",
           "wrong allocation of f: block b, instruction 2 (do): %b is read from r0"},
          {"block; move a r0 r3; store b r0; do; load b r0; do r3 r0", "%b is read from r0"},
          {"block; store a r0; store b r1; do; load b r0; load b r1; do r0 r1", "%a is read"},
          {"block; move a r0 r2; store b r1; do; load b r0; do r2 r0", "%a is read from r2"});
}

static void test_a_definition_makes_other_copies_stale(void **state)
{
    CHECK(TWO "block b; %a = do; do %a", {"block; do r2; do r2", NULL},
          {"block; do r2; do r0", "%a is read from r0"},
          {"block; store a r0; do r0; load a r0; do r0", "%a is read from r0"});
}

static void test_operand_constraints(void **state)
{
    CHECK(TWO "block b; %c^ %d@low+r2 = do %a %b!", {"block; do r0 r1 r0 r2", NULL},
          {"block; do r0 r1 r3 r2", "is not where its tied use is"},
          {"block; do r0 r1 r0 r1", "over a delay-free use"},
          {"block; do r0 r1 r0 r0", "overlaps another definition"},
          {"block; do r0 r1 r0 r3", "definition of %d in r3 is not permitted"},
          {"block; do r0 r1 r0 s0", "is not permitted"});
}

static void test_folded_operands(void **state)
{
    CHECK(TWO "block b; %c? = do %a? %b; do %c", {"block; store a r0; do slot r1 r0; do r0", NULL},
          {"block; do r0 r1 slot; load c r2; do r2", NULL},
          {"block; do r0 r1 slot; do r0", "%c is read from r0"},
          {"block; do slot r1 r0; do r0", "%a is read from its slot"},
          {"block; store a r0; do slot r1 slot; load c r0; do r0", "second folded operand"},
          {"block; store b r1; do r0 slot r0; do r0", "needs a register"});
}

static void test_copies(void **state)
{
    CHECK(TWO "block b; %c = copy %a@r0; do %c %a %b", {"block; do r0 r0; do r0 r0 r1", NULL},
          {"block; do r0 slot; load c r2; do r2 r0 r1", NULL},
          {"block; do r0 r1; do r1 r0 r1", "%b is read from r1"},
          {"block; store a r0; do slot r2; do r2 r0 r1", "needs a register"});
}

static void test_reserved_and_unallocatable_registers(void **state)
{
    CHECK("reserved=r2" TWO "block b; do %a", {"block; do r0", NULL},
          {"block; move a r0 r2; do r0", "r2, which is reserved"},
          {"block; move a r0 fp; do r0", "fp, which is reserved"},
          {"block; move a r0 s0; do r0", "s0, which cannot hold it"});
    CHECK(TWO "block b; do %a@fp; do %a", {"block; move a r0 fp; do fp; do r0", NULL},
          {"block; move a r0 fp; do fp; do fp", "is not permitted"},
          {"block; move b r1 fp; move a r0 fp; do fp; do r0", "%b in fp, which is reserved"});
}

static void test_pairs(void **state)
{
    CHECK(FLOATS "block b; do %p %y", {"block; load y s3; do s0 s3", NULL},
          {"block; load y s1; do s0 s1", "%p is read from s0"},
          {"block; load y s3; move p s0 s2; do s2 s3", "%y is read from s3"},
          {"block; move p s0 s1; load y s3; do s1 s3", "cannot hold it"});
    CHECK(FLOATS "block b; %p %y = do", {"block; do s0 s2", NULL},
          {"block; do s0 s1", "overlaps another definition"});
}

static void test_omitted_constants(void **state)
{
    CHECK(TWO "block b; %c = do constant=1; do %c; %d = do constant=1; do %d",
          {"block; do r2; do r2; omit r2; do r2", NULL},
          {"block; do r2; store c r2; load c r3; do r3; omit r3; do r3", NULL},
          {"block; do r2; do r2; omit r3; do r3", "r3 does not hold the constant"},
          {"block; do r2; do r2; move a r0 r2; omit r2; do r2", "does not hold the constant"},
          {"block; do r2; omit r2; do r2; do r2", "only a load of a constant"});
    CHECK(TWO "block b; %c = do constant=1; %d = do constant=2",
          {"block; do r2; omit r2", "does not hold the constant"});
    CHECK(TWO "local int:8 %wide; block b; %c = do constant=1; %wide = do constant=1",
          {"block; do r2; omit r2", "does not hold the constant"});
    CHECK(TWO "block b -> next; %c = do constant=1; block next; %d = do constant=1",
          {"block; do r2; block; omit r2", "does not hold the constant"});
}

static void test_move_cycles(void **state)
{
    CHECK(TWO "block b; do %a@r1 %b@r0", {"block; swap a r0 b r1; do r1 r0", NULL},
          {"block; move a r0 r2; move b r1 r0; move a r2 r1; do r1 r0", NULL},
          {"block; move a r0 r1; move b r1 r0; do r1 r0", "%b is read from r0"},
          {"block; swap a r1 b r0; do r1 r0", "is read from"});
    CHECK(FLOATS "block b; do %x@s3 %y@s2",
          {"block; load y s3; swap x s2 y s3; do s3 s2", "class float has no exchange"});
}

static void test_edges_and_loops(void **state)
{
    CHECK(TWO "block entry -> loop; block loop -> loop exit; %a = do %a; jump %b; block exit",
          {"block; block; do r0 r2; move a r2 r0; do r1", NULL},
          {"block; block; do r0 r2; do r1; edge 0; move a r2 r0", NULL},
          {"block; block; do r0 r2; do r1", "%a is read from r0"},
          {"block; block; do r0 r2; do r1; edge 1; move a r2 r0", "%a is read from r0"},
          {"block; block; do r0 r2; do r1; move a r2 r0", "code follows the branch"},
          {"block; block; do r0 r2; move a r2 r0; move a r2 r1; do r1", "%b is read from r1"},
          {"block; block; do r0 r0; do r1; edge 0; edge 0", "split twice"},
          {"block; block; do r0 r0; do r1; edge 2", "not one of the block's"},
          {"block; block; do r0 r0", "an instruction is missing"},
          {"block; do r0 r0; block; do r1", "missing, repeated or out of order"});
}

static void test_a_value_undefined_on_one_path(void **state)
{
    CHECK(TWO "block entry -> set join; jump; block set -> join; %c = do; block join; do %c %d",
          {"block; do; block; do r2; block; do r2 r3", NULL},
          {"block; do; block; do r2; block; do r3 r2", "%c is read from r3"});
}

static void test_handlers(void **state)
{
    CHECK(
        TWO "block try -> catch:handler; %a = do; %a = do; block catch; do %a",
        {"store a r0; block; do r0; store a r0; do r0; store a r0; block; load a r1; do r1", NULL},
        {"block; do r0; store a r0; do r0; store a r0; block; load a r1; do r1",
         "instruction 1 (do): a handler needs %a"},
        {"store a r0; block; do r0; do r0; store a r0; block; load a r1; do r1",
         "instruction 2 (do): a handler needs %a"},
        {"store a r0; block; do r0; store a r0; do r0; block; load a r1; do r1",
         "block try: a handler needs %a"},
        {"store a r0; block; do r0; store a r0; do r0; store a r0; block; do r0",
         "%a is read from r0"},
        {"block; do r0; do r0; edge 0; store a r0; block; do r0", "cannot be split"});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_values_across_a_call),
        TEST(test_a_definition_makes_other_copies_stale),
        TEST(test_operand_constraints),
        TEST(test_folded_operands),
        TEST(test_copies),
        TEST(test_reserved_and_unallocatable_registers),
        TEST(test_pairs),
        TEST(test_omitted_constants),
        TEST(test_move_cycles),
        TEST(test_edges_and_loops),
        TEST(test_a_value_undefined_on_one_path),
        TEST(test_handlers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
