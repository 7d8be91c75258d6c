/* corpus.c: reading a corpus from files and folders, and hashing it. The format is under lir/. */
#include "ir/corpus.h"

#include <string.h>
#include <xxhash.h>

#include "base/files.h"
#include "base/text.h"

static bool read_file(Arena *arena, const char *path, Corpus *corpus, Diag *diag)
{
    Arena text_arena = {0};
    char *text = text_read_file(&text_arena, path, MAX_LIR_BYTES, diag);
    bool is_read = text != NULL && corpus_parse(arena, text, path, corpus, diag);
    arena_free(&text_arena);
    return is_read;
}

bool corpus_read(Arena *arena, const char *path, Corpus *corpus, Diag *diag)
{
    TextList files = {0};
    if (!folder_list(arena, path, ".lir", &files))
        return read_file(arena, path, corpus, diag);
    if (files.count == 0) {
        diag_error(diag, IN_FILE(path), "the folder holds no .lir file");
        diag_help(diag, "name a folder that does, or make one with 'lsratune import'");
        return false;
    }
    for (size_t i = 0; i < files.count; i++) {
        if (!read_file(arena, files.items[i], corpus, diag))
            return false;
    }
    return true;
}

#define MOVE_ARRAY(arena, array)                                                                \
    do {                                                                                        \
        (array).items = arena_copy(arena, (array).items, (array).count, sizeof *(array).items); \
        (array).capacity = (array).count;                                                       \
    } while (0)

void corpus_add_method(Arena *arena, Corpus *corpus, Method method)
{
    MOVE_ARRAY(arena, method.values);
    MOVE_ARRAY(arena, method.blocks);
    MOVE_ARRAY(arena, method.edges);
    MOVE_ARRAY(arena, method.instructions);
    MOVE_ARRAY(arena, method.operands);
    ARRAY_PUSH(arena, &corpus->methods, method);
}

/* Fields are hashed as numbers, so that neither padding nor layout counts. */
#define HASH_FIELDS(hash, ...) \
    XXH3_64bits_withSeed((uint64_t[]){__VA_ARGS__}, sizeof((uint64_t[]){__VA_ARGS__}), (hash))

static uint64_t bits_of(double number)
{
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static uint64_t hash_operands(const Operand *operands, size_t count, uint64_t hash)
{
    /* Uses before definitions, as a file gives them. */
    uint64_t places[MAX_OPERANDS] = {0};
    uint64_t use_count = 0;
    for (size_t i = 0; i < count; i++) {
        const Operand *use = &operands[i];
        if (use->is_definition)
            continue;
        places[i] = ++use_count;
        hash = HASH_FIELDS(hash, use->value, use->permitted, use->is_optional, use->is_delay_free);
    }
    for (size_t i = 0; i < count; i++) {
        const Operand *definition = &operands[i];
        uint64_t tied = definition->tied != NOT_TIED ? places[definition->tied] : 0;
        if (definition->is_definition)
            hash = HASH_FIELDS(hash, definition->value, definition->permitted,
                               definition->is_optional, definition->constant, tied);
    }
    return hash;
}

static uint64_t hash_body(const Method *method, uint64_t hash)
{
    if (method->target->is_managed)
        hash = HASH_FIELDS(hash, true);
    for (size_t i = 0; i < method->values.count; i++) {
        const Value *value = &method->values.items[i];
        hash = HASH_FIELDS(hash, value->kind, value->class_index, value->width, value->incoming);
    }
    for (size_t i = 0; i < method->blocks.count; i++) {
        const Block *block = &method->blocks.items[i];
        hash =
            HASH_FIELDS(hash, bits_of(block->weight), block->instruction_count, block->edge_count);
    }
    for (size_t i = 0; i < method->edges.count; i++) {
        const Edge *edge = &method->edges.items[i];
        hash = HASH_FIELDS(hash, edge->target, edge->is_handler, bits_of(edge->probability));
    }
    for (size_t i = 0; i < method->instructions.count; i++) {
        const Instruction *at = &method->instructions.items[i];
        hash = HASH_FIELDS(hash, at->kills, at->is_copy, at->is_branch, at->cost, at->folded_cost);
        if (at->operand_count > 0)
            hash = hash_operands(method_operands(method, at), at->operand_count, hash);
    }
    return hash;
}

static uint64_t hash_method(const Method *method, uint64_t hash)
{
    hash = XXH3_64bits_withSeed(method->name, strlen(method->name), hash);
    hash = XXH3_64bits_withSeed(method->source_name, strlen(method->source_name), hash);
    return hash_body(method, HASH_FIELDS(hash, bits_of(method->weight), method->reserved));
}

uint64_t method_body_hash(const Method *method)
{
    return hash_body(method, method->reserved);
}

uint64_t corpus_hash(const Corpus *corpus)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < corpus->methods.count; i++)
        hash = hash_method(&corpus->methods.items[i], hash);
    return hash;
}

size_t corpus_instruction_count(const Corpus *corpus)
{
    size_t count = 0;
    for (size_t i = 0; i < corpus->methods.count; i++)
        count += corpus->methods.items[i].instructions.count;
    return count;
}
