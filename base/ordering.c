#include "base/ordering.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

static_assert(sizeof(Candidate) == sizeof(Ordering) + 1 + CANDIDATE_NUMBERS * sizeof(Number),
              "candidates are hashed as bytes");

Ordering ordering_default(size_t length)
{
    assert(length <= ORDERING_MAX_LENGTH);
    Ordering ordering = {.length = (uint8_t)length};
    for (size_t i = 0; i < length; i++)
        ordering.step[i] = (uint8_t)i;
    return ordering;
}

Ordering ordering_random(size_t length, Random *random)
{
    Ordering ordering = ordering_default(length);
    for (size_t i = 1; i < length; i++)
        ordering_move(&ordering, i, random_below(random, i + 1));
    return ordering;
}

OrderingText ordering_text(const Ordering *ordering)
{
    OrderingText text = {{0}};
    for (size_t i = 0; i < ordering->length; i++)
        text.letters[i] = (char)('A' + ordering->step[i]);
    return text;
}

bool ordering_equals(const Ordering *left, const Ordering *right)
{
    return memcmp(left, right, sizeof *left) == 0;
}

size_t ordering_position(const Ordering *ordering, uint8_t letter)
{
    const uint8_t *found = memchr(ordering->step, letter, ordering->length);
    assert(found != NULL);
    return (size_t)(found - ordering->step);
}

void ordering_move(Ordering *ordering, size_t from, size_t to)
{
    uint8_t *step = ordering->step;
    uint8_t moved = step[from];
    if (from < to)
        memmove(step + from, step + from + 1, to - from);
    else
        memmove(step + to + 1, step + to, from - to);
    step[to] = moved;
}

bool candidate_has_genes(const Candidate *candidate)
{
    Candidate plain = {.ordering = candidate->ordering};
    return memcmp(candidate, &plain, sizeof plain) != 0;
}

void number_space_apply(const NumberSpace *space, Candidate *candidate)
{
    for (size_t i = 0; i < CANDIDATE_NUMBERS; i++) {
        bool is_kept = space->freedoms[i] != NUMBER_FIXED && candidate->numbers[i] != 0;
        candidate->numbers[i] = is_kept ? candidate->numbers[i] : space->values[i];
    }
}

/* The first letter of the alphabet that `text` lacks, or 0. */
static int first_missing(const char *text, size_t length)
{
    for (int letter = 'A'; letter < 'A' + (int)length; letter++) {
        if (strchr(text, letter) == NULL && strchr(text, tolower(letter)) == NULL)
            return letter;
    }
    return 0;
}

bool ordering_parse(const char *text, size_t length, SourcePosition position, Ordering *out,
                    Diag *diag)
{
    int last = 'A' + (int)length - 1;
    int missing = first_missing(text, length);
    Ordering parsed = {0};
    for (const char *next = text; *next != '\0'; next++) {
        int letter = toupper((unsigned char)*next);
        if (letter < 'A' || letter > last) {
            diag_error(diag, position, "character %td of ordering '%s' is not one of A to %c",
                       next - text + 1, text, last);
            diag_help(diag, "write each of the letters A to %c once, with nothing between", last);
            return false;
        }
        if (memchr(parsed.step, letter - 'A', parsed.length) != NULL) {
            diag_error(diag, position, "ordering '%s' repeats '%c'", text, letter);
            if (missing != 0)
                diag_help(diag, "replace one '%c' with the missing '%c'", letter, missing);
            else
                diag_help(diag, "remove one '%c'", letter);
            return false;
        }
        parsed.step[parsed.length++] = (uint8_t)(letter - 'A');
    }
    if (missing != 0) {
        diag_error(diag, position, "ordering '%s' has %d of %zu letters", text, parsed.length,
                   length);
        diag_help(diag, "add the missing '%c': each of A to %c must appear once", missing, last);
        return false;
    }
    *out = parsed;
    return true;
}
