#include "pec/proof/proof.h"

#include "base/memory.h"
#include "pec/language/print.h"
#include "pec/proof/assumptions.h"
#include "pec/proof/invariants.h"
#include "pec/proof/permute.h"
#include "pec/proof/relate.h"

enum {
    ALIASING_LIMIT = 25000, /* nine variables with no distinct among them have 21,147 */
};

typedef struct {
    const char *name;
    ProofEffort effort;
    Cutting cutting;
    Terms *(*first_invariants)(const Product *product); /* NULL for Permute */
} ProofMethod;

static const ProofMethod methods[] = {
    {"Permute", PROOF_QUICK, CUT_AT_LOOPS, NULL},
    {"Relate", PROOF_QUICK, CUT_AT_PARAMETERS, invariants_guess},
    {"Relate", PROOF_QUICK, CUT_AT_LOOPS, invariants_guess},
    {"Relate", PROOF_THOROUGH, CUT_AT_PARAMETERS, invariants_infer},
    {"Relate", PROOF_THOROUGH, CUT_AT_LOOPS, invariants_infer},
};

/* Without loops, a single move from entry to exit says all there is to say. */
static bool suits(const ProofMethod *method, const Rule *rule, ProofEffort effort)
{
    if (code_contains(rule->sides[SIDE_BEFORE], STMT_WHILE) ||
        code_contains(rule->sides[SIDE_AFTER], STMT_WHILE))
        return method->effort <= effort;
    return method->first_invariants == invariants_guess && method->cutting == CUT_AT_LOOPS;
}

static bool try_method(const Encoder *encoder, const ProofMethod *method, ProofArgument *argument)
{
    if (method->first_invariants == NULL)
        return permute(encoder, argument);
    Product product;
    if (!product_build(encoder, method->cutting, &product)) {
        argument->failure.title = "there are too many paths to follow";
        return false;
    }
    smt_push(encoder->smt);
    assume_axioms(encoder);
    bool proved = relate(&product, method->first_invariants(&product), argument);
    smt_pop(encoder->smt);
    return proved;
}

/* On failure, `result` is the attempt of the first method that suited the rule. */
static bool prove_case(const Encoder *encoder, ProofRequest request, ProofCase *result)
{
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (!suits(&methods[i], encoder->rule, request.effort))
            continue;
        ProofCase attempt = {
            .aliases = result->aliases,
            .argument = {.wants_steps = request.wants_steps, .method = methods[i].name},
        };
        encoder->smt->log = request.wants_queries ? &attempt.queries : NULL;
        bool proved = try_method(encoder, &methods[i], &attempt.argument);
        encoder->smt->log = NULL;
        if (proved || result->argument.failure.title == NULL ||
            result->argument.weight == FAILURE_IDLE)
            *result = attempt;
        if (proved)
            return true;
        if (attempt.argument.weight == FAILURE_DECISIVE)
            request.effort = PROOF_QUICK;
    }
    return false;
}

/* Statements that do nothing meet every nomod, nouse and commutes, so only entry can fail. */
static bool cannot_start(const Encoder *encoder)
{
    SymbolicState start = encoder_state(encoder, side_name(SIDE_BEFORE));
    Terms facts = entry_facts(encoder, &start);
    return facts.count > 0 && smt_impossible(encoder->smt, smt_all(encoder->smt, &facts), NULL);
}

static const char *find_self_distinction(Arena *arena, const Rule *rule)
{
    for (size_t i = 0; i < rule->conditions.count; i++) {
        const Condition *condition = &rule->conditions.items[i];
        if (condition->kind == CONDITION_DISTINCT && condition->subject == condition->object)
            return arena_format(arena, "%s never holds", condition_text(arena, condition));
    }
    return NULL;
}

static bool has_too_many_aliasings(Arena *arena, const Rule *rule)
{
    Aliasing aliasing = aliasing_first(arena, rule);
    size_t count = 1;
    while (count <= ALIASING_LIMIT && aliasing_next(&aliasing))
        count++;
    return count > ALIASING_LIMIT;
}

Proof proof_search(Smt *smt, const Rule *rule, ProofRequest request)
{
    Proof proof = {
        .status = PROOF_VACUOUS,
        .aliasing = aliasing_first(smt->arena, rule),
        .contradiction = find_self_distinction(smt->arena, rule),
    };
    if (proof.contradiction != NULL)
        return proof;
    if (has_too_many_aliasings(smt->arena, rule)) {
        ProofArgument refusal = {
            .method = "aliasing",
            .failure.title = "the variables may coincide in too many ways; declare some distinct",
        };
        ARRAY_PUSH(smt->arena, &proof.cases, (ProofCase){.argument = refusal});
        proof.status = PROOF_NOT_FOUND;
        return proof;
    }

    do {
        const Rule *merged = aliasing_apply(smt->arena, &proof.aliasing);
        Encoder encoder = {.smt = smt, .symbols = merged->symbols, .rule = merged};
        if (cannot_start(&encoder))
            continue;
        ProofCase result = {.aliases = aliasing_text(smt->arena, &proof.aliasing)};
        proof.status = prove_case(&encoder, request, &result) ? PROOF_FOUND : PROOF_NOT_FOUND;
        ARRAY_PUSH(smt->arena, &proof.cases, result);
    } while (proof.status != PROOF_NOT_FOUND && aliasing_next(&proof.aliasing));

    if (proof.status == PROOF_VACUOUS)
        proof.contradiction = "no start state meets all of the entry conditions";
    return proof;
}
