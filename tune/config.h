/* config.h: a run config, read strictly from YAML. docs/tuning.md describes each key. */
#ifndef TUNE_CONFIG_H
#define TUNE_CONFIG_H
#include "fitness/gates.h"
#include "fitness/measure.h"
#include "fitness/program.h"
#include "ga/search.h"
#include "lsra/alphabet.h"
#include "rei/infer.h"

enum {
    CONFIG_MAX_CORPORA = 1000, /* of a stage */
    CONFIG_MAX_PATHS = 10000,  /* of all its corpora */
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

/* An evaluator, and what it is to score. */
typedef struct {
    EvaluatorKind evaluator;
    SourcePosition position;
    size_t letter_count;
    bool orders_heuristics;         /* a command's letters may stand for anything */
    const Setting *target;          /* that the corpora must be for, or NULL */
    const ProgramSettings *program; /* NULL for the built-in evaluator */
    ARRAY(CorpusConfig) corpora;
} StageConfig;

typedef struct {
    Objective objective;
    bool racing;
    bool races_by_size;    /* the config leaves it open */
    uint64_t check_one_in; /* candidates; 0 to check only those reported */
    uint64_t repeats;      /* of each measurement, if the evaluator proves noisy */
} FitnessConfig;

/* Work after the search that costs further evaluations. */
typedef struct {
    bool ablation;
    bool explanation;
    bool per_method;
    InferBackend backend;
} AnalysisConfig;

typedef ARRAY(Candidate) Candidates;

typedef struct {
    const char *name;
    const char *path; /* as the user gave it: a path, or the name of a bundled config */
    const char *file; /* absolute */
    const char *text;

    StageConfig first;
    bool has_second;
    StageConfig second;
    uint64_t finalists; /* that go on to the second stage */
    uint64_t probes;    /* orderings of varied quality, to see how well the stages agree */

    SearchSettings search;
    Alphabet alphabet;        /* RyuJIT's letters and the user's; empty for a command */
    bool has_extended;        /* a search for a policy follows that for an ordering */
    uint64_t extended_budget; /* that search's, unless the other's is less */
    bool is_extended;         /* this is the config of that search */
    uint8_t toggles;          /* the allocator options that are fixed, as in a Candidate */
    uint8_t free_toggles;     /* those that are searched */
    Candidate incumbent;
    bool is_portable; /* the search keeps to what an unpatched RyuJIT can run */
    FitnessConfig fitness;
    GateBounds gates;
    const Setting *hot_methods; /* a list of names, or NULL */
    AnalysisConfig analysis;
    const MeasureSettings *measure; /* NULL without that section */

    /* From the command line. */
    TextList corpus_paths;
    bool cold;
    Candidates starts; /* in place of earlier runs' winners */
} Config;

/* `name` is a path, or the name of a bundled config. Returns NULL on failure. */
Config *config_load(Arena *arena, const char *name, Diag *diag);

/* The same, for the text that the file at `path` once held. */
Config *config_parse(Arena *arena, const char *text, const char *path, Diag *diag);

/* Puts one corpus, of all these files and folders, in place of the first stage's, unless there are
 * none. */
void config_replace_corpora(Arena *arena, Config *config, TextList paths);

/* The flags that gave the paths above, each after a space, as a shell would take them. */
const char *config_corpus_flags(Arena *arena, const Config *config);

/* Whether every stage uses the built-in allocator, which alone has options. */
bool config_has_options(const Config *config);

/* Adds the precedences that the stages' evaluators and `is_portable` need. */
bool config_constrain(const Config *config, Constraints *constraints, Diag *diag);

/* Adds those that an unpatched RyuJIT needs. False if the constraints forbid them. */
bool constrain_for_unpatched_jit(Constraints *constraints);

/* The default ordering, with every option as in RyuJIT. */
Candidate config_baseline(const Config *config);

/* The candidate with the letters that it lacks, and the genes that the config fixes. */
Candidate config_conform(const Config *config, Candidate candidate);

/* Whether the config's constraints and fixed options allow the candidate. */
bool config_allows(const Config *config, const Candidate *candidate);

/* The config of the search for a policy, which no constraint on orderings binds. */
Config config_extended(const Config *config);

/* Reads an ordering of the config's letters. The built-in allocator takes any policy. */
bool config_parse_candidate(const Config *config, const char *text, SourcePosition position,
                            Candidate *candidate, Diag *diag);

/* Whether a start is for this search. One with a letter more is for the search that extends it. */
bool config_takes_start(const Config *config, const Candidate *start);

/* What the config lets a search vary. It has neither seeds nor a canonical form. */
SearchProblem config_problem(const Config *config);

/* config_keys.c: the table of every key. */

typedef enum {
    CHANGES_NOTHING_STORED,
    CHANGES_SEARCH,  /* a run resumes only under the same value */
    CHANGES_FITNESS, /* and a stored fitness holds only under the same value */
} KeyEffect;

bool config_check_keys(const Setting *root, Diag *diag);

/* Reads those that hold one plain value, once the first stage is read. */
bool config_read_keys(const Setting *root, Config *config, Diag *diag);

/* Of the plain values of the keys with this effect. */
uint64_t config_hash_keys(const Config *config, KeyEffect effect);

/* config_stage.c */

/* Reads the keys evaluator, target, corpora, command and superpmi of a map. */
bool stage_config_read(Arena *arena, const Setting *map, StageConfig *stage, Diag *diag);

/* The name of a config or a corpus, which is shown on one line. `node` may be NULL. */
bool config_read_name(const Setting *node, const char **name, Diag *diag);

/* A corpus of weight 1, named after its first path. */
CorpusConfig corpus_config_of(Arena *arena, TextList paths, SourcePosition position);
#endif
