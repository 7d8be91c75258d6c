/* alloc.c: shows how one method is allocated, under one ordering or under two side by side. */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/candidates.h"
#include "cli/command.h"
#include "cli/corpora.h"
#include "fitness/perfscore.h"
#include "lsra/candidate_text.h"
#include "lsra/checker.h"
#include "lsra/listing.h"
#include "lsra/orderings.h"

enum {
    MOST_SIDES = 2,
};

typedef struct {
    Candidate candidate;
    Alphabet names; /* empty unless a policy file gives them */
    Trace trace;
    PerfScore score;
    Listing listing;
} Side;

typedef ARRAY(const Method *) Methods;

static Methods methods_named(Arena *arena, const Corpus *corpus, const char *name, size_t length)
{
    Methods found = {0};
    for (size_t i = 0; i < corpus->methods.count; i++) {
        const Method *method = &corpus->methods.items[i];
        if (strlen(method->name) == length && strncmp(method->name, name, length) == 0)
            ARRAY_PUSH(arena, &found, method);
    }
    return found;
}

static void explain_absence(Arena *arena, const Corpus *corpus, const char *name, Diag *diag)
{
    diag_error(diag, IN_FILE("--method"), "the corpus has no method '%s'", name);
    for (size_t i = 0; i < corpus->skipped.count; i++) {
        if (text_equals(corpus->skipped.items[i].name, name)) {
            diag_help(diag, "it was not imported: %s", corpus->skipped.items[i].reason);
            return;
        }
    }
    TextList all = {0};
    TextList containing = {0};
    for (size_t i = 0; i < corpus->methods.count; i++) {
        const char *known = corpus->methods.items[i].name;
        ARRAY_PUSH(arena, &all, known);
        if (strcasestr(known, name) != NULL)
            ARRAY_PUSH(arena, &containing, known);
    }
    const TextList *near = containing.count > 0 ? &containing : &all;
    diag_suggest(diag, name, near->items, near->count);
}

/* Static functions of different files may share a name: "NAME#2" is the second of them. */
static const Method *find_method(Arena *arena, const Corpus *corpus, const char *name, Diag *diag)
{
    Methods found = methods_named(arena, corpus, name, strlen(name));
    if (found.count == 1)
        return found.items[0];
    if (found.count > 1) {
        diag_error(diag, found.items[1]->position, "%zu methods are named '%s'", found.count, name);
        diag_help(diag, "choose one with '%s#1' to '%s#%zu'", name, name, found.count);
        return NULL;
    }

    const char *mark = strrchr(name, '#');
    uint64_t ordinal = 0;
    if (mark != NULL && text_to_unsigned(mark + 1, &ordinal))
        found = methods_named(arena, corpus, name, (size_t)(mark - name));
    if (ordinal >= 1 && ordinal <= found.count)
        return found.items[ordinal - 1];
    explain_absence(arena, corpus, name, diag);
    return NULL;
}

static void print_scores(const Side *sides, size_t count)
{
    printf("\n%-14s", "PerfScore");
    for (size_t side = 0; side < count; side++)
        printf("  %s", ordering_text(&sides[side].candidate.ordering).letters);
    for (ScorePart part = 0; part <= PART_COUNT; part++) {
        printf("\n  %-12s", part < PART_COUNT ? score_part_name(part) : "total");
        for (size_t side = 0; side < count; side++) {
            const PerfScore *score = &sides[side].score;
            printf("  %*.2f", sides[side].candidate.ordering.length,
                   part < PART_COUNT ? score->parts[part] : score->total);
        }
    }
    putchar('\n');
}

static size_t count_decided(const Trace *trace, uint8_t heuristic)
{
    size_t count = 0;
    for (size_t i = 0; i < trace->count; i++)
        count += trace->items[i].decided_by == heuristic;
    return count;
}

static const char *name_of(const Side *side, uint8_t letter)
{
    return letter < side->names.letter_count ? side->names.names[letter] : heuristic_name(letter);
}

