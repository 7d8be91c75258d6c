/* jit.c: compiles an expression in a, b and c to x64 code, with lsratune as its register allocator,
 * and runs it.
 *
 *     cc jit.c -o jit $(pkg-config --cflags --libs lsratune)
 *     ./jit '(a + b) * (a - b) / c' 9 4 5
 */
#include <ctype.h>
#include <inttypes.h>
#include <lsratune.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    MAX_LENGTH = 1000, /* of the expression, and so of its list of values */
    CODE_BYTES = 64 * MAX_LENGTH,
};

typedef struct {
    LsratuneTarget *target;
    LsratuneBuilder *builder;
    const char *next; /* in the expression */
    LsratuneId value_count;
    uint32_t literals[MAX_LENGTH + 3]; /* by value */
    unsigned char *end;                /* of the code so far */
} Jit;

static void die(const char *cause, const char *detail)
{
    fprintf(stderr, "jit: %s: %s\n", cause, detail);
    exit(1);
}

/* ---- From text to a method. Values 0, 1 and 2 are a, b and c. ---- */

static LsratuneId define(Jit *jit, const char *registers)
{
    LsratuneId value = lsratune_add_local(jit->builder, "int", 8);
    lsratune_add_definition(jit->builder, value, registers, 0);
    jit->value_count++;
    return value;
}

static LsratuneId literal(Jit *jit, uint32_t number)
{
    lsratune_add_instruction(jit->builder, "mov", 0.25);
    LsratuneId value = define(jit, NULL);
    lsratune_set_constant(jit->builder, number + 1);
    jit->literals[value] = number;
    return value;
}

/* The result overwrites the left operand, and the right one may be in memory. */
static LsratuneId arithmetic(Jit *jit, const char *opcode, LsratuneId left, LsratuneId right)
{
    lsratune_add_instruction(jit->builder, opcode, 1);
    lsratune_set_folded_cost(jit->builder, 2);
    lsratune_add_use(jit->builder, left, NULL, 0);
    lsratune_add_use(jit->builder, right, NULL, LSRATUNE_OPTIONAL);
    LsratuneId result = define(jit, NULL);
    lsratune_set_tie(jit->builder, 0);
    return result;
}

static LsratuneId divide(Jit *jit, LsratuneId left, LsratuneId right)
{
    lsratune_add_instruction(jit->builder, "idiv", 40);
    lsratune_set_kills(jit->builder, "rax+rdx");
    lsratune_add_use(jit->builder, left, "rax", 0);
    lsratune_add_use(jit->builder, right, "int-rax-rdx", LSRATUNE_OPTIONAL);
    return define(jit, "rax");
}

static bool accept(Jit *jit, char wanted)
{
    jit->next += strspn(jit->next, " ");
    bool is_there = *jit->next == wanted;
    jit->next += is_there && wanted != '\0';
    return is_there;
}

static LsratuneId sum(Jit *jit);

static LsratuneId factor(Jit *jit)
{
    for (LsratuneId parameter = 0; parameter < 3; parameter++) {
        if (accept(jit, "abc"[parameter]))
            return parameter;
    }
    if (accept(jit, '(')) {
        LsratuneId inner = sum(jit);
        if (!accept(jit, ')'))
            die("expected ')' before", jit->next);
        return inner;
    }
    char *end = NULL;
    unsigned long number = strtoul(jit->next, &end, 10);
    if (!isdigit((unsigned char)*jit->next) || number > INT32_MAX)
        die("expected a, b, c, '(' or a number of 31 bits at", jit->next);
    jit->next = end;
    return literal(jit, (uint32_t)number);
}

static LsratuneId product(Jit *jit)
{
    LsratuneId left = factor(jit);
    for (;;) {
        if (accept(jit, '*'))
            left = arithmetic(jit, "imul", left, factor(jit));
        else if (accept(jit, '/'))
            left = divide(jit, left, factor(jit));
        else
            return left;
    }
}

static LsratuneId sum(Jit *jit)
{
    LsratuneId left = product(jit);
    for (;;) {
        if (accept(jit, '+'))
            left = arithmetic(jit, "add", left, product(jit));
        else if (accept(jit, '-'))
            left = arithmetic(jit, "sub", left, product(jit));
        else
            return left;
    }
}

static LsratuneMethod *translate(Jit *jit, LsratuneError *error)
{
    jit->builder = lsratune_builder_new(jit->target, "expression");
    lsratune_add_parameter(jit->builder, "int", 8, "rdi");
    lsratune_add_parameter(jit->builder, "int", 8, "rsi");
    lsratune_add_parameter(jit->builder, "int", 8, "rdx");
    jit->value_count = 3;
    lsratune_add_block(jit->builder, 1);
    LsratuneId result = sum(jit);
    if (!accept(jit, '\0'))
        die("expected an operator at", jit->next);
    lsratune_add_branch(jit->builder, "ret", 1);
    lsratune_add_use(jit->builder, result, "rax", 0);
    return lsratune_builder_finish(jit->builder, error);
}

/* ---- From an allocation to machine code. Value N's slot is at rbp - 8 * (N + 1). ---- */

static unsigned encoding(const Jit *jit, LsratuneRegister reg)
{
    static const char *const names[] = {"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi",
                                        "r8",  "r9",  "r10", "r11", "r12", "r13", "r14", "r15"};
    unsigned number = 0;
    while (number < 15 && strcmp(names[number], lsratune_register_name(jit->target, reg)) != 0)
        number++;
    return number;
}

static void put(Jit *jit, const void *bytes, size_t count)
{
    memcpy(jit->end, bytes, count);
    jit->end += count;
}

