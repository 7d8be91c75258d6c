/* plan.h: intervals, references and block order: all about a method that no ordering changes.
 * The vocabulary is RyuJIT's. Each value is one interval, under the value's own number. */
#ifndef LSRA_PLAN_PLAN_H
#define LSRA_PLAN_PLAN_H
#include "lsra/allocator.h"

/* An instruction reads at an even location, and kills and defines at the next. */
typedef uint32_t Location;
typedef uint32_t RefId;

enum {
    NEVER = INT32_MAX,  /* leaves room to add 1 */
    LOCATION_SPAN = 16, /* entries of a table by register that are read at once, and its padding */
    LOOK_AHEAD = 16,    /* references that the scan prefetches for, and blanks after the last */
    NO_REF = 0,         /* a real entry of kind REF_NONE, at location NEVER */
};

typedef enum {
    REF_NONE,
    REF_USE,
    REF_DEFINITION,
    REF_PARAMETER,   /* placeholder: the value arrives */
    REF_DUMMY,       /* placeholder: it is live into a block whose chosen predecessor lacks it */
    REF_EXPOSED_USE, /* keeps it live to the end of a block with a back edge */
} RefKind;

typedef struct {
    RegSet permitted; /* less whatever other operands of the instruction need */
    ValueId value;
    Location location;
    RefId next;          /* of the same interval */
    uint32_t next_fixed; /* where this reference's row starts in Plan.next_fixed */
    Location next_location;
    float spill_cost; /* of evicting the interval after it, until the interval is spilled */
    uint8_t kind;
    Register fixed;      /* the register it claims, or NO_REGISTER */
    uint8_t tied_offset; /* of a tied definition: how many references back its use is; else 0 */
    bool is_pair : 1;
    bool is_optional : 1;
    bool is_last_use : 1; /* the value is dead after it; true of some definitions too */
    bool is_delay_free : 1;
    bool is_in_call : 1;
    bool prefers_slot : 1;     /* optional, and not worth a selection */
    bool is_spilled_after : 1; /* the value may not stay in the register */
    bool may_share_source : 1; /* a copy that places an argument, and need not evict its source */
    bool keeps_incoming : 1;   /* a parameter whose register suits it */
    bool folds_if_spilled : 1;
    bool may_take_source : 1; /* tied, and its use is delay-free only for other definitions */
} Ref;

/* What is seldom needed of a reference, kept apart so that the scan reads less memory. */
typedef struct {
    uint32_t place; /* its operand or, for a placeholder, its boundary slot */
    BlockId block;
    float weight;   /* until the interval is spilled */
    uint8_t rivals; /* how many permitted registers the instruction's earlier references can take */
} RefDetail;

typedef struct {
    RegSet avoided;    /* killed while it is live */
    uint64_t constant; /* nonzero for a constant temporary; equal constants have equal numbers */
    ValueId related;   /* or NO_ID */
    RefId first;
    RefId last;
    Location last_location;
    Location last_end; /* see ref_end */
    float weight;      /* the weighted count of its operands */
    uint8_t class_index;
    bool is_local; /* parameters included */
    bool is_pair;
    bool is_single_definition;
    bool is_write_through; /* live into a handler, so its slot is always up to date */
    bool is_memory_only;   /* write-through but defined more than once: never kept in a register */
    bool prefers_callee_saved;
    bool outlives_kill; /* of a register that it could have */
} Interval;

/* What the scan knows of an interval. */
typedef struct {
    RegSet preferences;
    RegSet footprint; /* of its home */
    RefId recent;
    RefId next;
    Register home;     /* the register it is linked to, whether active or not */
    Register previous; /* the last one it had */
    bool is_pair;
    bool is_constant;
    bool is_spilled;
    bool was_optional_reload; /* of its recent reference */
} IntervalState;

/* An instruction. Its uses are references first_ref onwards, and its definitions follow them. */
typedef struct {
    RegSet kills;
    RefId first_ref;
    uint8_t use_count;
    uint8_t definition_count;
    bool is_copy;
} Node;

typedef struct {
    uint32_t first;
    uint32_t end;
} Range;

typedef struct {
    BlockId target;
    uint32_t edge;         /* the method's */
    uint32_t first_source; /* in Plan.edge_sources */
    bool enters_loop;      /* from outside, at its header */
} PlanEdge;

typedef struct {
    uint32_t slot; /* among the header's entry slots */
    double weight; /* the weighted count of its operands in the loop's hot blocks */
} LoopValue;

/* All of it describes the loop's hot blocks alone. */
typedef struct {
    LoopValue *values; /* those live into the loop, hottest first */
    size_t value_count;
    RegSet kills;
    int shortage[MAX_CLASSES]; /* live values less registers, at the worst point */
    int shortage_across_kills[MAX_CLASSES];
} Loop;

typedef struct {
    const Loop *loop;   /* that it heads, or NULL */
    Range placeholders; /* references */
    Range nodes;        /* also the ids of their instructions */
    Range exposed_uses; /* references */
    Range entry;        /* boundary slots, one for each value live into the block */
    Range exit;         /* boundary slots, one for each value live out of it */
    Range edges;        /* the ordinary ones */
    uint32_t predecessor_count;
    uint32_t loop_end;     /* of a loop's header: the position in the order after its last block */
    uint64_t plain_cost;   /* of its instructions, copies aside */
    bool starts_in_memory; /* a handler, or unreachable */
    bool ends_in_branch;
} PlanBlock;

