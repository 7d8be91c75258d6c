#include "tests/support/random_examples.h"

#include <stdlib.h>

#include "base/key_table.h"
#include "base/pattern.h"

enum {
    DRAWS_PER_EXAMPLE = 10,
};

static char random_letter(const ExampleShape *shape, Random *random)
{
    return (char)('a' + random_below(random, shape->alphabet));
}

static const char *random_regex(Arena *arena, const ExampleShape *shape, size_t letters,
                                Random *random)
{
    static const char *const repeats[] = {"", "", "", "?", "*", "*"};
    const char *repeat = repeats[random_below(random, 6)];
    if (letters == 1)
        return arena_format(arena, "%c%s", random_letter(shape, random), repeat);
    size_t on_left = 1 + random_below(random, letters - 1);
    const char *left = random_regex(arena, shape, on_left, random);
    const char *right = random_regex(arena, shape, letters - on_left, random);
    return arena_format(arena, "(%s%s%s)%s", left, random_chance(random, 0.4) ? "|" : "", right,
                        repeat);
}

static char *random_word(Arena *arena, const ExampleShape *shape, Random *random)
{
    size_t length = random_below(random, shape->max_length + 1);
    char *word = ARENA_NEW(arena, char, length + 1);
    for (size_t i = 0; i < length; i++)
        word[i] = random_letter(shape, random);
    return word;
}

Examples random_examples(Arena *arena, const ExampleShape *shape, Random *random)
{
    Pattern *planted = NULL;
    if (shape->planted_letters > 0) {
        Diag diag;
        const char *regex = random_regex(arena, shape, shape->planted_letters, random);
        planted = pattern_compile(regex, NO_POSITION, &diag);
        if (planted == NULL)
            abort();
    }

    Examples examples = {0};
    KeyTable taken = {.arena = arena};
    for (size_t i = 0; i < DRAWS_PER_EXAMPLE * shape->count && taken.keys.count < shape->count;
         i++) {
        const char *word = random_word(arena, shape, random);
        bool is_positive =
            planted != NULL ? pattern_matches(planted, word) : random_chance(random, 0.5);
        ExampleList *side = is_positive ? &examples.positives : &examples.negatives;
        if (2 * side->count < shape->count && key_table_find_string(&taken, word) == KEY_ABSENT) {
            key_table_add_string(&taken, word);
            ARRAY_PUSH(arena, side, (Example){.word = word});
        }
    }
    pattern_free(planted);
    return examples;
}