/* A 64-bit instruction on a register (or the opcode's extension) and a register or a slot. */
static void put_modrm(Jit *jit, const char *opcode, unsigned reg, LsratuneRegister location,
                      LsratuneId value)
{
    bool is_slot = location == LSRATUNE_SLOT;
    unsigned base = is_slot ? 5 : encoding(jit, location);
    *jit->end++ = (unsigned char)(0x48 | reg >> 3 << 2 | base >> 3);
    put(jit, opcode, strlen(opcode));
    *jit->end++ = (unsigned char)((is_slot ? 0x80 : 0xC0) | (reg & 7) << 3 | (base & 7));
    int32_t offset = -8 * ((int32_t)value + 1);
    put(jit, &offset, is_slot ? sizeof offset : 0);
}

static void put_instruction(Jit *jit, const char *opcode, const LsratuneOperand *operands)
{
    if (strcmp(opcode, "mov") == 0) {
        put_modrm(jit, "\xC7", 0, operands[0].location, 0);
        put(jit, &jit->literals[operands[0].value], 4);
    } else if (strcmp(opcode, "idiv") == 0) {
        put(jit, "\x48\x99", 2); /* cqo */
        put_modrm(jit, "\xF7", 7, operands[1].location, operands[1].value);
    } else if (strcmp(opcode, "ret") != 0) {
        const char *additive = strcmp(opcode, "add") == 0 ? "\x03" : "\x2B";
        const char *bytes = strcmp(opcode, "imul") == 0 ? "\x0F\xAF" : additive;
        put_modrm(jit, bytes, encoding(jit, operands[0].location), operands[1].location,
                  operands[1].value);
    }
}

static void put_code(Jit *jit, LsratuneCode code)
{
    for (size_t i = 0; i < code.count; i++) {
        const LsratuneStep *step = &code.steps[i];
        switch (step->kind) {
        case LSRATUNE_STEP_INSTRUCTION:
            put_instruction(jit, step->opcode, step->operands);
            break;
        case LSRATUNE_STEP_OMITTED:
            break;
        case LSRATUNE_STEP_MOVE:
        case LSRATUNE_STEP_LOAD:
            put_modrm(jit, "\x8B", encoding(jit, step->to), step->from, step->value);
            break;
        case LSRATUNE_STEP_STORE:
            put_modrm(jit, "\x89", encoding(jit, step->from), LSRATUNE_SLOT, step->value);
            break;
        case LSRATUNE_STEP_EXCHANGE:
            put_modrm(jit, "\x87", encoding(jit, step->to), step->from, 0);
            break;
        }
    }
}

static void put_function(Jit *jit, const LsratuneAllocation *allocation)
{
    uint64_t saved = lsratune_saved_registers(allocation);
    for (LsratuneRegister reg = 0; reg < 64; reg++) {
        if (saved >> reg & 1)
            put_modrm(jit, "\xFF", 6, reg, 0); /* push */
    }
    uint32_t frame_bytes = 8 * jit->value_count;
    put(jit, "\x55\x48\x89\xE5\x48\x81\xEC", 7); /* push rbp; mov rbp, rsp; sub rsp, */
    put(jit, &frame_bytes, 4);
    put_code(jit, lsratune_prolog_code(allocation));
    put_code(jit, lsratune_block_code(allocation, 0));
    *jit->end++ = 0xC9; /* leave */
    for (LsratuneRegister reg = 64; reg-- > 0;) {
        if (saved >> reg & 1)
            put_modrm(jit, "\x8F", 0, reg, 0); /* pop */
    }
    *jit->end++ = 0xC3; /* ret */
}

static void run(Jit *jit, const LsratuneAllocation *allocation, const int64_t *arguments)
{
    static _Alignas(4096) unsigned char code[CODE_BYTES + 4096 - CODE_BYTES % 4096];
    jit->end = code;
    put_function(jit, allocation);
    printf("%td bytes of code, PerfScore %g\n", jit->end - code, lsratune_score(allocation));
#ifdef __x86_64__
    if (mprotect(code, sizeof code, PROT_READ | PROT_EXEC) != 0)
        die("cannot run the code", "mprotect failed");
    union {
        unsigned char *bytes;
        int64_t (*call)(int64_t, int64_t, int64_t);
    } function = {code};
    printf("result: %" PRId64 "\n", function.call(arguments[0], arguments[1], arguments[2]));
#else
    puts("This machine cannot run it.");
#endif
}

int main(int argc, char **argv)
{
    Jit jit = {.next = argc > 1 ? argv[1] : "(a + b) * (a - b) / c + 29"};
    int64_t arguments[] = {9, 4, 5};
    for (int i = 2; i < argc && i < 5; i++)
        arguments[i - 2] = strtoll(argv[i], NULL, 10);
    if (strlen(jit.next) > MAX_LENGTH)
        die("the expression is too long", "keep it within 1000 characters");

    LsratuneError error;
    jit.target = lsratune_target_load("linux-x64", &error);
    LsratuneMethod *method = jit.target != NULL ? translate(&jit, &error) : NULL;
    LsratunePolicy *policy = lsratune_policy_builtin();
    LsratuneAllocation *allocation =
        method != NULL ? lsratune_allocate(method, policy, &error) : NULL;
    if (allocation == NULL || !lsratune_check(allocation, &error))
        die(error.message, error.help);

    char *listing = lsratune_listing(allocation);
    fputs(listing, stdout);
    run(&jit, allocation, arguments);

    free(listing);
    lsratune_allocation_free(allocation);
    lsratune_policy_free(policy);
    lsratune_method_free(method);
    lsratune_target_free(jit.target);
    return 0;
}
