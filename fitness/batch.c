/* batch.c: candidates that make the same picks in a method have the same score, and most do.
 *
 * So they go through the method in parties. The first of a party drives the scan, and at each
 * selection those that would pick otherwise leave, to form parties of their own. The scan thus runs
 * once for each distinct allocation, and each candidate meets each selection once. */
#include "fitness/batch.h"

#include "fitness/perfscore.h"
#include "lsra/code/emitter.h"
#include "lsra/options.h"
#include "lsra/scan/automaton.h"
#include "lsra/scan/features.h"

typedef struct {
    const Candidate *candidate;
    uint8_t key; /* what sets it apart from the party that it leaves */
    size_t index;
} Member;

typedef struct {
    Member *first;
    Member *end;
    size_t agreed; /* how many selections its members are known to make alike */
} Party;

typedef struct {
    Party current;
    size_t selections; /* made so far in this run */
    Party *waiting;
    size_t waiting_count;
    Automaton *automaton;
} Walk;

static void swap_members(Member *left, Member *right)
{
    Member held = *left;
    *left = *right;
    *right = held;
}

/* Makes a party of the members with each key. */
static void form_parties(Walk *walk, Member *first, Member *end)
{
    while (first < end) {
        Member *others = first + 1;
        for (Member *member = others; member < end; member++) {
            if (member->key == first->key)
                swap_members(member, others++);
        }
        walk->waiting[walk->waiting_count++] = (Party){first, others, walk->selections};
        first = others;
    }
}

/* Whether the members are known to answer the next question alike. */
static bool is_agreed(Walk *walk)
{
    const Party *party = &walk->current;
    return ++walk->selections <= party->agreed || party->first + 1 == party->end;
}

/* Those whose keys differ from the first member's leave. Returns that key. */
static uint8_t part_ways(Walk *walk)
{
    Party *party = &walk->current;
    Member *old_end = party->end;
    for (Member *member = party->end - 1; member > party->first; member--) {
        if (member->key != party->first->key)
            swap_members(member, --party->end);
    }
    form_parties(walk, party->end, old_end);
    return party->first->key;
}

static Register pick_of(const Candidate *candidate, const Situation *situation)
{
    return select_register(situation, &candidate->ordering, candidate->numbers).reg;
}

static Register select_together(void *context, const Situation *situation)
{
    Walk *walk = context;
    if (is_agreed(walk))
        return pick_of(walk->current.first->candidate, situation);
    automaton_start(walk->automaton, situation);
    for (Member *member = walk->current.first; member < walk->current.end; member++) {
        const Candidate *candidate = member->candidate;
        member->key = candidate->ordering.length == HEURISTIC_COUNT
                          ? automaton_select(walk->automaton, &candidate->ordering)
                          : pick_of(candidate, situation);
    }
    return part_ways(walk);
}

static uint8_t decide_together(void *context, Decision *decision, const void *facts)
{
    Walk *walk = context;
    if (is_agreed(walk))
        return decision(facts, walk->current.first->candidate->numbers);
    for (Member *member = walk->current.first; member < walk->current.end; member++)
        member->key = decision(facts, member->candidate->numbers);
    return part_ways(walk);
}

/* Only the clean-up needs the code itself. */
static double score_of_run(Emitter *emitter, Arena *arena)
{
    if (!option_is_on(emitter->scan->candidate, OPTION_RESOLUTION_CLEANUP)) {
        emitter_run(emitter, NULL);
        return writer_score(&emitter->writer);
    }
    arena_reset(arena);
    Allocation allocation = emit_allocation(arena, emitter->scan);
    return perfscore_of(emitter->plan->method, &allocation).total;
}

void batch_score(const Plan *plan, const Candidate *candidates, size_t count, Arena *scratch,
                 double *scores)
{
    Member *members = ARENA_NEW(scratch, Member, count);
    for (size_t i = 0; i < count; i++)
        members[i] = (Member){&candidates[i], candidates[i].toggles, i};
    Automaton automaton;
    automaton_prepare(&automaton);
    Walk walk = {.waiting = ARENA_NEW(scratch, Party, count), .automaton = &automaton};
    form_parties(&walk, members, members + count);

    Scan scan;
    Emitter emitter;
    Arena code_arena = {0};
    scan_prepare(&scan, scratch, plan);
    Selector selector = {select_together, decide_together, .context = &walk};
    for (size_t i = 0; i < count; i++)
        selector.features |= features_used(&candidates[i]);
    scan.selector = &selector;
    emitter_prepare(&emitter, scratch, &scan);
    while (walk.waiting_count > 0) {
        walk.current = walk.waiting[--walk.waiting_count];
        walk.selections = 0;
        scan_run(&scan, walk.current.first->candidate);
        double score = score_of_run(&emitter, &code_arena);
        for (const Member *member = walk.current.first; member < walk.current.end; member++)
            scores[member->index] = score;
    }
    arena_free(&code_arena);
}
