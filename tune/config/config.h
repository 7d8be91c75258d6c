/* config.h: a run config, read strictly from YAML. docs/configuration.md describes each key. */
#ifndef TUNE_CONFIG_CONFIG_H
#define TUNE_CONFIG_CONFIG_H
#include "fitness/aggregate.h"
#include "ga/search_settings.h"
#include "tune/config/stage.h"

enum {
    CONFIG_MAX_REPEATS = 100,
    CONFIG_MAX_SECOND_STAGE_ORDERINGS = 1000, /* finalists, and probes */
};

typedef struct {
    Aggregation objective;
    double regression_penalty; /* times the mean regression from the incumbent */
    double regression_cap;     /* the worst ratio to the incumbent that a method may have, or NAN */
    bool racing;
    uint64_t check_one_in; /* candidates; 0 to check only those reported */
    uint64_t repeats;      /* of each measurement, if the evaluator proves noisy */
} FitnessConfig;

/* Bounds on ratios to the incumbent. NAN turns a gate off. */
typedef struct {
    double mean;
    double total;
    double p99;
    double hot;
    double worst_target;
    const Setting *hot_methods; /* a list of names, or NULL */
} GateConfig;

/* Work after the search that costs further evaluations. */
typedef struct {
    bool ablation;
    bool explanation;
    bool per_method;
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
    uint8_t toggles;      /* the allocator options that are fixed, as in a Candidate */
    uint8_t free_toggles; /* those that are searched */
    Candidate incumbent;
    FitnessConfig fitness;
    GateConfig gates;
    AnalysisConfig analysis;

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

/* Adds the precedences that the stages' evaluators need. */
bool config_constrain(const Config *config, Constraints *constraints, Diag *diag);

/* The default ordering, with every option as in RyuJIT. */
Candidate config_baseline(const Config *config);

/* The candidate with the options that the config fixes. */
Candidate config_conform(const Config *config, Candidate candidate);
#endif
