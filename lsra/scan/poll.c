/* poll.c: few heuristics can narrow a given set of registers, and one that cannot will not narrow
 * a subset either. So all orderings that have the same one first among those few take the same
 * step, and the roster finds them 128 at a time.
 *
 * Most heuristics are sieves: they keep the same registers, whatever the candidates. This file
 * restates those, and leaves the others to heuristics.c. */
#include "lsra/scan/poll.h"

#include "lsra/plan/locations.h"

#define LETTER(character) ((character) - 'A')
#define BIT(character) (1U << LETTER(character))

enum {
    ALL_LETTERS = (1U << HEURISTIC_COUNT) - 1,
    RANKING = BIT('K') | BIT('M') | BIT('N') | BIT('O') | BIT('P') | BIT('Q'),
    NEEDING_NONE_FREE = BIT('N') | BIT('O') | BIT('P') | BIT('Q'),
    WITHIN_POOL = BIT('F') | BIT('I') | BIT('J'),
    FREEZING = BIT('D') | BIT('E') | WITHIN_POOL,
};

typedef struct {
    RegSet from;
    RegSet to; /* empty for a refusal */
} Ranked;

typedef struct {
    const Roster *roster;
    const Situation *situation;
    RegSet sieves[HEURISTIC_COUNT];
    Ranked latest[HEURISTIC_COUNT]; /* of each ranking letter */
    Poll *poll;
    bool has_answer;
} Polling;

/* A Selection, less what makes no difference. */
typedef struct {
    RegSet candidates; /* empty after a refusal */
    RegSet pool;       /* the preferred registers or all; empty until it is frozen */
    bool covers_full_matched;
} Narrowing;

CandidateSet *poll_dissenters(Poll *poll, uint8_t answer)
{
    Dissent *dissent = poll->dissents;
    while (dissent < poll->dissents + poll->dissent_count && dissent->answer != answer)
        dissent++;
    if (dissent == poll->dissents + poll->dissent_count)
        poll->dissents[poll->dissent_count++] = (Dissent){.answer = answer};
    return &dissent->voters;
}

/* Returns the letters that may act. */
static uint32_t prepare_sieves(Polling *polling)
{
    const Situation *situation = polling->situation;
    RegSet *sieves = polling->sieves;
    RegSet free = situation->free;
    if (free == 0)
        return NEEDING_NONE_FREE;
    RegSet preferred = situation->preferred & situation->candidates;
    RegSet related = situation->related_preferred & free;
    sieves[LETTER('A')] = free;
    sieves[LETTER('B')] = situation->matching_constants;
    sieves[LETTER('C')] = situation->previous & free & preferred;
    sieves[LETTER('D')] = registers_lasting(situation, preferred, situation->range_end);
    sieves[LETTER('E')] = preferred & free;
    sieves[LETTER('F')] = registers_lasting(situation, related, situation->related_last);
    sieves[LETTER('G')] = related;
    sieves[LETTER('H')] = situation->save_set & free;
    sieves[LETTER('I')] =
        registers_past(situation->occupant_next, situation->candidates, situation->last);
    sieves[LETTER('J')] = registers_lasting(situation, free, situation->last);
    sieves[LETTER('L')] = situation->previous;
    return ALL_LETTERS;
}

static RegSet pool_of(const Situation *situation, RegSet candidates)
{
    return (candidates & situation->preferred) != 0 ? situation->preferred : ~(RegSet)0;
}

static RegSet kept_by_sieve(const Polling *polling, const Narrowing *narrowing, uint8_t letter)
{
    RegSet pool = (WITHIN_POOL >> letter & 1) != 0 ? narrowing->pool : ~(RegSet)0;
    return polling->sieves[letter] & pool & narrowing->candidates;
}

