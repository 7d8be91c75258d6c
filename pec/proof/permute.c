#include "pec/proof/permute.h"

#include "base/memory.h"
#include "pec/language/print.h"
#include "pec/proof/assumptions.h"
#include "pec/proof/nests.h"

enum {
    SITE_LIMIT = 16, /* on each side: the formulas grow with its square */
    SCOPE_LIMIT = 12,
};

/* Any one run of a call site. */
typedef struct {
    const CallSite *site;
    Terms rounds; /* how often each loop around it has gone round, outermost first */
    Z3_ast runs;  /* those rounds happen, and reach the call */
    Terms key;    /* its arguments; or with none, its site's ordinal and its rounds */
} Instance;

typedef struct {
    const Encoder *encoder;
    Smt *smt;
    ProofArgument *argument;
    Nests nests;
    SymbolicState start;
    Z3_ast given;
} Permutation;

static Instance any_instance(const Permutation *permutation, const CallSite *site)
{
    const Encoder *encoder = permutation->encoder;
    Smt *smt = permutation->smt;
    SymbolicState state = encoder_copy(encoder, &permutation->start);
    Instance instance = {.site = site};
    for (size_t i = 0; i < site->scope_count; i++) {
        const Scope *scope = &site->scopes[i];
        if (scope->start != NULL) {
            Z3_ast round = Z3_mk_fresh_const(smt->z3, "round", smt->integers);
            Z3_ast first = encode_value(encoder, &state, scope->start->value);
            state.cells[scope->start->target->symbol->number] =
                smt_add(smt, first, smt_multiply(smt, smt_number(smt, scope->step), round));
            state.known = smt_and(smt, state.known, Z3_mk_ge(smt->z3, round, smt_number(smt, 0)));
            ARRAY_PUSH(smt->arena, &instance.rounds, round);
        }
        encode_assumption(encoder, &state, scope->test, scope->holds);
    }
    instance.runs = state.known;
    const Expr *call = site->call->target;
    for (size_t i = 0; i < call->operand_count; i++)
        ARRAY_PUSH(smt->arena, &instance.key, encode_value(encoder, &state, call->operands[i]));
    if (call->operand_count > 0)
        return instance;

    /* Calls without arguments are all alike, so any way of pairing them off will do. */
    ARRAY_PUSH(smt->arena, &instance.key, smt_number(smt, (int64_t)site->ordinal));
    for (size_t i = 0; i < instance.rounds.count; i++)
        ARRAY_PUSH(smt->arena, &instance.key, instance.rounds.items[i]);
    return instance;
}

static const Symbol *parameter_of(const CallSite *site)
{
    return site->call->target->symbol;
}

/* For two instances of one parameter: `other` runs, and has the same key. */
static Z3_ast is_counterpart(Smt *smt, const Instance *instance, const Instance *other)
{
    if (instance->key.count != other->key.count)
        return smt_truth(smt, false);
    Z3_ast same = other->runs;
    for (size_t i = 0; i < instance->key.count; i++)
        same = smt_and(smt, same, smt_equal(smt, instance->key.items[i], other->key.items[i]));
    return same;
}

/* For two instances on one side: by the rounds of the loops they share, and then by the text. */
static Z3_ast runs_earlier(Smt *smt, const Instance *first, const Instance *second)
{
    size_t shared = 0;
    for (size_t i = 0; i < first->site->scope_count && i < second->site->scope_count; i++) {
        const Stmt *start = first->site->scopes[i].start;
        if (start != NULL && start == second->site->scopes[i].start)
            shared++;
    }
    Z3_ast earlier = smt_truth(smt, first->site < second->site);
    while (shared-- > 0) {
        Z3_ast left = first->rounds.items[shared];
        Z3_ast right = second->rounds.items[shared];
        earlier = smt_or(smt, Z3_mk_lt(smt->z3, left, right),
                         smt_and(smt, smt_equal(smt, left, right), earlier));
    }
    return earlier;
}

