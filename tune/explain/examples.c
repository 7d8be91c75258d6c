/* examples.c: explains orderings that someone else has labelled. */
#include <ctype.h>
#include <string.h>

#include "base/key_table.h"
#include "lsra/orderings.h"
#include "tune/explain/evidence.h"

enum {
    LEAST_TO_HOLD_OUT = 100, /* on each side; a smaller file needs all its words for the fit */
    HOLD_OUT_ONE_IN = 5,
};

typedef struct {
    Arena *arena;
    const char *path;
    Example model; /* the first ordering, whose letters all must have */
    KeyTable seen;
    ExampleList orderings; /* distinct and in capitals, the winners first */
    size_t winner_count;
} Reader;

static bool refuse(const Reader *reader, const Example *example, const char *fault, Diag *diag)
{
    diag_error(diag, (SourcePosition){reader->path, example->line, 0},
               "'%.60s' is not an ordering: it %s", example->word, fault);
    diag_help(diag, "give every line the same letters, once each; for other words, use "
                    "'lsratune infer'");
    return false;
}

static bool check_ordering(const Reader *reader, const Example *example, Diag *diag)
{
    Arena *arena = reader->arena;
    const Example *model = &reader->model;
    for (const char *next = example->word; *next != '\0'; next++) {
        if (*next < 'A' || *next > 'Z')
            return refuse(reader, example, "has a character that is not a letter", diag);
        if (strchr(next + 1, *next) != NULL)
            return refuse(reader, example, arena_format(arena, "repeats '%c'", *next), diag);
    }
    char extra = example->word[strspn(example->word, model->word)];
    char missing = model->word[strspn(model->word, example->word)];
    if (extra == '\0' && missing == '\0')
        return true;
    const char *fault =
        missing != '\0' ? arena_format(arena, "lacks the '%c' of line %zu", missing, model->line)
                        : arena_format(arena, "has a '%c' that line %zu lacks", extra, model->line);
    return refuse(reader, example, fault, diag);
}

static bool read_ordering(Reader *reader, Example example, Diag *diag)
{
    char *capitals = arena_string(reader->arena, example.word);
    for (char *next = capitals; *next != '\0'; next++)
        *next = (char)toupper((unsigned char)*next);
    example.word = capitals;
    if (reader->model.word == NULL)
        reader->model = example;
    if (!check_ordering(reader, &example, diag))
        return false;

    size_t number = key_table_add_string(&reader->seen, capitals);
    if (number < reader->winner_count) {
        diag_error(diag, (SourcePosition){reader->path, example.line, 0},
                   "%s is on both sides: a loser here, and a winner on line %zu", capitals,
                   reader->orderings.items[number].line);
        diag_help(diag, "remove one of the two");
        return false;
    }
    if (number == reader->orderings.count)
        ARRAY_PUSH(reader->arena, &reader->orderings, example);
    return true;
}

static bool read_side(Reader *reader, const ExampleList *side, const char *name, Diag *diag)
{
    size_t count_before = reader->orderings.count;
    for (size_t i = 0; i < side->count; i++) {
        if (!read_ordering(reader, side->items[i], diag))
            return false;
    }
    if (reader->orderings.count == count_before) {
        diag_error(diag, IN_FILE(reader->path), "the file has no %s", name);
        diag_help(diag, "list winners after the line '++', and losers after the line '--'");
        return false;
    }
    return true;
}

static bool read_orderings(Reader *reader, const Examples *examples, Diag *diag)
{
    if (examples->positives.count + examples->negatives.count > EXPLAIN_MAX_ORDERINGS) {
        diag_error(diag, IN_FILE(reader->path), "the file has more than %d orderings",
                   EXPLAIN_MAX_ORDERINGS);
        diag_help(diag, "keep a random sample of them; a few thousand are enough");
        return false;
    }
    if (!read_side(reader, &examples->positives, "winners", diag))
        return false;
    reader->winner_count = reader->orderings.count;
    return read_side(reader, &examples->negatives, "losers", diag);
}

static Evidence split_orderings(const Reader *reader)
{
    const char *model = reader->model.word;
    const char **names = ARENA_NEW(reader->arena, const char *, ORDERING_MAX_LENGTH);
    if (strlen(model) == HEURISTIC_COUNT && strpbrk(model, "RSTUVWXYZ") == NULL) {
        for (size_t letter = 0; letter < HEURISTIC_COUNT; letter++)
            names[letter] = heuristic_name((uint8_t)letter);
    }
    Evidence evidence = {.names = names};
    bool holds_out = reader->winner_count >= LEAST_TO_HOLD_OUT &&
                     reader->orderings.count - reader->winner_count >= LEAST_TO_HOLD_OUT;
    for (size_t i = 0; i < reader->orderings.count; i++) {
        bool is_fresh = holds_out && i % HOLD_OUT_ONE_IN == 0;
        Observations *part = is_fresh ? &evidence.fresh : &evidence.fitted;
        ARRAY_PUSH(
            reader->arena, part,
            (Observation){reader->orderings.items[i].word, i < reader->winner_count ? 0 : 1});
    }
    return evidence;
}

bool explain_examples(Arena *arena, const Examples *examples, const RuleOptions *options,
                      Explanation *out, Diag *diag)
{
    Reader reader = {.arena = arena, .path = examples->path, .seen = {.arena = arena}};
    if (!read_orderings(&reader, examples, diag))
        return false;
    Evidence evidence = split_orderings(&reader);
    *out = explanation_start();
    const OrderRule *chosen = NULL;
    if (!rules_infer(arena, &evidence, options, out, &chosen, diag))
        return false;

    const char *tested =
        evidence.fresh.count > 0
            ? arena_format(arena, "and tested on %zu held out", evidence.fresh.count)
            : "too few to hold any out, so their accuracy is only that of the fit";
    out->head.summary =
        arena_format(arena, "The rules were fitted to %zu winners and %zu losers, %s.%s",
                     out->head.winners, out->head.losers, tested, rules_caveat(out));
    return true;
}
