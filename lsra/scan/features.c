/* features.c: to add a feature, write its function and give it a row in the table. */
#include "lsra/scan/features.h"

#include <assert.h>
#include <ctype.h>

#include "base/memory.h"
#include "lsra/scan/prices.h"

#define CONFLICTS_CAP 1.5F /* the scan seldom finds the cheapest way to live in memory */

enum {
    SPAN = SPAN_GROUPS * LANE_GROUP, /* registers */
    JOIN_DISTANCE = 3,               /* blocks */
    JOIN_MAX_EDGES = 8,              /* a switch is not followed */
    NEAR_LOCATIONS = 8,              /* a reference this far off is half as urgent as one here */
};

/* The reference that wants a register. */
typedef struct {
    const Scan *scan;
    const Situation *situation;
    RefId id;
    const Ref *ref;
    const RefOutlook *ahead;
    const ClassOutlook *prices;
    RegSet candidates;           /* the allocatable ones */
    RegSet busy;                 /* among those */
    float weight;                /* of the block */
    float spills[MAX_REGISTERS]; /* of the busy ones: the price of spilling their occupants */
} Request;

/* Adds each candidate's cost to `costs`, which is by register and zeroed. Returns false if it
 * has added nothing. */
typedef bool Measure(const Request *request, float *costs);

static bool add_to_each(float *costs, RegSet registers, float cost)
{
    for (RegSet rest = registers; rest != 0;)
        costs[regset_pop(&rest)] += cost;
    return registers != 0;
}

/* For a register that would save a move of this weight. */
static bool favour(const Request *request, float *costs, Register reg, float weight)
{
    return reg != NO_REGISTER && add_to_each(costs, regset_of(reg) & request->candidates,
                                             -request->prices->move * weight);
}

/* The active values that taking a place would evict: two, if a pair covers two. */
static RegSet victims_at(const Request *request, Register place)
{
    const RegisterFile *registers = &request->scan->registers;
    RegSet victims = footprint_of(regset_of(place), request->ref->is_pair) & registers->busy;
    bool is_one_pair = !regset_is_single(victims) &&
                       registers->occupants[place] == registers->occupants[place + 1];
    return is_one_pair ? regset_of(place) : victims;
}

static bool opens_saved_register(const Request *request, float *costs)
{
    RegSet unopened = unopened_registers(request->scan);
    RegSet second = request->ref->is_pair ? unopened >> 1 : 0;
    bool has_second = add_to_each(costs, second & request->candidates, request->prices->save);
    return add_to_each(costs, unopened & request->candidates, request->prices->save) || has_second;
}

static bool busy(const Request *request, float *costs)
{
    return add_to_each(costs, request->busy, request->weight);
}

static bool eviction(const Request *request, float *costs)
{
    for (RegSet rest = request->busy; rest != 0;) {
        Register reg = regset_pop(&rest);
        costs[reg] = request->spills[reg];
    }
    return request->busy != 0;
}

static bool eviction_urgency(const Request *request, float *costs)
{
    for (RegSet rest = request->busy; rest != 0;) {
        Register reg = regset_pop(&rest);
        float distance =
            (float)request->situation->occupant_next[reg] - (float)request->ref->location;
        costs[reg] =
            request->spills[reg] * NEAR_LOCATIONS / (NEAR_LOCATIONS + greater(distance, 0));
    }
    return request->busy != 0;
}

/* However many claims there are, the value could do with one store and a reload for each use. */
static bool conflicts(const Request *request, float *restrict costs)
{
    const ClassOutlook *prices = request->prices;
    const float *ahead = request->ahead->conflicts;
    if (ahead == request->scan->outlook->refs[NO_REF].conflicts)
        return false;
    float spill = prices->load + prices->store;
    float most = CONFLICTS_CAP *
                 (prices->store * request->weight + prices->load * request->ahead->later_uses);
    for (uint32_t reg = prices->lanes.first; reg < prices->lanes.end; reg++)
        costs[reg] = lesser(spill * ahead[reg - prices->lanes.first], most);
    return true;
}

static bool hints(const Request *request, float *costs)
{
    Range lanes = request->prices->lanes;
    if (request->ahead->hints == request->scan->outlook->refs[NO_REF].hints)
        return false;
    memcpy(costs + lanes.first, request->ahead->hints, (lanes.end - lanes.first) * sizeof *costs);
    return true;
}

static bool copy_source(const Request *request, float *costs)
{
    const Scan *scan = request->scan;
    const Ref *ref = request->ref;
    Register source = NO_REGISTER;
    if (ref->kind == REF_PARAMETER)
        source = scan->plan->method->values.items[ref->value].incoming;
    else if (ref->tied_offset != 0)
        source = scan->outcomes[request->id - ref->tied_offset].reg;
    else if (ref->kind == REF_DEFINITION && scan->plan->nodes[scan->node].is_copy)
        source = scan->outcomes[request->id - 1].reg;
    return favour(request, costs, source, request->weight);
}

