/* batch.c: candidates that make the same picks in a method have the same score, and most do.
 *
 * So they go through the method in groups. The first of a group drives the scan, and at each
 * question those that would answer otherwise leave, to form groups of their own. The scan thus
 * runs once for each distinct allocation, and each candidate meets each question once. */
#include "fitness/batch.h"

#include <string.h>

#include "fitness/perfscore.h"
#include "lsra/code/emitter.h"
#include "lsra/scan/automaton.h"
#include "lsra/scan/cost.h"

typedef struct {
    Ordering ordering; /* the candidate's, at hand, and less any letters without weights */
    uint8_t key;       /* what sets it apart from the group that it leaves */
    uint32_t index;
} Member;

typedef struct {
    Member *first;
    Member *end;
    size_t answered; /* how many questions its members are known to answer alike */
} Group;

typedef struct {
    Arena *arena;
    const Candidate *candidates;
    Group current;
    Group *waiting; /* a stack */
    size_t waiting_count;

    /* The current group's. The latest group to leave runs next, so those before its own last answer
     * are still here when it does. */
    ARRAY(uint8_t) answers;
    Automaton *automaton;
} Walk;

static const Number *numbers_of(const Walk *walk, const Member *member)
{
    return walk->candidates[member->index].numbers;
}

static void swap_members(Member *left, Member *right)
{
    Member held = *left;
    *left = *right;
    *right = held;
}

/* Makes a group of the members with each key. */
static void form_groups(Walk *walk, Member *first, Member *end)
{
    while (first < end) {
        Member *others = first + 1;
        for (Member *member = others; member < end; member++) {
            if (member->key == first->key)
                swap_members(member, others++);
        }
        walk->waiting[walk->waiting_count++] = (Group){first, others, walk->answers.count};
        first = others;
    }
}

/* Those whose keys differ from the first member's leave. Returns that key, as the answer. */
static uint8_t part_ways(Walk *walk, bool may_differ)
{
    Group *group = &walk->current;
    ARRAY_PUSH(walk->arena, &walk->answers, group->first->key);
    if (may_differ) {
        Member *old_end = group->end;
        for (Member *member = group->end - 1; member > group->first; member--) {
            if (member->key != group->first->key)
                swap_members(member, --group->end);
        }
        form_groups(walk, group->end, old_end);
    }
    return group->first->key;
}

/* Where a policy's first letter has left several registers, and what its other letters chose. */
typedef struct {
    const Member *member; /* NULL if there has been no tie */
    RegSet tied;
} Tie;

static Register pick_by_policy(const Walk *walk, const Member *member, const Situation *situation,
                               Tie *latest)
{
    const Ordering *ordering = &member->ordering;
    const Number *numbers = numbers_of(walk, member);
    if (ordering->length > HEURISTIC_COUNT + 1 || ordering->step[0] < HEURISTIC_COUNT)
        return select_register(situation, ordering, numbers).reg;

    /* Policies mostly differ in their weights alone, and so break the same tie alike. */
    Selection selection = selection_start(situation);
    keep_cheapest(&selection, numbers + weight_index(ordering->step[0], 0));
    if (selection_is_over(&selection))
        return selection_result(&selection);
    if (latest->member != NULL && latest->tied == selection.candidates &&
        memcmp(&latest->member->ordering, ordering, sizeof *ordering) == 0)
        return latest->member->key;
    *latest = (Tie){member, selection.candidates};
    return selection_finish(&selection, ordering->step + 1, NULL).reg;
}

static Register select_together(void *context, const Situation *situation)
{
    Walk *walk = context;
    Group group = walk->current;
    if (group.first + 1 == group.end)
        return select_register(situation, &group.first->ordering, numbers_of(walk, group.first))
            .reg;

    automaton_start(walk->automaton, situation);
    Tie tie = {0};
    unsigned differences = 0;
    for (Member *member = group.first; member < group.end; member++) {
        member->key = member->ordering.length == HEURISTIC_COUNT
                          ? automaton_select(walk->automaton, &member->ordering)
                          : pick_by_policy(walk, member, situation, &tie);
        differences |= member->key ^ group.first->key;
    }
    return part_ways(walk, differences != 0);
}

static uint8_t decide_together(void *context, Decision *decision, const void *facts)
{
    Walk *walk = context;
    Group group = walk->current;
    for (Member *member = group.first; member < group.end; member++)
        member->key = decision(facts, numbers_of(walk, member));
    return group.first + 1 == group.end ? group.first->key : part_ways(walk, true);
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

static Member member_of(const Candidate *candidate, size_t index)
{
    Member member = {candidate->ordering, candidate->toggles, (uint32_t)index};
    if (member.ordering.length == HEURISTIC_COUNT)
        return member;
    member.ordering = (Ordering){0};
    for (size_t i = 0; i < candidate->ordering.length; i++) {
        uint8_t letter = candidate->ordering.step[i];
        if (letter < HEURISTIC_COUNT ||
            features_weighed(&candidate->numbers[weight_index(letter, 0)]) != 0)
            member.ordering.step[member.ordering.length++] = letter;
    }
    return member;
}

/* Makes the group that left last the current one. */
static Selector start_run(Walk *walk)
{
    Group group = walk->waiting[--walk->waiting_count];
    walk->current = group;
    Selector selector = {select_together, decide_together, .context = walk};
    for (const Member *member = group.first; member < group.end; member++) {
        if (member->ordering.length > HEURISTIC_COUNT)
            selector.features |= features_used(&walk->candidates[member->index]);
    }
    walk->answers.count = group.answered;
    if (group.answered > 0) {
        walk->answers.items[group.answered - 1] = group.first->key;
        selector.known = walk->answers.items;
        selector.known_end = selector.known + group.answered;
    }
    return selector;
}

void batch_score(const Plan *plan, const Candidate *candidates, size_t count, Arena *scratch,
                 double *scores)
{
    Member *members = ARENA_NEW(scratch, Member, count);
    for (size_t i = 0; i < count; i++)
        members[i] = member_of(&candidates[i], i);
    Automaton automaton;
    automaton_prepare(&automaton);
    Walk walk = {scratch, candidates, .waiting = ARENA_NEW(scratch, Group, count),
                 .automaton = &automaton};
    form_groups(&walk, members, members + count);

    Scan scan;
    Emitter emitter;
    Arena code_arena = {0};
    scan_prepare(&scan, scratch, plan);
    emitter_prepare(&emitter, scratch, &scan);
    while (walk.waiting_count > 0) {
        Selector selector = start_run(&walk);
        scan.selector = &selector;
        scan_run(&scan, &candidates[walk.current.first->index]);
        double score = score_of_run(&emitter, &code_arena);
        for (const Member *member = walk.current.first; member < walk.current.end; member++)
            scores[member->index] = score;
    }
    arena_free(&code_arena);
}
