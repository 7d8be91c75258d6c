/* read_method.c: the lines that make a method's frame: its heading, values and blocks. */
#include <string.h>

#include "base/memory.h"
#include "ir/lir/reader.h"

#define NAME_RULE "use up to 60 letters, digits, '_' and '.'"

enum {
    LONGEST_NAME = 60, /* which a Label holds */
};

typedef enum {
    METHOD_WEIGHT,
    METHOD_RESERVED,
    METHOD_MANAGED,
    METHOD_REFERENCE,
    METHOD_REFERENCE_SPILLS,
} MethodAttribute;

static const char *const method_attributes[] = {
    [METHOD_WEIGHT] = "weight=",
    [METHOD_RESERVED] = "reserved=",
    [METHOD_MANAGED] = "managed",
    [METHOD_REFERENCE] = "reference=",
    [METHOD_REFERENCE_SPILLS] = "reference_spills",
};

static bool read_method_attribute(LirReader *reader, const Word *word, Attributes *known)
{
    Method *method = &reader->draft.method;
    Attribute attribute;
    if (!lir_attribute(reader, word, known, &attribute))
        return false;
    switch (attribute.index) {
    case METHOD_WEIGHT:
        return lir_number(reader, word, attribute.value, MAX_WEIGHT, &method->weight);
    case METHOD_RESERVED:
        return lir_set(reader, word, attribute.value, &method->reserved);
    case METHOD_MANAGED:
        method->target = target_for_managed(reader->corpus->target);
        return true;
    case METHOD_REFERENCE:
        method->has_reference = true;
        return lir_number(reader, word, attribute.value, MAX_WEIGHT, &method->reference_score);
    default:
        method->reference_spills = true;
        return true;
    }
}

static void drop_stale_reference(LirReader *reader, Method *method)
{
    if (!method->has_reference || reader->pricing_hash == reader->corpus->target->pricing_hash)
        return;
    method->has_reference = false;
    method->reference_spills = false;
    method->reference_score = 0;
    reader->corpus->stale_reference_count++;
}

bool lir_read_method(LirReader *reader)
{
    if (!lir_finish_method(reader))
        return false;
    reader->has_draft = true;
    reader->draft = (Draft){
        .method.name = arena_string(reader->arena, lir_word(reader, 1)->text),
        .method.target = reader->corpus->target,
        .method.position = reader->lines.position,
        .method.weight = 1,
        .value_names.arena = reader->draft_arena,
        .block_names.arena = reader->draft_arena,
    };
    Attributes known = {method_attributes, COUNT_OF(method_attributes),
                        "quote a name that has spaces", 0};
    for (size_t i = 2; i < lir_word_count(reader); i++) {
        if (!read_method_attribute(reader, lir_word(reader, i), &known))
            return false;
    }
    drop_stale_reference(reader, &reader->draft.method);
    return true;
}

bool lir_read_source(LirReader *reader)
{
    if (reader->draft.method.source_name != NULL)
        return lir_refuse(reader, lir_word(reader, 0),
                          "the method has a second line that starts with", "keep one of the two");
    reader->draft.method.source_name = arena_string(reader->arena, lir_word(reader, 1)->text);
    return true;
}

static bool declare(LirReader *reader, const Word *word, KeyTable *names, const char *name,
                    size_t length)
{
    if (length == 0 || length > LONGEST_NAME)
        return lir_refuse(reader, word, "bad name", NAME_RULE);
    size_t count = names->keys.count;
    return key_table_add(names, name, length) == count ||
           lir_refuse(reader, word, "the method already has", "choose another name");
}

static bool read_type(const LirReader *reader, Word *word, Value *value)
{
    char *colon = strchr(word->text, ':');
    uint64_t width = 0;
    if (colon == NULL || !text_to_unsigned(colon + 1, &width) || width == 0 || width > UINT8_MAX)
        return lir_refuse(reader, word, "expected a type or a value, but found",
                          "write a class and a width of 1 to 255 bytes, then names: int:8 %x %y");
    *colon = '\0';
    const Target *target = reader->corpus->target;
    const RegisterClass *class = target_find_class(target, word->text);
    if (class == NULL) {
        const char *names[MAX_CLASSES];
        for (size_t i = 0; i < target->class_count; i++)
            names[i] = target->classes[i].name;
        lir_refuse(reader, word, "the target has no class", "");
        diag_suggest(reader->diag, word->text, names, target->class_count);
        return false;
    }
    value->class_index = (uint8_t)(class - target->classes);
    value->width = (uint8_t)width;
    return true;
}

static bool read_value(LirReader *reader, const Word *word, Value value)
{
    Draft *draft = &reader->draft;
    if (value.width == 0)
        return lir_refuse(reader, word, "no type comes before", "write one, as in int:8 %x");
    const char *name = word->text + 1;
    size_t length = lir_name_length(name);
    if (name[length] == '@') {
        RegSet incoming = 0;
        if (!lir_set(reader, word, name + length + 1, &incoming))
            return false;
        if (value.kind != VALUE_PARAMETER || !regset_is_single(incoming))
            return lir_refuse(reader, word, "only a parameter arrives, and in one register:",
                              "write it as in 'param int:8 %x@rdi'");
        value.incoming = regset_lowest(incoming);
    } else if (name[length] != '\0') {
        return lir_refuse(reader, word, "bad name", NAME_RULE);
    }
    if (!declare(reader, word, &draft->value_names, name, length))
        return false;
    method_add_value(reader->draft_arena, &draft->method, value);
    ARRAY_PUSH(reader->draft_arena, &draft->value_lines, reader->lines.position.line);
    return true;
}

