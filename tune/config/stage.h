/* stage.h: the part of a config that names an evaluator and what it is to score. */
#ifndef TUNE_CONFIG_STAGE_H
#define TUNE_CONFIG_STAGE_H
#include "base/settings.h"

typedef enum {
    EVALUATOR_BUILTIN,
    EVALUATOR_COMMAND,
    EVALUATOR_SUPERPMI,
    EVALUATOR_KIND_COUNT,
} EvaluatorKind;

extern const char *const evaluator_names[EVALUATOR_KIND_COUNT];

typedef ARRAY(const char *) Paths;

typedef struct {
    const char *name;
    double weight;
    SourcePosition position;
    Paths paths; /* for the built-in evaluator */
} CorpusConfig;

typedef struct {
    EvaluatorKind evaluator;
    size_t letter_count;
    const Setting *target; /* that the corpora must be for, or NULL */
    ARRAY(CorpusConfig) corpora;
} StageConfig;

/* Reads the keys evaluator, target, corpora, command and superpmi of a map. */
bool stage_config_read(Arena *arena, const Setting *map, StageConfig *stage, Diag *diag);
#endif