static void print_deciders(const Side *sides, size_t count)
{
    puts("\nPicks decided by");
    for (size_t i = 0; i < ORDERING_MAX_LENGTH; i++) {
        uint8_t heuristic = (uint8_t)i;
        size_t first = count_decided(&sides[0].trace, heuristic);
        size_t last = count_decided(&sides[count - 1].trace, heuristic);
        if (first + last == 0)
            continue;
        printf("  %c %-20s  %7zu", 'A' + heuristic, name_of(&sides[0], heuristic), first);
        if (count > 1)
            printf("  %17zu", last);
        putchar('\n');
    }
}

/* A policy's weights would fill the screen. */
static const char *heading_of(Arena *arena, const Candidate *candidate)
{
    if (candidate->ordering.length > HEURISTIC_COUNT)
        return arena_format(arena, "the policy %s", ordering_text(&candidate->ordering).letters);
    return arena_string(arena, candidate_text(candidate).text);
}

static void print_code(Arena *arena, const Method *method, const Side *sides, size_t count)
{
    printf("method %s\n%s, %s", method->name, method->target->name,
           heading_of(arena, &sides[0].candidate));
    if (count == 1) {
        puts("\n");
        listing_write(&sides[0].listing, stdout);
        return;
    }
    printf(" (left) against %s (right)\n\n", heading_of(arena, &sides[1].candidate));
    AlignedRows rows = listing_align(arena, &sides[0].listing, &sides[1].listing);
    listing_write_columns(&rows, stdout);
}

/* A wrong allocation is shown too, since that is when a listing is needed most. */
static CommandResult show(const Invocation *invocation, const Method *method, Side *sides,
                          size_t count)
{
    Arena *arena = invocation->arena;
    const Plan *plan = plan_build(arena, method, invocation->diag);
    if (plan == NULL)
        return COMMAND_FAILED;
    bool is_traced = arguments_has(invocation->arguments, "--trace");
    bool is_right = true;
    for (size_t i = 0; i < count; i++) {
        Trace *trace = is_traced ? &sides[i].trace : NULL;
        Allocation allocation = allocate(arena, plan, &sides[i].candidate, trace);
        for (size_t pick = 0; trace != NULL && pick < trace->count; pick++)
            trace->items[pick].decider = name_of(&sides[i], trace->items[pick].decided_by);
        is_right = is_right && allocation_check(method, &allocation, invocation->diag);
        sides[i].score = perfscore_of(method, &allocation);
        sides[i].listing = listing_of(arena, method, &allocation, trace);
    }
    print_code(arena, method, sides, count);
    print_scores(sides, count);
    if (is_traced)
        print_deciders(sides, count);
    return is_right ? COMMAND_DONE : COMMAND_FAILED;
}

static CommandResult run(const Invocation *invocation)
{
    const Arguments *arguments = invocation->arguments;
    Diag *diag = invocation->diag;
    const char *name = arguments_require(arguments, "--method", diag);
    Side sides[MOST_SIDES] = {0};
    Corpus corpus = {0};
    if (name == NULL ||
        !candidate_from_flags(arguments, &sides[0].candidate, &sides[0].names, diag) ||
        !candidate_from_flag(arguments, "--against", &sides[1].candidate, diag) ||
        !read_corpus_operands(arguments, &corpus, diag))
        return COMMAND_FAILED;
    const Method *method = find_method(invocation->arena, &corpus, name, diag);
    if (method == NULL)
        return COMMAND_FAILED;
    return show(invocation, method, sides, arguments_has(arguments, "--against") ? 2 : 1);
}

static const Flag flags[] = {
    {"--method", "NAME", "the method to show", false},
    FLAG_ORDERING,
    FLAG_POLICY,
    {"--against", "O", "a second ordering, to show beside the first", false},
    FLAG_OPTION,
    {"--trace", NULL, "show which heuristic decided each pick", false},
};

const Command alloc_command = {
    .name = "alloc",
    .operands = "CORPUS",
    .summary = "Show one method's allocation, or two side by side",
    .example = "lsratune alloc linux-x64 --method motivating_case --trace",
    .least_operands = 1,
    .most_operands = 1,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run,
};
