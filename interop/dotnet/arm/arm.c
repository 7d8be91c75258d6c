/* arm.c: registers, the calling convention and instructions. */
#include "interop/dotnet/arm/arm.h"

#include "base/memory.h"

enum {
    SINGLE_COUNT = 32,
    SHORT = ARM_HAS_SHORT_FORM,
    CONSTANT = LOAD_STORE_CONSTANT,
    STORES = LOAD_STORE_STORES,
};

/* Names, shape, cost, latency and traits. RyuJIT prices every instruction at 1. */
const Mnemonic arm_mnemonics[] = {
    {"ldr vldr vmov", SHAPE_MOVE, 100, 0, 0, 0, 0},
    {"movw mvn mvns", SHAPE_DEFINE, 100, 0, CONSTANT, 0, 0},
    {"movt", SHAPE_UPDATE, 100, 0, LOAD_STORE_EXTENDS, 0, 0},
    {"mov movs", SHAPE_MOVE, 100, 0, CONSTANT, 0, 0},
    {"blx bl", SHAPE_CALL, 100, 0, 0, 0, 0},
    {"str vstr", SHAPE_MOVE, 100, 0, STORES, 0, 0},
    {"cmp cmn tst teq vcmp vmrs nop dmb stm", SHAPE_READ, 100, 0, 0, 0, 0},
    {"add adds addw", SHAPE_DEFINE, 100, 0, SHORT | LOAD_STORE_ADDS, 0, 0},
    {"sub subs subw", SHAPE_DEFINE, 100, 0, SHORT | LOAD_STORE_SUBTRACTS, 0, 0},
    {"beq bne bhs blo bmi bpl bvs bvc bhi bls bge blt bgt ble cbz cbnz", SHAPE_CONDITIONAL, 100, 0,
     0, 0, 0},
    {"b", SHAPE_JUMP, 100, 0, 0, 0, 0},
    {"bx", SHAPE_TAIL_CALL, 100, 0, 0, 0, 0},
    {"push pop vpush vpop", SHAPE_STACK, 100, 0, 0, 0, 0},
    {"bkpt", SHAPE_TRAP, 100, 0, 0, 0, 0},
    {"ldrb ldrsb", SHAPE_DEFINE, 100, 0, LOAD_STORE_BYTE, 0, 0},
    {"ldrh ldrsh", SHAPE_DEFINE, 100, 0, LOAD_STORE_HALF, 0, 0},
    {"strb", SHAPE_DEFINE, 100, 0, STORES | LOAD_STORE_BYTE, 0, 0},
    {"strh", SHAPE_DEFINE, 100, 0, STORES | LOAD_STORE_HALF, 0, 0},
    {"sbcs orrs", SHAPE_DEFINE, 100, 0, SHORT | ARM_COMPARES, 0, 0},
    {"adc adcs sbc and ands orr orn eor eors bic bics mul muls lsl lsls lsr lsrs asr asrs ror rors",
     SHAPE_DEFINE, 100, 0, SHORT, 0, 0},
    {"rsb rsbs mla mls sdiv udiv sxtb sxth uxtb uxth sbfx ubfx clz rbit rev rev16 vadd vsub vmul "
     "vdiv vabs vneg vsqrt vcvt.* vmov.i2d vmov.i2f vmov.f2i",
     SHAPE_DEFINE, 100, 0, 0, 0, 0},
    {"umull smull", SHAPE_DEFINE, 100, 0, TRAIT_TWO_RESULTS | ARM_COMPARES, 0, 0},
    {"vmov.d2i", SHAPE_DEFINE, 100, 0, TRAIT_TWO_RESULTS, 0, 0},
    {0},
};

/* Common types that are not passed as a reference is. A larger struct returns through a buffer. */
static const TypePassing types[] = {
    {"float", true, 1, 1, false},
    {"double", true, 2, 2, true},
    {"long ulong", false, 2, 2, true},
    {"System.Span`1[* System.ReadOnlySpan`1[* System.Numerics.BigInteger", false, 2, 0, false},
    {"System.Memory`1[* System.ReadOnlyMemory`1[* System.ArraySegment`1[*", false, 3, 0, false},
    {"System.DateTime System.TimeSpan", false, 2, 0, true},
    {"System.Decimal System.DateTimeOffset System.Int128 System.UInt128", false, 4, 0, true},
    {"System.Guid", false, 4, 0, false},
    {"System.Numerics.Complex", true, 4, 4, true},
    {"System.Numerics.Vector2", true, 2, 2, false},
    {"System.Numerics.Vector3", true, 3, 3, false},
    {"System.Numerics.Vector4 System.Numerics.Quaternion", true, 4, 4, false},
    {0},
};

static const Convention convention = {
    .integer_arguments = "r0 r1 r2 r3",
    .vector_arguments = "s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15",
    .integer_results = "r0 r1",
    .vector_results = "s0 s1 s2 s3 s4 s5 s6 s7",
    .hidden_parameters = "r4+r12",
    .hidden_arguments = "r4+r12",
    .funclet_parameters = "r0+r1",
    .splits_structs = true,
    .types = types,
    .helpers =
        (const SpecialHelper[]){
            {"ASSIGN_BYREF", "r0+r1", "r0+r1+r2+r3+r12+lr", "r0+r1"},
            {"ASSIGN_REF", "r0+r1", "r0+r3+r12+lr", NULL},
            {"INIT_PINVOKE_FRAME", "r4", "volatile+r5+r6", "r5"},
            {0},
        },
};

static const char *const integer_names[] = {"r0", "r1", "r2", "r3",  "r4",  "r5", "r6",
                                            "r7", "r8", "r9", "r10", "r12", "lr"};

static bool describe(JitMachine *machine, Diag *diag)
{
    Register reg;
    for (size_t i = 0; i < COUNT_OF(integer_names); i++) {
        if (!machine_require(machine, integer_names[i], &reg, diag))
            return false;
        machine_add_view(machine, integer_names[i], reg, 4);
        machine->integers |= regset_of(reg);
    }
    machine_add_view(machine, "r11", FRAME_POINTER, 4);
    machine_add_view(machine, "sp", STACK_POINTER, 4);
    machine_add_view(machine, "pc", UNALLOCATED_REGISTER, 4);
    for (unsigned i = 0; i < SINGLE_COUNT; i++) {
        const char *name = arena_format(machine->arena, "s%u", i);
        if (!machine_require(machine, name, &reg, diag))
            return false;
        machine_add_view(machine, name, reg, 4);
        if (i % 2 == 0)
            machine_add_view(machine, arena_format(machine->arena, "d%u", i / 2), reg, 8);
        machine->vectors |= regset_of(reg);
    }

    const Target *target = machine->target;
    machine->named[LOAD_STORE_COPY_TO] = target_find_register(target, "r0");
    machine->named[LOAD_STORE_COPY_FROM] = target_find_register(target, "r1");
    machine->named[ARM_CELL] = target_find_register(target, "r4");
    machine->named[ARM_SAVED_STACK] = target_find_register(target, "r9");
    machine->named[LOAD_STORE_FAR_OFFSET] = target_find_register(target, "r10");
    machine->named[ARM_LINK] = target_find_register(target, "lr");
    return true;
}

const InstructionSet arm_instruction_set = {
    .word_size = 4,
    .names_callees = true,
    .unix_convention = &convention,
    .windows_convention = &convention,
    .describe = describe,
    .parse = arm_parse,
    .review = arm_review,
    .read_frame = load_store_read_frame,
};
