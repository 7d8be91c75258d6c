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

typedef struct {
    Candidate candidate;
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

static Register select_together(void *context, const Situation *situation)
{
    Walk *walk = context;
    Party *party = &walk->current;
    walk->selections++;
    if (walk->selections <= party->agreed || party->first + 1 == party->end)
        return select_register(situation, &party->first->candidate.ordering).reg;

    automaton_start(walk->automaton, situation);
    Register pick = automaton_select(walk->automaton, &party->first->candidate.ordering);
    Member *old_end = party->end;
    for (Member *member = party->end - 1; member > party->first; member--) {
        Register own = automaton_select(walk->automaton, &member->candidate.ordering);
        if (own != pick) {
            member->key = own;
            swap_members(member, --party->end);
        }
    }
    form_parties(walk, party->end, old_end);
    return pick;
}

/* Only the clean-up needs the code itself. */
static double score_of_run(Emitter *emitter, Arena *arena)
{
    if (!option_is_on(&emitter->scan->candidate, OPTION_RESOLUTION_CLEANUP)) {
        emitter_run(emitter);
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
        members[i] = (Member){candidates[i], candidates[i].toggles, i};
    Automaton automaton;
    automaton_prepare(&automaton);
    Walk walk = {.waiting = ARENA_NEW(scratch, Party, count), .automaton = &automaton};
    form_parties(&walk, members, members + count);

    Scan scan;
    Emitter emitter;
    Arena code_arena = {0};
    scan_prepare(&scan, scratch, plan);
    scan.selector = &(Selector){select_together, &walk};
    emitter_prepare(&emitter, scratch, &scan, false);
    while (walk.waiting_count > 0) {
        walk.current = walk.waiting[--walk.waiting_count];
        walk.selections = 0;
        scan_run(&scan, &walk.current.first->candidate);
        double score = score_of_run(&emitter, &code_arena);
        for (const Member *member = walk.current.first; member < walk.current.end; member++)
            scores[member->index] = score;
    }
    arena_free(&code_arena);
}
