/* mnemonics.c: what each instruction reads and writes, and what it costs. */
#include <string.h>

#include "base/text.h"
#include "interop/dotnet/x64/x64.h"

enum {
    RAX = 1 << X64_RAX,
    RCX = 1 << X64_RCX,
    RDX = 1 << X64_RDX,
    RSI = 1 << X64_RSI,
    RDI = 1 << X64_RDI,
    XMM0 = 1 << X64_XMM0,

    FOLDS = TRAIT_FOLDS,
    COMMUTES = TRAIT_FOLDS | TRAIT_COMMUTES,
    COMPARES = TRAIT_FOLDS | TRAIT_FOLDS_FIRST,
    SCALAR = TRAIT_FOLDS | TRAIT_IDLE_SOURCE,
    SELF = X64_SELF_CONSTANT,
    BINARY = X64_TWO_SOURCES,
    SLOW = X64_SLOW_LOAD,

    NEAR_LATENCY = 2,
    FAR_LATENCY = 3,
    DIVIDE_LATENCY = 26, /* of 32 bits or fewer */
    LONG_DIV_LATENCY = 62,
    LONG_IDIV_LATENCY = 69,
};

/* Names, shape, throughput, latency, traits, implied reads and writes. The first match counts. */
static const Mnemonic integer_mnemonics[] = {
    {"mov", SHAPE_MOVE, 25, 0, 0, 0, 0},
    {"movzx", SHAPE_DEFINE, 25, 0, FOLDS, 0, 0},
    {"movsx*", SHAPE_DEFINE, 25, 0, FOLDS | SLOW, 0, 0},
    {"cdqe cwde", SHAPE_READ, 25, 0, TRAIT_SHORT_FORM, RAX, RAX},
    {"movbe", SHAPE_DEFINE, 50, 1, 0, 0, 0},
    {"movnti", SHAPE_DEFINE, 100, 1, 0, 0, 0},
    {"lea", SHAPE_ADDRESS, 50, 1, 0, 0, 0},
    {"set*", SHAPE_DEFINE, 100, 1, 0, 0, 0},
    {"cmov*", SHAPE_UPDATE, 25, 1, COMMUTES, 0, 0},
    {"xchg", SHAPE_SWAP, 100, 1, 0, 0, 0},

    {"add and or", SHAPE_UPDATE, 25, 1, COMMUTES, 0, 0},
    {"adc", SHAPE_UPDATE, 50, 1, COMMUTES, 0, 0},
    {"xor", SHAPE_UPDATE, 25, 1, COMMUTES | SELF, 0, 0},
    {"sub", SHAPE_UPDATE, 25, 1, FOLDS, 0, 0},
    {"sbb", SHAPE_UPDATE, 50, 1, FOLDS, 0, 0},
    {"inc dec neg not", SHAPE_UPDATE, 25, 1, 0, 0, 0},
    {"bswap", SHAPE_UPDATE, 50, 1, 0, 0, 0},
    {"cmp test", SHAPE_READ, 25, 1, COMPARES, 0, 0},
    {"bt", SHAPE_READ, 50, 1, 0, 0, 0},
    {"bt*", SHAPE_UPDATE, 50, 1, 0, 0, 0},

    {"shlx shrx sarx", SHAPE_DEFINE, 50, 1, TRAIT_FOLDS_FIRST, 0, 0},
    {"rorx", SHAPE_DEFINE, 50, 1, FOLDS, 0, 0},
    {"shl shr sar rol ror", SHAPE_UPDATE, 50, 1, X64_COUNT_IN_RCX, 0, 0},
    {"shld shrd", SHAPE_UPDATE, 100, 3, X64_COUNT_IN_RCX, 0, 0},
    {"rcl rcr", SHAPE_UPDATE, 100, 2, X64_COUNT_IN_RCX, 0, 0},

    {"imul", SHAPE_UPDATE, 100, 3, COMMUTES, 0, 0},
    {"mul", SHAPE_READ, 100, 4, FOLDS, RAX, RAX | RDX},
    {"mulx", SHAPE_DEFINE, 100, 4, FOLDS | TRAIT_TWO_RESULTS, RDX, 0},
    {"div", SHAPE_READ, 600, DIVIDE_LATENCY, FOLDS, RAX | RDX, RAX | RDX},
    {"idiv", SHAPE_READ, 600, DIVIDE_LATENCY, FOLDS, RAX | RDX, RAX | RDX},
    {"cdq cqo", SHAPE_READ, 50, 1, 0, RAX, RDX},

    {"andn bls*", SHAPE_DEFINE, 50, 1, FOLDS, 0, 0},
    {"bextr", SHAPE_DEFINE, 50, 2, TRAIT_FOLDS_FIRST, 0, 0},
    {"bzhi", SHAPE_DEFINE, 50, 1, TRAIT_FOLDS_FIRST, 0, 0},
    {"bsf bsr lzcnt tzcnt popcnt pdep pext", SHAPE_DEFINE, 100, 3, FOLDS, 0, 0},
    {"crc32", SHAPE_UPDATE, 100, 3, FOLDS, 0, 0},

    {"lock", SHAPE_READ, 1300, 0, 0, 0, 0},
    {"cmpxchg", SHAPE_READ, 500, 0, 0, RAX, RAX},
    {"xadd", SHAPE_SWAP, 100, 1, 0, 0, 0},
    {"movs*", SHAPE_READ, 400, 0, 0, RSI | RDI, RSI | RDI},
    {"stos*", SHAPE_READ, 100, 0, 0, RAX | RDI, RDI},
    {"prefetch*", SHAPE_READ, 50, 0, 0, 0, 0},
    {"lfence", SHAPE_READ, 400, 0, 0, 0, 0},
    {"sfence", SHAPE_READ, 600, 0, 0, 0, 0},
    {"mfence", SHAPE_READ, 3300, 0, 0, 0, 0},
    {"serialize", SHAPE_READ, 5000, 0, 0, 0, 0},
    {"pause", SHAPE_READ, 14000, 0, 0, 0, 0},
    {"vzeroupper", SHAPE_READ, 100, 0, 0, 0, 0},

    {"kmovq", SHAPE_MOVE, 100, 1, 0, 0, 0},
    {"kortest* ktest*", SHAPE_READ, 100, 3, 0, 0, 0},
    {"kx*", SHAPE_DEFINE, 100, 1, SELF, 0, 0},
    {"k*", SHAPE_DEFINE, 100, 1, 0, 0, 0},

    {"push", SHAPE_STACK, 100, 0, 0, 0, 0},
    {"pop", SHAPE_STACK, 50, 0, 0, 0, 0},
    {"fld", SHAPE_READ, 50, 0, 0, 0, 0},
    {"fstp", SHAPE_DEFINE, 100, 0, 0, 0, 0},
    {"data16 nop", SHAPE_READ, 25, 0, 0, 0, 0},
    {"align", SHAPE_PADDING, 0, 0, 0, 0, 0},
    {"int3", SHAPE_TRAP, 25, 0, 0, 0, 0},
    {"jmp", SHAPE_JUMP, 200, 0, 0, 0, 0},
    {"j*", SHAPE_CONDITIONAL, 100, 0, 0, 0, 0},
    {"call", SHAPE_CALL, 100, 0, 0, 0, 0},
    {"tail.jmp rex.jmp", SHAPE_TAIL_CALL, 200, 0, 0, 0, 0},
    {"ret", SHAPE_RETURN, 100, 0, 0, 0, 0},
    {0},
};

