/* reader.h: what the parts of the .lir reader share. Each `lir_read_` function takes the line
 * that has just been split. */
#ifndef IR_LIR_READER_H
#define IR_LIR_READER_H
#include "ir/corpus.h"
#include "ir/lir/words.h"

typedef ARRAY(size_t) LineNumbers;

/* An opcode's defaults, which an instruction may override. */
typedef struct {
    Instruction instruction;
    bool has_cost;
    bool has_folded_cost;
    uint32_t constant; /* which only an instruction gives */
} OpcodeDefaults;

/* The method being read. It grows in an arena of its own, and is copied out at its exact size. */
typedef struct {
    Method method;
    KeyTable value_names;
    KeyTable block_names;
    ARRAY(const char *) edge_targets; /* by edge: blocks may be named before they come */
    LineNumbers value_lines;
    LineNumbers block_lines;
    LineNumbers instruction_lines;
} Draft;

typedef struct {
    Arena *arena; /* the corpus's */
    Arena *file_arena;
    Arena *draft_arena;
    Corpus *corpus;
    Diag *diag;
    LineReader lines;
    const char *line; /* the latest, or NULL after the last */
    WordLine split;
    KeyTable opcode_names;
    ARRAY(OpcodeDefaults) opcodes;
    uint64_t pricing_hash; /* of the target that the reference scores were taken under */
    bool has_ended;
    bool has_draft;
    Draft draft;
} LirReader;

static inline size_t lir_word_count(const LirReader *reader)
{
    return reader->split.words.count;
}

static inline Word *lir_word(const LirReader *reader, size_t index)
{
    return &reader->split.words.items[index];
}

static inline bool lir_word_is(const Word *word, const char *keyword)
{
    return !word->is_quoted && word->text[0] == keyword[0] && text_equals(word->text, keyword);
}

static inline bool lir_is_value(const Word *word)
{
    return !word->is_quoted && word->text[0] == '%';
}

SourcePosition lir_position(const LirReader *reader, const Word *word);

/* Always false. The message is the cause followed by the word. */
bool lir_refuse(const LirReader *reader, const Word *word, const char *cause, const char *remedy);

/* The attributes that a line may have. The name of one that takes a value ends in '='. */
typedef struct {
    const char *const *names;
    size_t count;
    const char *hint; /* for a word that may not be meant as an attribute at all */
    unsigned seen;    /* a bit for each that the line has had so far */
} Attributes;

typedef struct {
    size_t index;      /* among the names */
    const char *value; /* what follows the '=' */
} Attribute;

/* Refuses an attribute that is unknown or repeated. */
bool lir_attribute(const LirReader *reader, const Word *word, Attributes *known, Attribute *out);

/* Parts of a word. The number must be from 0 to `most`. */
bool lir_number(const LirReader *reader, const Word *word, const char *text, double most,
                double *out);
bool lir_set(const LirReader *reader, const Word *word, const char *text, RegSet *out);

/* The length of the name of a value or block that the text starts with. */
size_t lir_name_length(const char *text);

bool lir_read_method(LirReader *reader);
bool lir_read_source(LirReader *reader);
bool lir_read_values(LirReader *reader);
bool lir_read_block(LirReader *reader);
bool lir_read_opcode(LirReader *reader);
bool lir_read_instruction(LirReader *reader);

/* Validates the draft, if there is one, and moves it into the corpus. */
bool lir_finish_method(LirReader *reader);
#endif
