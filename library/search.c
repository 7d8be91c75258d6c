/* search.c: the search, with candidates as text. */
#include "ga/search.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "library/call.h"
#include "lsra/alphabet.h"
#include "lsra/candidate_text.h"
#include "lsra/orderings.h"

struct LsratuneSearch {
    Arena arena;
    Alphabet alphabet;
    Search *search;

    Arena asked_arena;
    TextList asked; /* empty unless a batch waits to be told */
    CandidateText best;
    double best_fitness;
};

static bool refuse(const char *cause, const char *remedy, Diag *diag)
{
    diag_error(diag, NO_POSITION, "%s", cause);
    diag_help(diag, "%s", remedy);
    return false;
}

static bool choose_alphabet(const LsratuneSearchOptions *options, Alphabet *alphabet, Diag *diag)
{
    size_t letter_count = options->letter_count;
    if ((unsigned)options->space > LSRATUNE_SPACE_LETTERS)
        return refuse("the search's space is unknown", "give one of LsratuneSpace", diag);
    if (options->space == LSRATUNE_SPACE_LETTERS) {
        if (letter_count == 0 || letter_count > ORDERING_MAX_LENGTH)
            return refuse("letter_count is out of range", "keep it between 1 and 26", diag);
        *alphabet = (Alphabet){.letter_count = letter_count};
        return true;
    }
    if (letter_count != 0)
        return refuse("letter_count is set, but this space has its own letters",
                      "leave it 0, or choose LSRATUNE_SPACE_LETTERS", diag);
    if (!alphabet_read(NULL, alphabet, diag))
        return false;
    if (options->space == LSRATUNE_SPACE_POLICIES)
        *alphabet = alphabet_extended(alphabet);
    return true;
}

/* An option as the node that a config would have, so that it is read by the same rules. */
static Setting *scalar(Arena *arena, const char *key, const char *text)
{
    if (text == NULL)
        return NULL;
    Setting node = {.kind = SETTING_SCALAR, .key = key, .text = arena_string(arena, text)};
    return arena_copy(arena, &node, 1, sizeof node);
}

static void require_unpatched(Constraints *constraints)
{
    for (size_t letter = 0; letter < HEURISTIC_COUNT; letter++) {
        for (size_t earlier = 0; earlier < HEURISTIC_COUNT; earlier++) {
            if ((unpatched_predecessors((uint8_t)letter) >> earlier & 1) != 0)
                constraints_require(constraints, (uint8_t)earlier, (uint8_t)letter);
        }
    }
}

static bool read_constraints(LsratuneSearch *handle, const LsratuneSearchOptions *options,
                             Constraints *constraints, Diag *diag)
{
    Arena *arena = &handle->arena;
    if (!argument_require_texts(options->precedences, options->precedence_count, "precedence",
                                diag))
        return false;
    if (options->space == LSRATUNE_SPACE_UNPATCHED)
        require_unpatched(constraints);
    Setting list = {.kind = SETTING_LIST, .key = "precedences"};
    for (size_t i = 0; i < options->precedence_count; i++)
        ARRAY_PUSH(arena, &list.children, *scalar(arena, list.key, options->precedences[i]));
    return constraints_read(&list, scalar(arena, "pattern", options->pattern),
                            handle->alphabet.letter_count, constraints, diag);
}

static bool read_settings(LsratuneSearch *handle, const LsratuneSearchOptions *options,
                          SearchSettings *settings, Diag *diag)
{
    *settings = search_settings_default();
    if (options->budget > SEARCH_MAX_BUDGET)
        return refuse("the budget is out of range", "keep it at 1000000 or less", diag);
    if (options->budget != 0)
        settings->budget = options->budget;
    if (options->seed != 0)
        settings->seed = options->seed;
    settings->stagnation = options->stagnation;
    size_t strategy = settings->strategy;
    if (!settings_choice(scalar(&handle->arena, "strategy", options->strategy), strategy_names,
                         STRATEGY_COUNT, &strategy, diag))
        return false;
    settings->strategy = (Strategy)strategy;
    return read_constraints(handle, options, &settings->constraints, diag);
}

static bool read_start(const Alphabet *alphabet, LsratuneSpace space, const char *text,
                       Candidate *start, Diag *diag)
{
    if (space != LSRATUNE_SPACE_POLICIES)
        return ordering_parse(text, alphabet->letter_count, NO_POSITION, &start->ordering, diag);
    if (!candidate_parse_any(text, NO_POSITION, start, diag))
        return false;
    if (start->ordering.length > alphabet->letter_count)
        return refuse("a start has more heuristics than the search", "give none after R", diag);
    *start = alphabet_adopt(alphabet, start);
    return true;
}