static bool copy_partners(const Request *request, float *costs)
{
    const Partners *partners = &request->scan->outlook->partners[request->ref->value];
    bool has_any = false;
    for (size_t i = 0; i < partners->count; i++) {
        Partner partner = partners->items[i];
        has_any |=
            favour(request, costs, request->scan->states[partner.value].previous, partner.weight);
    }
    return has_any;
}

/* The slot that already says where a join will have the value of this entry slot, or NO_ID. Slots
 * are numbered in the order of the scan. */
static uint32_t deciding_slot(const Scan *scan, const PlanBlock *join, uint32_t slot)
{
    uint32_t first_undecided = scan->plan->blocks[scan->block].exit.first;
    uint32_t deciding = slot < first_undecided ? slot : scan->plan->slots[slot].source;
    return join->predecessor_count > 1 && deciding < first_undecided ? deciding : NO_ID;
}

static bool is_local_operand(const Request *request)
{
    return ref_is_operand(request->ref) &&
           request->scan->plan->intervals[request->ref->value].is_local;
}

static bool join_agreement(const Request *request, float *costs)
{
    const Scan *scan = request->scan;
    const Plan *plan = scan->plan;
    const PlanBlock *block = is_local_operand(request) ? &plan->blocks[scan->block] : NULL;
    float weight = request->weight;
    bool has_any = false;
    for (size_t distance = 0; distance < JOIN_DISTANCE && block != NULL; distance++) {
        Range edges = block->edges;
        float whole = weight;
        block = NULL;
        weight = 0;
        for (uint32_t i = edges.first; i < edges.end && edges.end - edges.first <= JOIN_MAX_EDGES;
             i++) {
            const PlanBlock *target = &plan->blocks[plan->edges[i].target];
            uint32_t slot = plan_find_slot(plan, target->entry, request->ref->value);
            if (slot == NO_ID)
                continue;
            float share = whole * (float)plan->method->edges.items[plan->edges[i].edge].probability;
            uint32_t deciding = deciding_slot(scan, target, slot);
            if (deciding != NO_ID) {
                has_any |= favour(request, costs, scan->boundaries[deciding], share);
            } else if (share > weight) {
                block = target;
                weight = share;
            }
        }
    }
    return has_any;
}

static bool loop_agreement(const Request *request, float *costs)
{
    const Scan *scan = request->scan;
    BlockId header = scan->outlook->headers[scan->block];
    if (header == NO_ID || !is_local_operand(request))
        return false;
    uint32_t slot =
        plan_find_slot(scan->plan, scan->plan->blocks[header].entry, request->ref->value);
    return slot != NO_ID && favour(request, costs, scan->boundaries[slot], request->weight);
}

static bool is_stack_parameter(const Request *request)
{
    return request->ref->kind == REF_PARAMETER &&
           arrives_in_slot(request->scan, request->ref->value);
}

static bool preload(const Request *request, float *costs)
{
    return is_stack_parameter(request) &&
           add_to_each(costs, request->candidates, request->prices->load);
}

static bool memory_operand(const Request *request, float *costs)
{
    return request->situation->is_optional && !is_stack_parameter(request) &&
           add_to_each(costs, request->candidates, request->prices->load * request->weight);
}

static bool memory_parameter(const Request *request, float *costs)
{
    return is_stack_parameter(request) &&
           add_to_each(costs, request->candidates,
                       request->prices->load * request->ahead->later_uses);
}

/* They are numbered from HEURISTIC_COUNT. The prices of memory come last. */
static const struct {
    const char *name;
    Measure *measure;
    FeatureKind kind;
    const char *summary;
} features[] = {
    {"opens_saved_register", opens_saved_register, FEATURE_OPENING,
     "Charges for saving and restoring a callee-saved register that is unused so far."},
    {"preload", preload, FEATURE_OPENING,
     "Charges for loading a parameter that arrives on the stack, in the prolog."},
    {"eviction", eviction, FEATURE_EVICTION,
     "Charges for the store and the reload of a live occupant, by the weights of their blocks."},
    {"eviction_urgency", eviction_urgency, FEATURE_EVICTION,
     "Charges for spilling a live occupant, and less the later it is next needed."},
    {"busy", busy, FEATURE_EVICTION, "Charges the block's weight for any eviction."},
    {"conflicts", conflicts, FEATURE_PREFERENCE,
     "Charges for the spills that calls and fixed operands ahead would force on the register."},
    {"hints", hints, FEATURE_PREFERENCE,
     "Charges for the moves that fixed operands and copies ahead would need from the register."},
    {"copy_source", copy_source, FEATURE_PREFERENCE,
     "Favours the register that the value is copied from, or arrives in."},
    {"copy_partners", copy_partners, FEATURE_PREFERENCE,
     "Favours the last registers of the values that this one is copied to or from anywhere."},
    {"join_agreement", join_agreement, FEATURE_PREFERENCE,
     "Favours the register that a join within three blocks already has the value in."},
    {"loop_agreement", loop_agreement, FEATURE_PREFERENCE,
     "Favours the register that the loop's header has the value in."},
    {"memory_operand", memory_operand, FEATURE_MEMORY,
     "Leaves an optional operand in memory if a register would cost more than a load."},
    {"memory_parameter", memory_parameter, FEATURE_MEMORY,
     "Leaves a parameter on the stack if a register would cost more than a load at each use."},
};

