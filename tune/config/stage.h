/* stage.h: the part of a config that names an evaluator and what it is to score. */
#ifndef TUNE_CONFIG_STAGE_H
#define TUNE_CONFIG_STAGE_H
#include "fitness/program.h"
#include "ga/constraints.h"

enum {
    STAGE_MAX_CORPORA = 1000,
    STAGE_MAX_PATHS = 10000, /* of all its corpora */
    CONFIG_MAX_NAME_BYTES = 255,
};

typedef enum {
    EVALUATOR_BUILTIN,
    EVALUATOR_COMMAND,
    EVALUATOR_SUPERPMI,
    EVALUATOR_KIND_COUNT,
} EvaluatorKind;

extern const char *const evaluator_names[EVALUATOR_KIND_COUNT];

typedef struct {
    const char *name;
    double weight;
    SourcePosition position;
    TextList paths; /* a command's may be none */
} CorpusConfig;

typedef struct {
    EvaluatorKind evaluator;
    SourcePosition position;
    size_t letter_count;
    const Setting *target;          /* that the corpora must be for, or NULL */
    const ProgramSettings *program; /* NULL for the built-in evaluator */
    ARRAY(CorpusConfig) corpora;
} StageConfig;

/* Reads the keys evaluator, target, corpora, command and superpmi of a map. */
bool stage_config_read(Arena *arena, const Setting *map, StageConfig *stage, Diag *diag);

/* The name of a config or a corpus, which is shown on one line. `node` may be NULL. */
bool config_read_name(const Setting *node, const char **name, Diag *diag);

/* A corpus of weight 1, named after its first path. */
CorpusConfig corpus_config_of(Arena *arena, TextList paths, SourcePosition position);

/* Adds the precedences that the stage's evaluator needs. */
bool stage_config_constrain(const StageConfig *stage, Constraints *constraints, Diag *diag);
#endif
