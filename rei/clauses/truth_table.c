#include "rei/clauses/truth_table.h"

#include <ctype.h>
#include <string.h>

#include "base/key_table.h"

typedef struct {
    Arena *arena;
    TruthTable table;
    ARRAY(const char *) words;
    ARRAY(char) letters;
    size_t longest;
    KeyTable seen; /* vectors */
} Builder;

static void add_row(Builder *builder, Clause clause, const uint64_t *row)
{
    size_t known = builder->seen.keys.count;
    if (key_table_add(&builder->seen, row, builder->table.width * sizeof *row) < known)
        return;
    ARRAY_PUSH(builder->arena, &builder->table.clauses, clause);
    ARRAY_PUSH(builder->arena, &builder->table.rows, row);
}

static void add_clause(Builder *builder, Clause clause)
{
    uint64_t *row = ARENA_NEW(builder->arena, uint64_t, builder->table.width);
    for (size_t i = 0; i < builder->words.count; i++)
        row[i / 64] |= (uint64_t)clause_holds(&clause, builder->words.items[i]) << i % 64;
    add_row(builder, clause, row);
}

static void add_pairs(Builder *builder, ClauseKind kind)
{
    const char *letters = builder->letters.items;
    for (size_t first = 0; first < builder->letters.count; first++) {
        for (size_t second = 0; second < builder->letters.count; second++)
            add_clause(builder, (Clause){kind, false, letters[first], letters[second], 0});
    }
}

static void add_places(Builder *builder)
{
    for (size_t places = 1; places <= builder->longest && places <= UINT8_MAX; places++) {
        for (size_t i = 0; i < builder->letters.count; i++) {
            char letter = builder->letters.items[i];
            add_clause(builder, (Clause){CLAUSE_WITHIN_FIRST, false, letter, 0, (uint8_t)places});
        }
    }
}

static void add_negations(Builder *builder)
{
    const TruthTable *table = &builder->table;
    size_t count = table->clauses.count;
    for (size_t i = 0; i < count; i++) {
        Clause clause = table->clauses.items[i];
        clause.is_negated = true;
        uint64_t *row = ARENA_NEW(builder->arena, uint64_t, table->width);
        for (size_t block = 0; block < table->width; block++)
            row[block] = table->rows.items[i][block] ^ table->all[block];
        add_row(builder, clause, row);
    }
}

static void list_words(Builder *builder, const ExampleList *list, bool is_positive)
{
    for (size_t i = 0; i < list->count; i++) {
        size_t index = builder->words.count;
        builder->table.all[index / 64] |= (uint64_t)1 << index % 64;
        builder->table.labels[index / 64] |= (uint64_t)is_positive << index % 64;
        ARRAY_PUSH(builder->arena, &builder->words, list->items[i].word);
    }
}

static void list_letters(Builder *builder)
{
    bool occurs[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < builder->words.count; i++) {
        const char *word = builder->words.items[i];
        size_t length = 0;
        while (word[length] != '\0')
            occurs[(unsigned char)word[length++]] = true;
        if (length > builder->longest)
            builder->longest = length;
    }
    for (int letter = 0; letter <= INT8_MAX; letter++) {
        if (occurs[letter] && isalnum(letter))
            ARRAY_PUSH(builder->arena, &builder->letters, (char)letter);
    }
}

TruthTable truth_table_build(Arena *arena, const Examples *examples)
{
    size_t width = (examples->positives.count + examples->negatives.count + 63) / 64;
    Builder builder = {.arena = arena, .seen = {.arena = arena}, .table = {.width = width}};
    builder.table.labels = ARENA_NEW(arena, uint64_t, width);
    builder.table.all = ARENA_NEW(arena, uint64_t, width);
    key_table_add(&builder.seen, builder.table.all, width * sizeof(uint64_t));
    list_words(&builder, &examples->positives, true);
    list_words(&builder, &examples->negatives, false);
    key_table_add(&builder.seen, builder.table.all, width * sizeof(uint64_t));
    list_letters(&builder);

    add_pairs(&builder, CLAUSE_BEFORE);
    add_places(&builder);
    add_pairs(&builder, CLAUSE_DIRECTLY_BEFORE);
    add_negations(&builder);
    return builder.table;
}