static_assert(HEURISTIC_COUNT + COUNT_OF(features) <= MAX_FEATURES,
              "a candidate has room for each");

size_t feature_count(void)
{
    return HEURISTIC_COUNT + COUNT_OF(features);
}

FeatureName feature_name(size_t feature)
{
    const char *name = feature < HEURISTIC_COUNT ? heuristics[feature].name
                                                 : features[feature - HEURISTIC_COUNT].name;
    FeatureName lowered = {{0}};
    for (size_t i = 0; name[i] != '\0' && i + 1 < sizeof lowered.text; i++)
        lowered.text[i] = (char)tolower((unsigned char)name[i]);
    return lowered;
}

FeatureKind feature_kind(size_t feature)
{
    return feature < HEURISTIC_COUNT ? FEATURE_PREFERENCE
                                     : features[feature - HEURISTIC_COUNT].kind;
}

const char *feature_summary(Arena *arena, size_t feature)
{
    if (feature >= HEURISTIC_COUNT)
        return features[feature - HEURISTIC_COUNT].summary;
    return arena_format(arena, "Weighs what heuristic %c keeps: %s.", (int)('A' + feature),
                        heuristics[feature].summary);
}

uint64_t features_weighed(const Number *weights)
{
    uint64_t weighed = 0;
    for (size_t feature = 0; feature < feature_count(); feature++)
        weighed |= (uint64_t)(weights[feature] != 0) << feature;
    return weighed;
}

uint64_t features_used(const Candidate *candidate)
{
    assert(candidate->ordering.length <= MAX_LETTERS && "each letter after Q has weights");
    uint64_t used = 0;
    for (uint8_t letter = HEURISTIC_COUNT; letter < candidate->ordering.length; letter++)
        used |= features_weighed(&candidate->numbers[weight_index(letter, 0)]);
    return used;
}

bool prices_eviction(const Number *weights)
{
#pragma GCC unroll 32
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        if (features[i].kind == FEATURE_EVICTION && weights[HEURISTIC_COUNT + i] != 0)
            return true;
    }
    return false;
}

/* The registers that the heuristic keeps, if it runs alone, save a move. */
static bool test_heuristic(const Request *request, size_t letter, float *costs)
{
    Selection selection = selection_start(request->situation);
    selection.covers_full_matched = true;
    RegSet kept = heuristics[letter].keep(&selection) & request->candidates;
    return kept != request->candidates &&
           add_to_each(costs, kept, -request->prices->move * request->weight);
}

static void describe_request(const Scan *scan, RefId id, const Situation *situation,
                             Request *request)
{
    request->scan = scan;
    request->situation = situation;
    request->id = id;
    request->ref = &scan->plan->refs[id];
    request->ahead = &scan->outlook->refs[id];
    request->prices = prices_for(scan, request->ref->value);
    request->candidates = situation->candidates & plan_places(scan->plan, request->ref->value);
    request->busy = request->candidates & ~situation->free;
    request->weight = weight_here(scan);
    for (RegSet rest = request->busy; rest != 0;) {
        Register place = regset_pop(&rest);
        request->spills[place] = 0;
        for (RegSet victims = victims_at(request, place); victims != 0;)
            request->spills[place] += price_of_spill(
                scan, scan->registers.occupants[regset_pop(&victims)], request->weight);
    }
}

void appraise(const Scan *scan, RefId id, const Situation *situation, Appraisal *appraisal)
{
    Request request;
    describe_request(scan, id, situation, &request);
    Range lanes = request.prices->lanes;
    Range groups = {lanes.first / SPAN * SPAN_GROUPS, (lanes.end + SPAN - 1) / SPAN * SPAN_GROUPS};
    appraisal->groups = groups;
    appraisal->places = request.candidates;
    appraisal->ranking_count = 0;

    FeatureTerm *term = appraisal->terms;
    for (uint64_t rest = scan->features; rest != 0; rest &= rest - 1) {
        for (uint32_t group = groups.first; group < groups.end; group += SPAN_GROUPS)
            memset(&term->costs.groups[group], 0, SPAN_GROUPS * sizeof(LaneGroup));
        size_t feature = (size_t)__builtin_ctzll(rest);
        term->feature = feature;
        term->kind = feature_kind(feature);
        bool counts = feature < HEURISTIC_COUNT
                          ? test_heuristic(&request, feature, term->costs.of)
                          : features[feature - HEURISTIC_COUNT].measure(&request, term->costs.of);
        appraisal->ranking_count += counts && term->kind != FEATURE_MEMORY;
        term += counts;
    }
    appraisal->count = (size_t)(term - appraisal->terms);
    assert((appraisal->count == appraisal->ranking_count || term[-1].kind == FEATURE_MEMORY) &&
           "the prices of memory come last in the table");
}