static Z3_ast guard_covers(const Permutation *permutation, const Condition *condition,
                           const Instance *first, const Instance *second)
{
    Smt *smt = permutation->smt;
    const Instance *instances[] = {first, second};
    SymbolicState state = encoder_copy(permutation->encoder, &permutation->start);
    for (size_t turn = 0; turn < 2; turn++) {
        const Expr *call = condition->calls[turn];
        if (call->symbol != parameter_of(instances[turn]->site))
            return smt_truth(smt, false);
        for (size_t i = 0; i < call->operand_count; i++) {
            size_t index = call->operands[i]->symbol->number;
            Z3_ast argument = instances[turn]->key.items[i];
            /* An index name that comes twice stands for one value. */
            if (state.cells[index] != permutation->start.cells[index])
                state.known =
                    smt_and(smt, state.known, smt_equal(smt, state.cells[index], argument));
            state.cells[index] = argument;
        }
    }
    encode_assumption(permutation->encoder, &state, condition->test, true);
    return state.known;
}

static Z3_ast known_to_commute(const Permutation *permutation, const Instance *first,
                               const Instance *second)
{
    Smt *smt = permutation->smt;
    const Rule *rule = permutation->encoder->rule;
    Z3_ast covered = smt_truth(smt, false);
    for (size_t i = 0; i < rule->conditions.count; i++) {
        const Condition *condition = &rule->conditions.items[i];
        if (condition->kind != CONDITION_COMMUTES)
            continue;
        covered = smt_or(smt, covered, guard_covers(permutation, condition, first, second));
        covered = smt_or(smt, covered, guard_covers(permutation, condition, second, first));
    }
    return covered;
}

static const char *site_text(Arena *arena, const CallSite *site)
{
    return arena_format(arena, "%s on line %zu", expr_text(arena, site->call->target),
                        site->call->line);
}

static bool record(const Permutation *permutation, const char *claim, bool shown)
{
    Arena *arena = permutation->smt->arena;
    if (shown)
        ARRAY_PUSH(arena, &permutation->argument->steps, (ProofStep){.title = claim});
    else
        permutation->argument->failure.title = arena_format(arena, "not shown: %s", claim);
    return shown;
}

static bool show_unique(const Permutation *permutation, Side side, const CallSite *site)
{
    Smt *smt = permutation->smt;
    Instance instance = any_instance(permutation, site);
    Z3_ast repeated = smt_truth(smt, false);
    for (size_t i = 0; i < permutation->nests.sites[side].count; i++) {
        Instance other = any_instance(permutation, &permutation->nests.sites[side].items[i]);
        if (parameter_of(other.site) == parameter_of(site))
            repeated = smt_or(smt, repeated,
                              smt_and(smt, is_counterpart(smt, &instance, &other),
                                      runs_earlier(smt, &other, &instance)));
    }
    const char *claim = arena_format(smt->arena, "%s never repeats a call of '%s'",
                                     site_text(smt->arena, site), side_name(side));
    Z3_ast premise = smt_and(smt, permutation->given, instance.runs);
    return record(permutation, claim, smt_impossible(smt, smt_and(smt, premise, repeated), claim));
}

static bool show_matched(const Permutation *permutation, Side side, const CallSite *site)
{
    Smt *smt = permutation->smt;
    Side opposite = 1 - side;
    Instance instance = any_instance(permutation, site);
    Z3_ast matched = smt_truth(smt, false);
    for (size_t i = 0; i < permutation->nests.sites[opposite].count; i++) {
        Instance other = any_instance(permutation, &permutation->nests.sites[opposite].items[i]);
        if (parameter_of(other.site) == parameter_of(site))
            matched =
                smt_or(smt, matched,
                       smt_exists(smt, &other.rounds, is_counterpart(smt, &instance, &other)));
    }
    const char *claim = arena_format(smt->arena, "each run of %s has a counterpart in '%s'",
                                     site_text(smt->arena, site), side_name(opposite));
    Z3_ast premise = smt_and(smt, permutation->given, instance.runs);
    return record(permutation, claim, smt_implies_quantified(smt, premise, matched, claim));
}

