/* Any target that loads must name its sets of registers faithfully, and be fit to allocate for. */
#include "tests/fuzz/reader.h"

#include "base/text_stream.h"
#include "interop/llvm/machine.h"
#include "tests/support/allocator_checks.h"
#include "tests/support/random_method.h"

enum {
    METHOD_SIZE = 30,
};

static void check_set_as_text(Arena *arena, const Target *target, RegSet set, Diag *diag)
{
    TextStream stream;
    target_write_set(target, set, text_stream_open(&stream));
    const char *text = text_stream_close(&stream, arena);
    RegSet read = 0;
    abort_unless(target_parse_set(target, text, NO_POSITION, &read, diag), diag);
    diag_failure(diag, "the set written as '%s' reads back as another", text);
    abort_unless(read == set, diag);
}

static void check_allocation(Arena *arena, const Target *target, Diag *diag)
{
    Random random = {target->hash};
    Method method = random_method(arena, &random, target, METHOD_SIZE);
    const Plan *plan = plan_build(arena, &method, diag);
    abort_unless(plan != NULL && allocator_is_sound(arena, &method, plan, &random, diag), diag);
}

static bool read_llvm_key(Arena *arena, const Target *target, Diag *diag)
{
    const Machine *machine = machine_load(arena, target, diag);
    if (machine == NULL)
        return false;
    machine_opcode(arena, machine, "ADDrr");
    machine_class(machine, "gpr");
    return true;
}

static bool read_target(Arena *arena, const char *path, Diag *diag)
{
    const Target *target = target_load(arena, path, NO_POSITION, diag);
    if (target == NULL)
        return false;
    for (size_t i = 0; i < target->sets.count; i++)
        check_set_as_text(arena, target, target->sets.items[i].registers, diag);
    check_allocation(arena, target, diag);
    return settings_get(target->settings, "llvm") == NULL || read_llvm_key(arena, target, diag);
}

const Reader reader = {"target", "target.yaml", read_target};
