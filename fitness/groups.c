#include "fitness/groups.h"

#include <assert.h>
#include <string.h>

#include "lsra/scan/cost.h"

static const Number *numbers_of(const Groups *groups, size_t member)
{
    return groups->roster->candidates[member].numbers;
}

/* Those that the poll found to differ from the first member leave. Returns that member's answer. */
static uint8_t part_ways(Groups *groups)
{
    const Poll *poll = &groups->poll;
    ARRAY_PUSH(groups->arena, &groups->answers, poll->answer);
    for (size_t i = 0; i < poll->dissent_count; i++) {
        const Dissent *dissent = &poll->dissents[i];
        set_remove_all(groups->roster, &groups->members, &dissent->voters);
        ARRAY_PUSH(groups->arena, &groups->waiting,
                   (WaitingGroup){dissent->voters, groups->answers.count, dissent->answer});
    }
    if (poll->dissent_count > 0)
        groups->count = set_list(groups->roster, &groups->members, groups->numbers);
    return poll->answer;
}

static void count_vote(Groups *groups, size_t position, uint8_t answer)
{
    Poll *poll = &groups->poll;
    if (position == 0) {
        poll->answer = answer;
        poll->dissent_count = 0;
    } else if (answer != poll->answer) {
        set_add(poll_dissenters(poll, answer), groups->numbers[position]);
    }
}

/* Where a policy's first letter has left several registers, and what its other letters chose. */
typedef struct {
    const Ordering *ordering; /* NULL if there has been no tie */
    RegSet tied;
    Register chosen;
} Tie;

static Register pick_by_policy(const Groups *groups, size_t member, const Situation *situation,
                               Tie *latest)
{
    const Ordering *ordering = &groups->roster->orderings[member];
    const Number *numbers = numbers_of(groups, member);
    if (ordering->length > HEURISTIC_COUNT + 1 || ordering->step[0] < HEURISTIC_COUNT)
        return select_register(situation, ordering, numbers).reg;

    /* Policies mostly differ in their weights alone, and so break the same tie alike. */
    Selection selection = selection_start(situation);
    keep_cheapest(&selection, numbers + weight_index(ordering->step[0], 0));
    if (selection_is_over(&selection))
        return selection_result(&selection);
    if (latest->ordering == NULL || latest->tied != selection.candidates ||
        memcmp(latest->ordering, ordering, sizeof *ordering) != 0) {
        *latest = (Tie){ordering, .tied = selection.candidates};
        latest->chosen = selection_finish(&selection, ordering->step + 1, NULL).reg;
    }
    return latest->chosen;
}

static Register select_by_policies(void *context, const Situation *situation)
{
    Groups *groups = context;
    Tie tie = {0};
    for (size_t i = 0; i < groups->count; i++)
        count_vote(groups, i, pick_by_policy(groups, groups->numbers[i], situation, &tie));
    return part_ways(groups);
}

static Register select_by_orderings(void *context, const Situation *situation)
{
    Groups *groups = context;
    if (groups->count == 1)
        return select_register(situation, &groups->roster->orderings[groups->numbers[0]], NULL).reg;
    poll_orderings(&groups->poll, groups->roster, &groups->members, situation);
    return part_ways(groups);
}

static uint8_t decide_together(void *context, Decision *decision, const void *facts)
{
    Groups *groups = context;
    for (size_t i = 0; i < groups->count; i++)
        count_vote(groups, i, decision(facts, numbers_of(groups, groups->numbers[i])));
    return part_ways(groups);
}

void groups_start(Groups *groups, const CandidateSet *members)
{
    assert(groups->waiting.count == 0 && "a waiting group needs the answers that it shared");
    ARRAY_PUSH(groups->arena, &groups->waiting, (WaitingGroup){.members = *members});
}

const Candidate *groups_next(Groups *groups)
{
    if (groups->waiting.count == 0)
        return NULL;
    const WaitingGroup *group = &groups->waiting.items[--groups->waiting.count];
    groups->members = group->members;
    groups->count = set_list(groups->roster, &groups->members, groups->numbers);

    uint64_t features = 0;
    for (size_t i = 0; i < groups->count; i++)
        features |= groups->roster->features[groups->numbers[i]];
    Selector *selector = &groups->selector;
    *selector = (Selector){features != 0 ? select_by_policies : select_by_orderings,
                           decide_together, groups, .features = features};
    groups->answers.count = group->answered;
    if (group->answered > 0) {
        groups->answers.items[group->answered - 1] = group->last_answer;
        selector->known = groups->answers.items;
        selector->known_end = selector->known + group->answered;
    }
    return &groups->roster->candidates[groups->numbers[0]];
}
