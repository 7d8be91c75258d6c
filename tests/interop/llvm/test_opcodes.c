/* Every target's opcode and class tables, held to LLVM's own description of each instruction. */
#include <string.h>

#include "base/text.h"
#include "interop/llvm/machine.h"
#include "tests/support/testing.h"

static const char *const targets[] = {"linux-x64",   "windows-x64",   "linux-x86", "windows-x86",
                                      "linux-arm64", "windows-arm64", "linux-arm"};

/* Both lists start and end with a comma. See describe_instructions.cpp. */
typedef struct {
    const char *traits;
    const char *operands;
} Description;

typedef struct {
    Arena *arena;
    const Machine *machine;
    KeyTable names;
    ARRAY(Description) descriptions;
    size_t fault_count;
} Audit;

static void require(Audit *audit, bool holds, const char *name, const char *fault)
{
    if (holds)
        return;
    print_message("%s: %s %s\n", audit->machine->target->name, name, fault);
    audit->fault_count++;
}

static bool has(const Description *description, const char *trait)
{
    return strstr(description->traits, trait) != NULL;
}

/* Of the opcode that starts `form`, or NULL. */
static const Description *describe(const Audit *audit, const char *form)
{
    size_t index = key_table_find(&audit->names, form, strcspn(form, " "));
    return index != KEY_ABSENT ? &audit->descriptions.items[index] : NULL;
}

static void check_constant(Audit *audit, const Opcode *opcode, const Description *llvm)
{
    if (opcode->constancy == CONSTANT_NEVER)
        return;
    require(audit, !has(llvm, "stores") && (!has(llvm, "effects") || has(llvm, "remade")),
            opcode->name, "has effects, but is listed as a constant");
    require(audit, !has(llvm, "loads") || opcode->constancy == CONSTANT_FROM_POOL, opcode->name,
            "loads, but is listed as a constant");
    if (opcode->moved_as != NULL) {
        const Description *moved = describe(audit, opcode->moved_as);
        require(audit, moved != NULL && text_equals(moved->traits, ",remade,"), opcode->name,
                "is moved as an instruction with other effects");
    }
}

static void check_ending(Audit *audit, const Opcode *opcode, const Description *llvm)
{
    Ending ending = opcode->ending;
    require(audit, has(llvm, "terminator") == (ending != ENDS_NOTHING), opcode->name,
            "is a terminator in only one of the two tables");
    if (ending == ENDS_NOTHING)
        return;
    require(audit, has(llvm, "barrier") == (ending != ENDS_BRANCH), opcode->name,
            "falls through in only one of the two tables");
    require(audit, has(llvm, "indirect") == (ending == ENDS_SWITCH), opcode->name,
            "is an indirect jump in only one of the two tables");
}

/* The operands with an address in the place of the register use that the fold replaces. */
static const char *with_address(Arena *arena, const char *operands, Fold fold)
{
    const char *folded = "";
    char *rest = arena_string(arena, operands + 1);
    size_t position = 0;
    for (const char *operand; (operand = strsep(&rest, ",")) != NULL && rest != NULL;) {
        if (operand[0] != '=' && operand[0] != '-') {
            if (position == (fold == FOLD_SECOND ? 1 : 0))
                operand = "-,-,-,-,SEGMENT_REG";
            else if (position == 1 && fold == FOLD_BOTH)
                operand = "-";
            position++;
        }
        folded = arena_format(arena, "%s,%s", folded, operand);
    }
    return arena_format(arena, "%s,", folded);
}

static void check_fold(Audit *audit, const Opcode *opcode, const Description *llvm, Fold fold)
{
    const Description *form = describe(audit, opcode->folds[fold]);
    require(audit, form != NULL, opcode->name, "folds to an opcode that LLVM lacks");
    if (form == NULL)
        return;
    require(audit, has(form, "loads") && !has(form, "stores"), opcode->name,
            "folds to an instruction that does not just read memory");
    require(audit, text_equals(form->operands, with_address(audit->arena, llvm->operands, fold)),
            opcode->name, "folds to an instruction with other operands");
}