static bool read_starts(LsratuneSearch *handle, const LsratuneSearchOptions *options,
                        SearchProblem *problem, Diag *diag)
{
    const Alphabet *alphabet = &handle->alphabet;
    if (!argument_require_texts(options->starts, options->start_count, "start", diag))
        return false;
    Candidate *seeds = ARENA_NEW(&handle->arena, Candidate, 1 + options->start_count);
    seeds[0] = options->space == LSRATUNE_SPACE_POLICIES
                   ? alphabet->seed
                   : (Candidate){.ordering = ordering_default(alphabet->letter_count)};
    for (size_t i = 0; i < options->start_count; i++) {
        if (!read_start(alphabet, options->space, options->starts[i], &seeds[1 + i], diag))
            return false;
    }
    problem->seeds = seeds;
    problem->seed_count = 1 + options->start_count;
    return true;
}

static bool open_search(LsratuneSearch *handle, const LsratuneSearchOptions *options, Diag *diag)
{
    Alphabet *alphabet = &handle->alphabet;
    SearchSettings settings;
    if (!choose_alphabet(options, alphabet, diag) ||
        !read_settings(handle, options, &settings, diag))
        return false;
    SearchProblem problem = {
        .letter_count = alphabet->letter_count,
        .toggles = alphabet->finishing_toggles,
        .free_toggles = alphabet->free_toggles,
        .numbers = &alphabet->numbers,
        .canonical = options->space != LSRATUNE_SPACE_LETTERS ? candidate_canonical : NULL,
    };
    if (read_starts(handle, options, &problem, diag))
        handle->search = search_new(&problem, &settings, diag);
    return handle->search != NULL;
}

LsratuneSearch *lsratune_search_new(const LsratuneSearchOptions *options, LsratuneError *error)
{
    static const LsratuneSearchOptions defaults = {0};
    PublicCall call;
    call_begin(&call);
    LsratuneSearch *handle = MEMORY_NEW(LsratuneSearch, 1);
    handle->best_fitness = (double)INFINITY;
    bool is_open = open_search(handle, options != NULL ? options : &defaults, &call.diag);
    if (call_end(&call, is_open, error))
        return handle;
    lsratune_search_free(handle);
    return NULL;
}

void lsratune_search_free(LsratuneSearch *search)
{
    if (search == NULL)
        return;
    search_free(search->search);
    arena_free(&search->asked_arena);
    arena_free(&search->arena);
    free(search);
}

static void ask_anew(LsratuneSearch *handle)
{
    Arena *arena = &handle->asked_arena;
    SearchBatch batch = search_ask(handle->search);
    for (size_t i = 0; i < batch.count; i++) {
        CandidateText text = candidate_text(&batch.candidates[i]);
        ARRAY_PUSH(arena, &handle->asked, arena_string(arena, text.text));
    }
}

LsratuneBatch lsratune_search_ask(LsratuneSearch *search)
{
    if (search == NULL)
        return (LsratuneBatch){0};
    PublicCall call;
    call_begin(&call);
    if (search->asked.count == 0)
        ask_anew(search);
    call_end(&call, true, NULL);
    return (LsratuneBatch){search->asked.items, search->asked.count};
}

static bool tell(LsratuneSearch *handle, const double *fitness, size_t count, Diag *diag)
{
    if (count == 0 || count != handle->asked.count) {
        diag_error(diag, NO_POSITION, "%zu fitnesses were told, and %zu candidates wait for one",
                   count, handle->asked.count);
        diag_help(diag, "after each ask, tell once, with one fitness for each candidate");
        return false;
    }
    search_tell(handle->search, fitness);
    handle->asked = (TextList){0};
    arena_reset(&handle->asked_arena);
    SearchStatus status = search_status(handle->search);
    handle->best = candidate_text(&status.best);
    handle->best_fitness = status.best_fitness;
    return true;
}

bool lsratune_search_tell(LsratuneSearch *search, const double *fitness, size_t count,
                          LsratuneError *error)
{
    PublicCall call;
    call_begin(&call);
    bool is_told = argument_require(search, "the search", &call.diag) &&
                   argument_require(fitness, "the array of fitnesses", &call.diag) &&
                   tell(search, fitness, count, &call.diag);
    return call_end(&call, is_told, error);
}

const char *lsratune_search_best(const LsratuneSearch *search, double *fitness)
{
    if (search == NULL || search->best_fitness == (double)INFINITY)
        return NULL;
    if (fitness != NULL)
        *fitness = search->best_fitness;
    return search->best.text;
}