bool lir_read_values(LirReader *reader)
{
    Value value = {
        .kind = lir_word_is(lir_word(reader, 0), "param") ? VALUE_PARAMETER : VALUE_LOCAL,
        .incoming = NO_REGISTER,
    };
    for (size_t i = 1; i < lir_word_count(reader); i++) {
        Word *word = lir_word(reader, i);
        if (!(lir_is_value(word) ? read_value(reader, word, value)
                                 : read_type(reader, word, &value)))
            return false;
    }
    return true;
}

static bool read_edge(LirReader *reader, const Word *word)
{
    size_t length = lir_name_length(word->text);
    const char *rest = word->text + length;
    Edge edge = {.probability = 1, .is_handler = text_equals(rest, ":handler")};
    if (length == 0 || (rest[0] != '\0' && rest[0] != ':'))
        return lir_refuse(reader, word, "bad edge", "write NAME, NAME:0.5 or NAME:handler");
    if (rest[0] == ':' && !edge.is_handler &&
        !lir_number(reader, word, rest + 1, MAX_WEIGHT, &edge.probability))
        return false;
    Arena *arena = reader->draft_arena;
    method_add_edge(arena, &reader->draft.method, edge);
    ARRAY_PUSH(arena, &reader->draft.edge_targets, arena_substring(arena, word->text, length));
    return true;
}

bool lir_read_block(LirReader *reader)
{
    Draft *draft = &reader->draft;
    const Word *name = lir_word(reader, 1);
    size_t length = lir_name_length(name->text);
    if (!declare(reader, name, &draft->block_names, name->text,
                 name->text[length] == '\0' ? length : 0))
        return false;

    static const char *const attributes[] = {"weight="};
    Attributes known = {attributes, COUNT_OF(attributes), "edges come after '->' and a space", 0};
    double weight = 1;
    size_t next = 2;
    for (; next < lir_word_count(reader) && !lir_word_is(lir_word(reader, next), "->"); next++) {
        const Word *word = lir_word(reader, next);
        Attribute attribute;
        if (!lir_attribute(reader, word, &known, &attribute) ||
            !lir_number(reader, word, attribute.value, MAX_WEIGHT, &weight))
            return false;
    }
    method_add_block(reader->draft_arena, &draft->method, weight);
    ARRAY_PUSH(reader->draft_arena, &draft->block_lines, reader->lines.position.line);
    for (next++; next < lir_word_count(reader); next++) {
        if (!read_edge(reader, lir_word(reader, next)))
            return false;
    }
    return true;
}

static bool resolve_edges(LirReader *reader, BlockId source)
{
    Draft *draft = &reader->draft;
    const Block *block = &draft->method.blocks.items[source];
    for (size_t i = block->first_edge; i < block->first_edge + block->edge_count; i++) {
        size_t target = key_table_find_string(&draft->block_names, draft->edge_targets.items[i]);
        if (target == KEY_ABSENT) {
            SourcePosition position = {.path = reader->lines.position.path,
                                       .line = draft->block_lines.items[source]};
            diag_error(reader->diag, position, "the method has no block '%s'",
                       draft->edge_targets.items[i]);
            diag_help(reader->diag, "add the block, or correct the edge");
            return false;
        }
        draft->method.edges.items[i].target = (BlockId)target;
    }
    return true;
}

static bool is_numbered(const char *name, const char *prefix, size_t number)
{
    if (!text_starts_with(name, prefix))
        return false;
    const char *digits = name + strlen(prefix);
    uint64_t found = 0;
    return text_to_unsigned(digits, &found) && found == number &&
           (digits[0] != '0' || digits[1] == '\0');
}

/* NULL if each name is the prefix and its own index, as in all that importers write. */
static const char **kept_names(Arena *arena, const KeyTable *table, const char *prefix)
{
    size_t numbered = 0;
    while (numbered < table->keys.count &&
           is_numbered(table->keys.items[numbered].bytes, prefix, numbered))
        numbered++;
    if (numbered == table->keys.count)
        return NULL;
    const char **names = ARENA_NEW(arena, const char *, table->keys.count);
    for (size_t i = 0; i < table->keys.count; i++)
        names[i] = arena_string(arena, table->keys.items[i].bytes);
    return names;
}

bool lir_finish_method(LirReader *reader)
{
    if (!reader->has_draft)
        return true;
    Draft *draft = &reader->draft;
    Method *method = &draft->method;
    for (BlockId block = 0; block < method->blocks.count; block++) {
        if (!resolve_edges(reader, block))
            return false;
    }
    method->value_names = kept_names(reader->arena, &draft->value_names, "");
    method->block_names = kept_names(reader->arena, &draft->block_names, "b");
    MethodLines lines = {draft->value_lines.items, draft->block_lines.items,
                         draft->instruction_lines.items};
    if (!method_finish_from(method, &lines, reader->diag))
        return false;

    corpus_add_method(reader->arena, reader->corpus, *method);
    arena_reset(reader->draft_arena);
    reader->has_draft = false;
    return true;
}