/* Their counterparts in 'after' run in the opposite order. */
static Z3_ast change_order(const Permutation *permutation, const Instance *first,
                           const Instance *second)
{
    Smt *smt = permutation->smt;
    const CallSite *sites = permutation->nests.sites[SIDE_AFTER].items;
    size_t count = permutation->nests.sites[SIDE_AFTER].count;
    Z3_ast changed = smt_truth(smt, false);
    for (size_t i = 0; i < count; i++) {
        if (parameter_of(&sites[i]) != parameter_of(first->site))
            continue;
        Instance late = any_instance(permutation, &sites[i]);
        for (size_t j = 0; j < count; j++) {
            if (parameter_of(&sites[j]) != parameter_of(second->site))
                continue;
            Instance early = any_instance(permutation, &sites[j]);
            Z3_ast both = smt_and(smt, is_counterpart(smt, first, &late),
                                  is_counterpart(smt, second, &early));
            changed = smt_or(smt, changed, smt_and(smt, both, runs_earlier(smt, &early, &late)));
        }
    }
    return changed;
}

static bool show_commuting(const Permutation *permutation, const CallSite *first_site,
                           const CallSite *second_site)
{
    Smt *smt = permutation->smt;
    Instance first = any_instance(permutation, first_site);
    Instance second = any_instance(permutation, second_site);
    Z3_ast premises[] = {permutation->given, first.runs, second.runs,
                         runs_earlier(smt, &first, &second),
                         change_order(permutation, &first, &second)};
    Z3_ast premise = smt_all(smt, &(Terms){.items = premises, .count = COUNT_OF(premises)});
    const char *claim =
        arena_format(smt->arena, "%s commutes with each later %s that overtakes it",
                     site_text(smt->arena, first_site), site_text(smt->arena, second_site));
    Z3_ast commuting = known_to_commute(permutation, &first, &second);
    return record(permutation, claim, smt_implies(smt, premise, commuting, claim));
}

typedef bool SiteClaim(const Permutation *permutation, Side side, const CallSite *site);

static bool show_for_each_site(const Permutation *permutation, SiteClaim *show)
{
    for (Side side = 0; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < permutation->nests.sites[side].count; i++) {
            if (!show(permutation, side, &permutation->nests.sites[side].items[i]))
                return false;
        }
    }
    return true;
}

static bool show_reordering(const Permutation *permutation)
{
    const CallSite *sites = permutation->nests.sites[SIDE_BEFORE].items;
    size_t count = permutation->nests.sites[SIDE_BEFORE].count;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count; j++) {
            if (!show_commuting(permutation, &sites[i], &sites[j]))
                return false;
        }
    }
    return true;
}

static bool is_worth_trying(const Nests *nests)
{
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (nests->sites[side].count > SITE_LIMIT)
            return false;
        for (size_t i = 0; i < nests->sites[side].count; i++) {
            if (nests->sites[side].items[i].scope_count > SCOPE_LIMIT)
                return false;
        }
    }
    return nests->counters.count > 0;
}

bool permute(const Encoder *encoder, ProofArgument *argument)
{
    Smt *smt = encoder->smt;
    Permutation permutation = {.encoder = encoder, .smt = smt, .argument = argument};
    const Nests *nests = &permutation.nests;
    if (!nests_find(smt->arena, encoder->rule, &permutation.nests) || !is_worth_trying(nests))
        return false;
    if (nests->sites[SIDE_BEFORE].count == 0 ||
        parameter_of(&nests->sites[SIDE_BEFORE].items[0])->arity == 0)
        argument->weight = FAILURE_IDLE;
    if (nests->obstacle != NULL) {
        argument->failure.title = arena_format(smt->arena, "it needs %s", nests->obstacle);
        return false;
    }

    permutation.start = encoder_state(encoder, side_name(SIDE_BEFORE));
    Terms facts = nests->at_entry ? entry_facts(encoder, &permutation.start) : (Terms){0};
    permutation.given = smt_all(smt, &facts);
    if (!show_for_each_site(&permutation, show_unique) ||
        !show_for_each_site(&permutation, show_matched))
        return false;
    /* Calls that change order in a loop are beyond Relate, which keeps the sides in step. */
    if (argument->weight != FAILURE_IDLE)
        argument->weight = FAILURE_DECISIVE;
    return show_reordering(&permutation);
}