static void check_opcode(Audit *audit, const char *name, const Description *llvm)
{
    Opcode opcode = machine_opcode(audit->arena, audit->machine, name);
    if (opcode.refusal != NULL)
        return;
    check_constant(audit, &opcode, llvm);
    check_ending(audit, &opcode, llvm);
    require(audit, !opcode.is_untied || strchr(llvm->operands, '^') == NULL, name,
            "has a tied operand, but is listed as untied");
    for (Fold fold = 0; fold < FOLD_COUNT; fold++) {
        if (opcode.folds[fold] != NULL)
            check_fold(audit, &opcode, llvm, fold);
    }
}

/* MIR spells classes and registers in lower case. */
static void check_class(Audit *audit, char *name, const char *members)
{
    for (char *letter = name; *letter != '\0'; letter++)
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    VirtualClass class = machine_class(audit->machine, name);
    if (class.view == NULL)
        return;
    const Target *target = audit->machine->target;
    RegSet usable = target->classes[class.view->class_index].allocatable & class.permitted;
    const char *outsider = "";
    for (RegSet rest = usable & ~audit->machine->reserved; rest != 0;) {
        const char *reg = class.view->names[regset_pop(&rest)];
        if (strcasestr(members, arena_format(audit->arena, ",%s,", reg)) == NULL)
            outsider = reg;
    }
    require(audit, outsider[0] == '\0', name,
            arena_format(audit->arena, "permits %s, which LLVM's class lacks", outsider));
}

static void check_views(Audit *audit)
{
    for (size_t i = 0; i < audit->machine->views.count; i++) {
        const View *view = &audit->machine->views.items[i];
        if (view->load == NULL)
            continue;
        const Description *load = describe(audit, view->load);
        const Description *store = describe(audit, view->store);
        require(audit, load != NULL && has(load, "loads") && !has(load, "stores"), view->name,
                "is reloaded by no plain load");
        require(audit, store != NULL && has(store, "stores") && !has(store, "loads"), view->name,
                "is spilled by no plain store");
    }
}

static size_t count_faults(Test *test, const char *describer, const char *target_name)
{
    Arena *arena = &test->arena;
    const Target *target = target_load(arena, target_name, NO_POSITION, &test->diag);
    assert_succeeds(test, target);
    Audit audit = {arena, machine_load(arena, target, &test->diag), .names.arena = arena};
    assert_succeeds(test, audit.machine);
    ProcessResult result = test_run(test, (const char *[]){describer, audit.machine->triple, NULL});
    assert_status(result, 0);

    LineReader reader = {.rest = result.output};
    for (char *line; (line = text_next_line(&reader)) != NULL;) {
        const char *name = strsep(&line, " ");
        char *second = strsep(&line, " ");
        if (text_equals(name, "class")) {
            check_class(&audit, second, line);
        } else {
            key_table_add_string(&audit.names, name);
            ARRAY_PUSH(arena, &audit.descriptions, (Description){second, line});
        }
    }
    assert_true(audit.descriptions.count > 4000);
    for (size_t i = 0; i < audit.descriptions.count; i++)
        check_opcode(&audit, audit.names.keys.items[i].bytes, &audit.descriptions.items[i]);
    check_views(&audit);
    return audit.fault_count;
}

static void every_row_agrees_with_llvm(void **state)
{
    Test *test = *state;
    const char *describer = test_path(test, "describe");
    const char *build = "clang++-19 $(llvm-config-19 --cxxflags --ldflags) -o \"$0\" "
                        "tests/data/llvm/describe_instructions.cpp $(llvm-config-19 --libs)";
    assert_status(test_run(test, (const char *[]){"sh", "-c", build, describer, NULL}), 0);
    size_t fault_count = 0;
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        fault_count += count_faults(test, describer, targets[i]);
    assert_int_equal(fault_count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_row_agrees_with_llvm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
