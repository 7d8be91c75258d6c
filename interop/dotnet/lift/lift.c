/* lift.c: the passes, in order. */
#include "interop/dotnet/lift/lift.h"

#include <string.h>

#include "base/text.h"
#include "interop/dotnet/lift/lifter.h"
#include "lsra/allocator.h"
#include "lsra/checker.h"

const Machine *lift_describe_machine(Arena *arena, const Target *target, Platform platform,
                                     Diag *diag)
{
    if (platform.architecture != ARCHITECTURE_X64) {
        diag_error(diag, NO_POSITION, "the listing is not of x64 code");
        diag_help(diag, "make it with an x64 runtime");
        return NULL;
    }
    Machine *machine = ARENA_NEW(arena, Machine, 1);
    bool is_windows = platform.system == SYSTEM_WINDOWS;
    return machine_describe(arena, target, is_windows, machine, diag) ? machine : NULL;
}

/* Without the comments that open a listing, the prolog tells. */
static bool has_frame_pointer(const MethodText *text)
{
    for (size_t i = 0; i < text->lines.count; i++) {
        const char *line = text->lines.items[i];
        if (text_starts_with(line, "; ") && text_ends_with(line, " based frame"))
            return text_equals(line, "; rbp based frame");
        if (strstr(line, " rbp, rsp") != NULL || strstr(line, " rbp, [rsp") != NULL)
            return true;
        if (text_starts_with(line, "G_M") && strstr(line, "_IG02:") != NULL)
            break;
    }
    return false;
}

static bool has_evex(const char *features)
{
    return features[0] == '\0' || strstr(features, "EVEX") || strstr(features, "AVX512") ||
           strstr(features, "AVX10");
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

static bool lift(Lifter *lifter, const MethodText *text, Method *method, Allocation *allocation)
{
    if (!lift_parse(lifter, text->lines.items, text->lines.count) || !lift_find_flow(lifter) ||
        !lift_weigh(lifter))
        return false;
    lift_find_frame(lifter);
    if (!lift_settle_slots(lifter) || !lift_find_arguments(lifter))
        return false;
    lift_fix_registers(lifter);
    if (!lift_find_webs(lifter) || !lift_coalesce(lifter))
        return false;
    *allocation = lift_emit(lifter, method);
    return vet(lifter, method, allocation);
}

const char *lift_method(Arena *arena, const Machine *machine, KeyTable *opcodes,
                        const MethodText *text, Method *method, Allocation *allocation)
{
    if (text->is_replacement)
        return "it runs in the frame of an unoptimised version (OSR)";
    if (strstr(text->features, "APX") != NULL)
        return "it may use the registers of APX";
    Lifter lifter = {
        .arena = arena,
        .machine = machine,
        .opcodes = opcodes,
        .signature = text->signature,
        .has_frame_pointer = has_frame_pointer(text),
        .constants.arena = arena,
    };
    lifter.reserved = (lifter.has_frame_pointer ? machine_set_of(machine, X64_RBP) : 0) |
                      (has_evex(text->features) ? 0 : machine->evex_only);
    method->reserved = lifter.reserved;
    return lift(&lifter, text, method, allocation) ? NULL : lifter.refusal;
}