/* After "rep ". */
static const Mnemonic repeated_mnemonics[] = {
    {"movs*", SHAPE_READ, 2500, 0, 0, RCX | RSI | RDI, RCX | RSI | RDI},
    {"stos*", SHAPE_READ, 2500, 0, 0, RAX | RCX | RDI, RCX | RDI},
    {0},
};

/* Vector instructions are too many to list, and regular enough for the last row to serve most. */
static const Mnemonic vector_mnemonics[] = {
    {"movap* movup*", SHAPE_MOVE, 25, 0, SLOW, 0, 0},
    {"movsd movss movsh", SHAPE_MOVE, 25, 0, SLOW | X64_MERGES, 0, 0},
    {"movdq*", SHAPE_DEFINE, 25, 0, SLOW, 0, 0},
    {"movd movq", SHAPE_DEFINE, 100, 3, 0, 0, 0},
    {"movh* movl*", SHAPE_DEFINE, 100, 1, BINARY, 0, 0},
    {"mov*", SHAPE_DEFINE, 100, 1, 0, 0, 0},
    {"lddqu", SHAPE_DEFINE, 50, 0, SLOW, 0, 0},
    {"maskmovdqu", SHAPE_READ, 100, 6, 0, RDI, 0},

    {"comis* ucomis*", SHAPE_READ, 100, 3, FOLDS, 0, 0},
    {"ptest", SHAPE_READ, 100, 4, FOLDS, 0, 0},
    {"testp*", SHAPE_READ, 100, 3, FOLDS, 0, 0},

    {"xorp* pxor*", SHAPE_DEFINE, 33, 1, BINARY | COMMUTES | SELF, 0, 0},
    {"pcmpeq*", SHAPE_DEFINE, 50, 1, BINARY | COMMUTES | SELF, 0, 0},
    {"pternlog*", SHAPE_UPDATE, 50, 1, FOLDS | SELF, 0, 0},
    {"and*", SHAPE_DEFINE, 33, 1, BINARY | FOLDS, 0, 0},
    {"or*", SHAPE_DEFINE, 33, 1, BINARY | COMMUTES, 0, 0},
    {"pand*", SHAPE_DEFINE, 33, 1, BINARY | FOLDS, 0, 0},
    {"por* padd*", SHAPE_DEFINE, 33, 1, BINARY | COMMUTES, 0, 0},
    {"psub*", SHAPE_DEFINE, 33, 1, BINARY | FOLDS, 0, 0},
    {"pmul*", SHAPE_DEFINE, 50, 5, BINARY | FOLDS, 0, 0},

    {"add* mul*", SHAPE_DEFINE, 50, 4, BINARY | COMMUTES, 0, 0},
    {"sub* min* max* cmp*", SHAPE_DEFINE, 50, 4, BINARY | FOLDS, 0, 0},
    {"div*", SHAPE_DEFINE, 400, 13, BINARY | FOLDS, 0, 0},
    {"sqrt*", SHAPE_DEFINE, 400, 13, SCALAR, 0, 0},
    {"round* rndscale*", SHAPE_DEFINE, 100, 8, SCALAR, 0, 0},
    {"rcp* rsqrt*", SHAPE_DEFINE, 100, 4, SCALAR, 0, 0},
    {"cvtsi2* cvtusi2*", SHAPE_DEFINE, 100, 7, SCALAR | TRAIT_INTEGER_SOURCE, 0, 0},
    {"cvt*", SHAPE_DEFINE, 100, 5, SCALAR, 0, 0},

    {"fmulc* fcmulc*", SHAPE_DEFINE, 50, 4, BINARY | FOLDS, 0, 0},
    {"fm* fcmadd* fnm* fixupimm*", SHAPE_UPDATE, 50, 4, FOLDS, 0, 0},
    {"permi2* permt2*", SHAPE_UPDATE, 100, 3, FOLDS, 0, 0},
    {"pdp* dpbf* pmadd52* pshldv* pshrdv*", SHAPE_UPDATE, 50, 5, FOLDS, 0, 0},
    {"perm2*", SHAPE_DEFINE, 100, 3, BINARY | FOLDS, 0, 0},
    {"perm*", SHAPE_DEFINE, 100, 3, BINARY | X64_SHIFTS | FOLDS, 0, 0},
    {"gather* pgather*", SHAPE_UPDATE, 400, 18, X64_CLEARS_MASK, 0, 0},
    {"pshufb", SHAPE_DEFINE, 100, 1, BINARY | FOLDS, 0, 0},
    {"pshuf*", SHAPE_DEFINE, 100, 1, FOLDS, 0, 0},
    {"pabs*", SHAPE_DEFINE, 50, 1, FOLDS, 0, 0},
    {"pmov* pextr* extract*", SHAPE_DEFINE, 100, 3, 0, 0, 0},
    {"psll* psrl* psra* prol* pror*", SHAPE_DEFINE, 100, 1, BINARY | X64_SHIFTS, 0, 0},
    {"broadcast* pbroadcast* compress* pcompress* expand* pexpand* fpclass* plzcnt* popcnt* "
     "pconflict* phminposuw aesimc aeskeygenassist getexpp* getmantp* reducep*",
     SHAPE_DEFINE, 100, 1, 0, 0, 0},
    {"*", SHAPE_DEFINE, 100, 1, BINARY, 0, 0},
    {0},
};

