#include "rei/closure.h"

#include <string.h>

#include "base/key_table.h"

#define TOO_MANY UINT32_MAX

/* A word of the closure, by its number in order of discovery. */
typedef struct {
    uint32_t without_last;
    uint32_t without_first;
    uint32_t last_letter; /* its UTF-8 bytes */
    uint32_t length;
    uint16_t number; /* in order of length */
} Word;

typedef struct {
    Arena *arena;
    KeyTable known; /* by without_last and last_letter */
    ARRAY(Word) words;
    ARRAY(uint32_t) examples;
} Closure;

/* Adds the word that is `stem` and then `letter`, and all its suffixes. */
static uint32_t extend(Closure *closure, uint32_t stem, uint32_t letter)
{
    const uint32_t key[] = {stem, letter};
    size_t known = key_table_find(&closure->known, key, sizeof key);
    if (known != KEY_ABSENT)
        return (uint32_t)known + 1;

    Word shorter = closure->words.items[stem];
    uint32_t suffix =
        stem == EMPTY_WORD ? EMPTY_WORD : extend(closure, shorter.without_first, letter);
    if (suffix == TOO_MANY || closure->words.count == INFER_MAX_CLOSURE)
        return TOO_MANY;
    ARRAY_PUSH(closure->arena, &closure->words,
               (Word){stem, suffix, letter, shorter.length + 1, 0});
    return (uint32_t)key_table_add(&closure->known, key, sizeof key) + 1;
}

static uint32_t take_letter(const char **text)
{
    size_t length = letter_length(*text);
    uint32_t letter = 0;
    memcpy(&letter, *text, length);
    *text += length;
    return letter;
}

static bool add_side(Closure *closure, const ExampleList *side, const char *path, Diag *diag)
{
    for (size_t i = 0; i < side->count; i++) {
        uint32_t word = EMPTY_WORD;
        for (const char *rest = side->items[i].word; *rest != '\0' && word != TOO_MANY;)
            word = extend(closure, word, take_letter(&rest));
        if (word == TOO_MANY) {
            diag_error(diag, (SourcePosition){.path = path, .line = side->items[i].line},
                       "the closure is too large: with this word the examples have more than %d "
                       "distinct substrings",
                       INFER_MAX_CLOSURE);
            diag_help(diag, "use fewer or shorter words");
            return false;
        }
        ARRAY_PUSH(closure->arena, &closure->examples, word);
    }
    return true;
}

/* Returns the words in their new order. */
static const Word **number_by_length(Closure *closure)
{
    size_t count = closure->words.count;
    uint16_t *next_number = ARENA_NEW(closure->arena, uint16_t, count + 1);
    for (size_t i = 0; i < count; i++)
        next_number[closure->words.items[i].length + 1]++;
    for (size_t length = 1; length < count; length++)
        next_number[length] += next_number[length - 1];

    const Word **sorted = ARENA_NEW(closure->arena, const Word *, count);
    for (size_t i = 0; i < count; i++) {
        Word *word = &closure->words.items[i];
        word->number = next_number[word->length]++;
        sorted[word->number] = word;
    }
    return sorted;
}

static void list_splits(const Closure *closure, const Word *word, WordSplit *splits)
{
    const Word *prefix = word;
    const Word *suffix = word;
    for (uint32_t cut = 0; cut <= word->length; cut++) {
        splits[word->length - cut].left = prefix->number;
        splits[cut].right = suffix->number;
        prefix = &closure->words.items[prefix->without_last];
        suffix = &closure->words.items[suffix->without_first];
    }
}

/* Two words commute exactly when they are powers of one word. */
static uint16_t find_root(const Word *word, const WordSplit *splits)
{
    for (uint32_t cut = 1; cut < word->length; cut++) {
        WordSplit mirrored = splits[word->length - cut];
        if (splits[cut].left == mirrored.right && splits[cut].right == mirrored.left)
            return splits[cut].left;
    }
    return word->number;
}

static void build_guide(const Closure *closure, const Word **sorted, Problem *problem)
{
    uint32_t size = (uint32_t)closure->words.count;
    uint32_t *first_split = ARENA_NEW(closure->arena, uint32_t, size + 1);
    for (uint32_t word = 0; word < size; word++)
        first_split[word + 1] = first_split[word] + sorted[word]->length + 1;

    WordSplit *splits = ARENA_NEW(closure->arena, WordSplit, first_split[size]);
    uint16_t *roots = ARENA_NEW(closure->arena, uint16_t, size);
    for (uint32_t word = 0; word < size; word++) {
        list_splits(closure, sorted[word], splits + first_split[word]);
        roots[word] = find_root(sorted[word], splits + first_split[word]);
    }

    problem->guide.size = size;
    problem->guide.width = (size + LIMB_BITS - 1) / LIMB_BITS;
    problem->guide.first_split = first_split;
    problem->guide.splits = splits;
    problem->roots = roots;
}

static void list_letters(const Closure *closure, const Word **sorted, Problem *problem)
{
    problem->letters = ARENA_NEW(closure->arena, const char *, closure->words.count);
    for (size_t word = 1; word < closure->words.count && sorted[word]->length == 1; word++) {
        char text[sizeof(uint32_t) + 1] = "";
        memcpy(text, &sorted[word]->last_letter, sizeof(uint32_t));
        problem->letters[problem->letter_count++] = arena_string(closure->arena, text);
    }
}

/* Lists each word once, however often the examples repeat it. */
static bool list_examples(const Closure *closure, const Examples *examples, Guide *guide,
                          Diag *diag)
{
    uint16_t *words = ARENA_NEW(closure->arena, uint16_t, guide->size);
    uint64_t positives[MAX_WIDTH] = {0};
    uint64_t negatives[MAX_WIDTH] = {0};
    for (size_t i = 0; i < closure->examples.count; i++) {
        uint16_t word = closure->words.items[closure->examples.items[i]].number;
        bool is_positive = i < examples->positives.count;
        uint64_t *side = is_positive ? positives : negatives;
        if (!is_positive && row_bit(positives, word)) {
            diag_error(diag, IN_FILE(examples->path), "the word \"%.200s\" is on both sides",
                       examples->negatives.items[i - examples->positives.count].word);
            diag_help(diag, "remove one of the two");
            return false;
        }
        if (row_bit(side, word))
            continue;
        row_add(side, word);
        words[guide->example_count++] = word;
        guide->positive_count += is_positive;
    }
    guide->examples = words;
    return true;
}

bool closure_build(Arena *arena, const Examples *examples, Problem *problem, Diag *diag)
{
    Closure closure = {.arena = arena, .known = {.arena = arena}};
    ARRAY_PUSH(arena, &closure.words, (Word){0});
    if (!add_side(&closure, &examples->positives, examples->path, diag) ||
        !add_side(&closure, &examples->negatives, examples->path, diag))
        return false;

    const Word **sorted = number_by_length(&closure);
    build_guide(&closure, sorted, problem);
    list_letters(&closure, sorted, problem);
    return list_examples(&closure, examples, &problem->guide, diag);
}
