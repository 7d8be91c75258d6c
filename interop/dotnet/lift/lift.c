/* lift.c: the passes, in order. */
#include "interop/dotnet/lift/lift.h"

#include <string.h>

#include "interop/dotnet/arm/arm.h"
#include "interop/dotnet/arm64/arm64.h"
#include "interop/dotnet/x64/x64.h"
#include "lsra/allocator.h"
#include "lsra/checker.h"

const JitMachine *lift_describe_machine(Arena *arena, const Target *target, Platform platform,
                                        Diag *diag)
{
    static const InstructionSet *const sets[] = {
        [ARCHITECTURE_X64] = &x64_instruction_set,
        [ARCHITECTURE_X86] = &x86_instruction_set,
        [ARCHITECTURE_ARM64] = &arm64_instruction_set,
        [ARCHITECTURE_ARM] = &arm_instruction_set,
    };
    return machine_create(arena, target, sets[platform.architecture], platform.system, diag);
}

static bool vet(Lifter *lifter, Method *method, const Allocation *allocation)
{
    Diag diag;
    if (!method_check_size(method, &diag))
        return lift_refuse(lifter, TOO_LARGE);
    /* RyuJIT's code is right, so if the checker finds a fault, the text has been misread. */
    if (!method_finish(method, &diag) || !allocation_check(method, allocation, &diag))
        return lift_refuse(lifter, "its code fails the checker as it was read");
    /* One method that the allocator refuses would stop every command on the whole corpus. */
    return plan_build(lifter->arena, method, &diag) != NULL ||
           lift_refuse(lifter, "the allocator cannot take it");
}

static bool lift(Lifter *lifter, Method *method, Allocation *allocation)
{
    if (!lift_parse(lifter) || !lift_find_flow(lifter) || !lift_weigh(lifter))
        return false;
    lift_find_frame(lifter);
    lift_apply_locals(lifter);
    if (!lift_settle_slots(lifter) || !lift_find_arguments(lifter))
        return false;
    lift_fix_registers(lifter);
    if (!lift_find_webs(lifter) || !lift_coalesce(lifter))
        return false;
    method->reserved = lifter->reserved;
    *allocation = lift_emit(lifter, method);
    return vet(lifter, method, allocation);
}

const char *lift_method(Arena *arena, const JitMachine *machine, KeyTable *opcodes,
                        const MethodText *text, Method *method, Allocation *allocation)
{
    if (strstr(text->features, "APX") != NULL)
        return "it may use the registers of APX";
    Lifter lifter = {
        .arena = arena,
        .machine = machine,
        .opcodes = opcodes,
        .text = text,
        .frame_pointer = NO_REGISTER,
        .constants.arena = arena,
    };
    return lift(&lifter, method, allocation) ? NULL : lifter.refusal;
}