/* Without VEX, these take a third source in xmm0. */
static const Mnemonic legacy_mnemonics[] = {
    {"pblendvb blendvps blendvpd sha256rnds2", SHAPE_UPDATE, 100, 1, 0, XMM0, 0},
    {0},
};

const Mnemonic *x64_find_mnemonic(const char *name, bool has_vector_operand)
{
    if (text_starts_with(name, "rep "))
        return mnemonic_find(repeated_mnemonics, name + strlen("rep "));
    if (!has_vector_operand)
        return mnemonic_find(integer_mnemonics, name);
    /* It writes a pair of masks, which no value can be. */
    if (text_starts_with(name, "vp2intersect"))
        return NULL;
    const Mnemonic *legacy = mnemonic_find(legacy_mnemonics, name);
    return legacy != NULL ? legacy : mnemonic_find(vector_mnemonics, name + (name[0] == 'v'));
}

static unsigned latency_at(const Mnemonic *mnemonic, unsigned width)
{
    if (mnemonic->latency == DIVIDE_LATENCY && width == 8)
        return text_equals(mnemonic->names, "idiv") ? LONG_IDIV_LATENCY : LONG_DIV_LATENCY;
    return mnemonic->latency;
}

static Cost larger(Cost left, Cost right)
{
    return left > right ? left : right;
}

Cost x64_price(const Line *line, MemoryUse use, bool is_near)
{
    const Mnemonic *mnemonic = line->mnemonic;
    if (mnemonic->shape == SHAPE_CALL && use != MEMORY_NONE)
        return 3 * COST_UNIT;
    if (use == MEMORY_WRITE)
        return larger(mnemonic->throughput, COST_UNIT);
    if (use == MEMORY_UPDATE)
        return larger(mnemonic->throughput, is_near ? COST_UNIT / 2 : 3 * COST_UNIT);

    unsigned latency = latency_at(mnemonic, line->terms[0].width);
    if (use == MEMORY_READ)
        latency += is_near ? NEAR_LATENCY : FAR_LATENCY;
    if (use == MEMORY_READ && (mnemonic->traits & X64_SLOW_LOAD) != 0)
        latency += 2;
    return mnemonic_cost(mnemonic, latency);
}
