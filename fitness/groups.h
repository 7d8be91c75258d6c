/* groups.h: candidates that make the same picks need only one scan, and most do.
 *
 * So they go through it in groups. The first of a group drives the scan, and at each question those
 * that would answer otherwise leave, to form groups of their own. The scan thus runs once for each
 * distinct series of answers, and each candidate meets each question once. */
#ifndef FITNESS_GROUPS_H
#define FITNESS_GROUPS_H
#include "lsra/scan/poll.h"
#include "lsra/scan/scan.h"

typedef struct {
    CandidateSet members;
    size_t answered;     /* how many questions they are known to answer alike */
    uint8_t last_answer; /* which sets them apart from the group that they left */
} WaitingGroup;

typedef struct {
    Arena *arena;
    const Roster *roster;
    Selector selector;           /* for the scan */
    ARRAY(WaitingGroup) waiting; /* a stack */

    /* The current group. */
    CandidateSet members;
    uint16_t numbers[ROSTER_LIMIT]; /* the same, listed */
    size_t count;

    /* Its answers so far. The latest group to leave runs next, so those before its own last answer
     * are still here when it does. */
    ARRAY(uint8_t) answers;
    Poll poll;
} Groups;

/* These members, whose options are the same, set out together. None may be waiting. */
void groups_start(Groups *groups, const CandidateSet *members);

/* Makes the next group the current one, and returns the candidate to scan with; or NULL if all have
 * been through. After the scan, the current group holds those that never left. */
const Candidate *groups_next(Groups *groups);
#endif