/* Drops the sieves that can do nothing from here on. */
static uint32_t letters_in_play(const Polling *polling, Narrowing *narrowing, uint32_t letters)
{
    const Situation *situation = polling->situation;
    RegSet candidates = narrowing->candidates;
    RegSet preferred = candidates & situation->preferred;
    if (narrowing->pool == 0 && (preferred == 0 || preferred == candidates))
        narrowing->pool = ~(RegSet)0; /* it makes no difference when it is frozen */
    uint32_t in_play = letters & (narrowing->pool == 0 ? RANKING | FREEZING : RANKING);
    for (uint32_t rest = letters & ~in_play; rest != 0; rest &= rest - 1) {
        uint8_t letter = (uint8_t)__builtin_ctz(rest);
        RegSet kept = kept_by_sieve(polling, narrowing, letter);
        in_play |= (uint32_t)(kept != 0 && kept != candidates) << letter;
    }
    /* J may keep all, and still enable L. A roster has L after J, or where it cannot act. */
    if ((in_play & BIT('L')) != 0 && !narrowing->covers_full_matched)
        in_play |= letters & BIT('J');
    if ((candidates & situation->optional_reloads) == 0)
        in_play &= ~BIT('P');
    return in_play;
}

static RegSet kept_by_ranking(Polling *polling, RegSet candidates, uint8_t letter)
{
    Ranked *latest = &polling->latest[letter];
    if (latest->from != candidates) {
        Selection selection = {polling->situation, .candidates = candidates};
        selection_apply(&selection, letter);
        *latest = (Ranked){candidates, selection.is_refused ? 0 : selection.candidates};
    }
    return latest->to;
}

static inline Narrowing narrowed(Polling *polling, Narrowing narrowing, uint8_t letter)
{
    if ((RANKING >> letter & 1) != 0) {
        narrowing.candidates = kept_by_ranking(polling, narrowing.candidates, letter);
        return narrowing;
    }
    if (narrowing.pool == 0 && (FREEZING >> letter & 1) != 0)
        narrowing.pool = pool_of(polling->situation, narrowing.candidates);
    RegSet kept = kept_by_sieve(polling, &narrowing, letter);
    if (letter == LETTER('J'))
        narrowing.covers_full_matched = kept != 0;
    if (kept != 0 && (letter != LETTER('L') || narrowing.covers_full_matched))
        narrowing.candidates = kept;
    return narrowing;
}

static bool is_over(const Narrowing *narrowing)
{
    return (narrowing->candidates & (narrowing->candidates - 1)) == 0;
}

static Register result_of(const Narrowing *narrowing)
{
    return narrowing->candidates != 0 ? regset_lowest(narrowing->candidates) : NO_REGISTER;
}

/* The lowest voter's answer always comes first. */
static void count_votes(Polling *polling, Register answer, const CandidateSet *voters)
{
    Poll *poll = polling->poll;
    if (!polling->has_answer)
        poll->answer = answer;
    else if (answer != poll->answer)
        set_add_all(polling->roster, poll_dissenters(poll, answer), voters);
    polling->has_answer = true;
}

static uint8_t first_among(const Ordering *ordering, uint32_t letters)
{
    const uint8_t *step = ordering->step;
    while ((letters >> *step & 1) == 0)
        step++;
    return *step;
}

/* All the voters have come this far, and have yet to meet those of the letters that matter. */
static void go_on(Polling *polling, Narrowing narrowing, uint32_t letters, CandidateSet *voters)
{
    const Roster *roster = polling->roster;
    letters = letters_in_play(polling, &narrowing, letters);
    for (bool has_more = true; has_more;) {
        uint8_t letter = first_among(&roster->orderings[set_lowest(voters)], letters);
        uint32_t others = letters & ~(1U << letter);
        Narrowing next = narrowed(polling, narrowing, letter);
        if (next.candidates == narrowing.candidates && next.pool == narrowing.pool &&
            next.covers_full_matched == narrowing.covers_full_matched) {
            letters = others;
            continue;
        }
        CandidateSet takers;
        has_more = roster_split(roster, letter, letters, voters, &takers);
        if (is_over(&next))
            count_votes(polling, result_of(&next), &takers);
        else
            go_on(polling, next, others, &takers);
    }
}

void poll_orderings(Poll *poll, const Roster *roster, const CandidateSet *voters,
                    const Situation *situation)
{
    Polling polling; /* too large to clear at each question */
    for (uint32_t rest = RANKING; rest != 0; rest &= rest - 1)
        polling.latest[__builtin_ctz(rest)].from = 0;
    polling.roster = roster;
    polling.situation = situation;
    polling.poll = poll;
    polling.has_answer = false;
    poll->dissent_count = 0;
    CandidateSet rest = *voters;
    go_on(&polling, (Narrowing){.candidates = situation->candidates}, prepare_sieves(&polling),
          &rest);
}
