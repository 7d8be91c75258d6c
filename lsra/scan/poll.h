/* poll.h: what each of many candidates answers to one question. */
#ifndef LSRA_SCAN_POLL_H
#define LSRA_SCAN_POLL_H
#include "lsra/scan/heuristics.h"
#include "lsra/scan/roster.h"

typedef struct {
    uint8_t answer;
    CandidateSet voters;
} Dissent;

typedef struct {
    uint8_t answer; /* of the voter with the lowest number */
    size_t dissent_count;
    Dissent dissents[MAX_REGISTERS]; /* one for each other answer */
} Poll;

/* The set of those that give this other answer, which is empty if there have been none so far. */
CandidateSet *poll_dissenters(Poll *poll, uint8_t answer);

/* Gives the registers that select_register would. No voter may have a letter after Q. */
void poll_orderings(Poll *poll, const Roster *roster, const CandidateSet *voters,
                    const Situation *situation);
#endif
