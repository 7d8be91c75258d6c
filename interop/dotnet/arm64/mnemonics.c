/* mnemonics.c: what each instruction reads and writes, and what it costs. */
#include "interop/dotnet/arm64/arm64.h"

enum {
    CONSTANT = LOAD_STORE_CONSTANT,
    STORES = LOAD_STORE_STORES,
};

/* Names, shape, throughput, latency and traits. The first match counts. */
static const Mnemonic integer_mnemonics[] = {
    {"mov", SHAPE_MOVE, 50, 1, CONSTANT, 0, 0},
    {"ldr", SHAPE_MOVE, 100, 4, 0, 0, 0},
    {"movk", SHAPE_UPDATE, 50, 1, LOAD_STORE_EXTENDS, 0, 0},
    {"movz movn adrp", SHAPE_DEFINE, 50, 1, CONSTANT, 0, 0},
    {"add adds", SHAPE_DEFINE, 50, 1, LOAD_STORE_ADDS, 0, 0},
    {"blr bl", SHAPE_CALL, 100, 1, 0, 0, 0},
    {"ldp", SHAPE_MOVE, 100, 4, ARM64_PAIR, 0, 0},
    {"stp", SHAPE_MOVE, 100, 1, ARM64_PAIR | STORES, 0, 0},
    {"str", SHAPE_MOVE, 100, 1, STORES, 0, 0},
    {"cmp cmn tst ccmp ccmn", SHAPE_READ, 50, 1, 0, 0, 0},
    {"cbz cbnz tbz tbnz beq bne bhs blo bmi bpl bvs bvc bhi bls bge blt bgt ble", SHAPE_CONDITIONAL,
     100, 1, 0, 0, 0},
    {"b br", SHAPE_JUMP, 100, 1, 0, 0, 0},
    {"ret", SHAPE_RETURN, 100, 1, 0, 0, 0},
    {"brk brk_unix brk_windows bkpt", SHAPE_TRAP, 100, 1, 0, 0, 0},
    {"sub subs", SHAPE_DEFINE, 50, 1, LOAD_STORE_SUBTRACTS, 0, 0},
    {"adr", SHAPE_ADDRESS, 50, 1, 0, 0, 0},

    {"sxtw sxth sxtb uxth uxtb and ands orr orn eor eon bic bics mvn neg negs adc adcs sbc sbcs "
     "csel cset csetm csinc csinv csneg cinc cinv cneg clz cls rev rev16 rev32",
     SHAPE_DEFINE, 50, 1, 0, 0, 0},
    {"lsl lsr asr ror rbit extr ubfiz sbfiz ubfx sbfx ubfm sbfm mrs", SHAPE_DEFINE, 100, 2, 0, 0,
     0},
    {"bfm bfi bfxil", SHAPE_UPDATE, 100, 2, 0, 0, 0},
    {"mul mneg madd msub smull umull smaddl umaddl smsubl umsubl smnegl umnegl crc32*",
     SHAPE_DEFINE, 100, 3, 0, 0, 0},
    {"smulh umulh", SHAPE_DEFINE, 300, 6, 0, 0, 0},
    {"sdiv udiv", SHAPE_DEFINE, 700, 12, 0, 0, 0},

    {"ldrb ldrsb ldurb ldursb ldarb ldaprb ldapurb", SHAPE_DEFINE, 100, 4, LOAD_STORE_BYTE, 0, 0},
    {"ldrh ldrsh ldurh ldursh ldarh ldaprh ldapurh", SHAPE_DEFINE, 100, 4, LOAD_STORE_HALF, 0, 0},
    {"ldrsw ldursw", SHAPE_DEFINE, 100, 4, LOAD_STORE_WORD, 0, 0},
    {"ldpsw", SHAPE_DEFINE, 100, 4, LOAD_STORE_WORD | ARM64_PAIR, 0, 0},
    {"ldur", SHAPE_MOVE, 100, 4, 0, 0, 0},
    {"stur", SHAPE_MOVE, 100, 1, STORES, 0, 0},
    {"ldar ldapr ldapur ldaxr* ldxr*", SHAPE_DEFINE, 100, 4, 0, 0, 0},
    {"strb sturb stlrb stlurb", SHAPE_DEFINE, 100, 1, STORES | LOAD_STORE_BYTE, 0, 0},
    {"strh sturh stlrh stlurh", SHAPE_DEFINE, 100, 1, STORES | LOAD_STORE_HALF, 0, 0},
    {"stlr stlur", SHAPE_DEFINE, 100, 1, STORES, 0, 0},
    {"stlxr* stxr*", SHAPE_DEFINE, 200, 3, 0, 0, 0},
    {"cas casa casl casal casb casab caslb casalb cash casah caslh casalh", SHAPE_UPDATE, 300, 4, 0,
     0, 0},
    {"ldadd* ldclra* ldseta* swpa*", SHAPE_DEFINE, 300, 4, ARM64_WRITES_SECOND, 0, 0},
    {"stadd* dczva", SHAPE_READ, 100, 1, 0, 0, 0},
    {"dmb dsb isb", SHAPE_READ, 1000, 10, 0, 0, 0},
    {"nop yield", SHAPE_READ, 50, 0, 0, 0, 0},
    {"align", SHAPE_PADDING, 0, 0, 0, 0, 0},
    {0},
};