typedef struct {
    ValueId value;
    uint32_t source; /* of an entry slot: the chosen predecessor's exit slot, or NO_ID */
} BoundarySlot;

typedef struct Outlook Outlook;

struct Plan {
    const Method *method;
    const Outlook *outlook; /* or NULL */
    RegSet allocatable[MAX_CLASSES];
    RegSet killed;          /* anywhere in the method */
    bool has_pairs;         /* some class of the target does */
    bool has_write_through; /* some interval is */
    BlockId *order;
    PlanBlock *blocks; /* by block */
    Node *nodes;       /* by instruction */
    Interval *intervals;
    IntervalState *initial_states;
    Ref *refs;
    RefDetail *ref_details;
    size_t ref_count;
    RefId *operand_refs; /* by operand: the reference whose register it gets */
    BoundarySlot *slots;
    size_t slot_count;
    size_t most_live; /* at any one boundary */
    PlanEdge *edges;
    uint32_t *edge_sources; /* for each entry slot of an edge's target: the source's exit slot */
    Location *next_fixed;   /* rows, by register, of the next fixed reference or kill */
};

static inline const RegisterClass *plan_class(const Plan *plan, ValueId value)
{
    return &plan->method->target->classes[plan->intervals[value].class_index];
}

/* The registers that a value takes up when it is in one of `firsts`. */
static inline RegSet footprint_of(RegSet firsts, bool is_pair)
{
    return firsts | firsts << is_pair;
}

/* The places where a value would touch one of `registers`. */
static inline RegSet places_touching(RegSet registers, bool is_pair)
{
    return registers | registers >> is_pair;
}

/* Empty for NO_REGISTER. */
static inline RegSet plan_footprint(const Plan *plan, ValueId value, Register reg)
{
    return reg == NO_REGISTER ? 0 : footprint_of(regset_of(reg), plan->intervals[value].is_pair);
}

/* Every register, or pair, that the value may be given. */
static inline RegSet plan_places(const Plan *plan, ValueId value)
{
    const Interval *interval = &plan->intervals[value];
    RegSet allocatable = plan->allocatable[interval->class_index];
    if (!interval->is_pair)
        return allocatable;
    return allocatable & allocatable >> 1 & plan_class(plan, value)->pair_starts;
}

static inline bool ref_is_operand(const Ref *ref)
{
    return ref->kind == REF_USE || ref->kind == REF_DEFINITION;
}

static inline bool ref_is_placeholder(const Ref *ref)
{
    return ref->kind == REF_PARAMETER || ref->kind == REF_DUMMY;
}

static inline RegSet ref_footprint(const Ref *ref, Register reg)
{
    return reg == NO_REGISTER ? 0 : footprint_of(regset_of(reg), ref->is_pair);
}

/* Where an eviction would only take the register from this reference, the next one pays for it. */
static inline RefId plan_paying_ref(const Plan *plan, RefId id)
{
    const Ref *ref = &plan->refs[id];
    bool is_stored = plan->intervals[ref->value].is_local && ref_is_operand(ref);
    return ref->is_optional && !is_stored && ref->next != NO_REF ? ref->next : id;
}

/* The last location at which the reference needs its register. */
static inline Location ref_end(const Ref *ref)
{
    return ref->location + ref->is_delay_free;
}

/* The exit slot of the edge's source that matches an entry slot of its target. */
static inline uint32_t plan_exit_slot(const Plan *plan, const PlanEdge *edge, uint32_t entry_slot)
{
    uint32_t offset = entry_slot - plan->blocks[edge->target].entry.first;
    return plan->edge_sources[edge->first_source + offset];
}

/* The block at this position in the order. Blocks and nodes are stored by number, where the
 * processor cannot guess what comes next, so this also asks for those of the blocks to come. */
static inline BlockId plan_block_at(const Plan *plan, size_t position)
{
    size_t last = plan->method->blocks.count - 1;
    const PlanBlock *far = &plan->blocks[plan->order[position + 4 < last ? position + 4 : last]];
    const PlanBlock *near = &plan->blocks[plan->order[position + 2 < last ? position + 2 : last]];
    __builtin_prefetch(&far->loop);
    __builtin_prefetch(&far->ends_in_branch);
    __builtin_prefetch(&plan->nodes[near->nodes.first]);
    __builtin_prefetch(&plan->nodes[near->nodes.end]);
    return plan->order[position];
}

/* The slot of `value` among a block's entry or exit slots, or NO_ID. */
uint32_t plan_find_slot(const Plan *plan, Range slots, ValueId value);

/* As RyuJIT merges them: what both prefer if there is any, else the set that has
 * several registers, the newer first; else both. */
static inline RegSet preferences_merged(const Plan *plan, ValueId value, RegSet existing,
                                        RegSet incoming)
{
    const Interval *interval = &plan->intervals[value];
    incoming &= ~interval->avoided;
    if (incoming == 0)
        return existing;
    if ((existing & incoming) != 0)
        return existing & incoming;
    if (!regset_is_single(incoming))
        return incoming;
    if (!regset_is_single(existing))
        return existing;

    RegSet both = existing | incoming;
    RegSet callee_saved = both & plan->method->target->callee_saved;
    return interval->prefers_callee_saved && callee_saved != 0 ? callee_saved : both;
}
#endif