/* Those with a floating-point or vector operand. SVE's are not among them. */
static const Mnemonic vector_mnemonics[] = {
    {"ldr ldur", SHAPE_MOVE, 100, 4, 0, 0, 0},
    {"str stur", SHAPE_MOVE, 100, 1, STORES, 0, 0},
    {"ldp", SHAPE_MOVE, 100, 4, ARM64_PAIR, 0, 0},
    {"stp", SHAPE_MOVE, 100, 1, ARM64_PAIR | STORES, 0, 0},
    {"ldnp", SHAPE_DEFINE, 100, 4, ARM64_PAIR, 0, 0},
    {"stnp", SHAPE_DEFINE, 100, 1, ARM64_PAIR | STORES, 0, 0},
    {"ld1 ld2 ld3 ld4 ld1r ld2r ld3r ld4r", SHAPE_DEFINE, 200, 4, 0, 0, 0},
    {"st1 st2 st3 st4", SHAPE_READ, 200, 2, 0, 0, 0},
    {"mov fmov", SHAPE_MOVE, 50, 1, CONSTANT, 0, 0},
    {"movi mvni", SHAPE_DEFINE, 50, 1, CONSTANT, 0, 0},
    {"orr bic", SHAPE_DEFINE, 50, 1, ARM64_UPDATES_BY_NUMBER, 0, 0},
    {"and eor orn mvn not eor3 bcax", SHAPE_DEFINE, 50, 1, 0, 0, 0},
    {"fcmp fcmpe", SHAPE_READ, 100, 2, 0, 0, 0},

    {"ins bsl bit bif sli sri tbx suqadd usqadd ssra usra srsra ursra sadalp uadalp "
     "xtn2 sqxtn2 uqxtn2 sqxtun2 fcvtn2 fcvtxn2 addhn2 subhn2 raddhn2 rsubhn2 shrn2 rshrn2 "
     "sqshrn2 uqshrn2 sqrshrn2 uqrshrn2 sqshrun2 sqrshrun2",
     SHAPE_UPDATE, 100, 2, 0, 0, 0},
    {"fmla fmls mla mls smlal* smlsl* umlal* umlsl* sqdmlal* sqdmlsl* sqrdmlah sqrdmlsh saba* "
     "uaba* sdot udot aese aesd sha1c sha1m sha1p sha1su* sha256*",
     SHAPE_UPDATE, 100, 4, 0, 0, 0},

    {"fdiv fsqrt", SHAPE_DEFINE, 1000, 13, 0, 0, 0},
    {"fadd faddp fsub fmul fmulx fnmul fmadd fmsub fnmadd fnmsub fabs fneg fabd fmax* fmin* fcvt* "
     "frint* frecp* frsqrt* scvtf ucvtf mul pmul* smull* umull* sqdmul* sqrdmulh urecpe ursqrte",
     SHAPE_DEFINE, 100, 4, 0, 0, 0},
    {"add addp addv sub neg abs cmeq cmge cmgt cmhi cmhs cmle cmlt cmtst fcmeq fcmge fcmgt fcmle "
     "fcmlt facge facgt umov smov dup ext tbl zip1 zip2 uzp1 uzp2 trn1 trn2 cnt cls clz rbit rev16 "
     "rev32 rev64 smax* smin* umax* umin* shl shll* sshl* ushl* sshr ushr srshl urshl srshr urshr "
     "sxtl* uxtl* sadd* uadd* ssub* usub* sabd* uabd* shadd uhadd shsub uhsub srhadd urhadd sqabs "
     "sqneg sqadd uqadd sqsub uqsub sqshl sqshlu uqshl sqrshl uqrshl xtn sqxtn uqxtn sqxtun addhn "
     "subhn raddhn rsubhn shrn rshrn sqshrn uqshrn sqrshrn uqrshrn sqshrun sqrshrun aesmc aesimc "
     "sha1h",
     SHAPE_DEFINE, 100, 2, 0, 0, 0},
    {0},
};

const Mnemonic *arm64_find_mnemonic(const char *name, bool has_vector_operand)
{
    return mnemonic_find(has_vector_operand ? vector_mnemonics : integer_mnemonics, name);
}
