/* lsratune.h: the allocator, the search and regex inference, for C and C++.
 * Build with `pkg-config --cflags --libs lsratune`. The manual's page is docs/extending.md.
 *
 * Errors. Nothing prints, and bad input never ends the program; running out of memory aborts. A
 * call that can fail takes an LsratuneError last, which may be NULL, and returns NULL or false. It
 * refuses a NULL handle. Any other call answers a NULL handle or a bad index with NULL or 0.
 *
 * Ownership. Arguments are copied, but for handles: a target must outlive its builders and methods,
 * and a method its allocations. A pointer that is not const is yours to release with its type's
 * _free call, which accepts NULL. A const one lasts as long as the handle that it came from.
 *
 * Threads. Any number may use a handle through const pointers. A builder or a search belongs to one
 * thread at a time. The library has no state of its own, and ignores the program's locale. */
#ifndef LSRATUNE_H
#define LSRATUNE_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    bool is_bad_input;  /* or else the environment or the library failed */
    char message[1024]; /* "PATH:LINE:COLUMN: cause", with as much of the place as is known */
    char help[512];     /* the remedy, or "" */
} LsratuneError;

/* ---- Targets ---- */

typedef struct LsratuneTarget LsratuneTarget;

/* A built-in name such as "linux-x64", one in a folder of LSRATUNE_TARGETS, or a .yaml file. */
LsratuneTarget *lsratune_target_load(const char *name, LsratuneError *error);
void lsratune_target_free(LsratuneTarget *target);

/* Registers are numbered from 0 in the order of the target's file, not as the machine encodes them.
 * A value that takes a pair is said to be in the first of the two. */
typedef uint8_t LsratuneRegister;
#define LSRATUNE_SLOT 0xFF /* in place of a register: the value's own stack slot */

const char *lsratune_register_name(const LsratuneTarget *target, LsratuneRegister number);

/* ---- Building a method ----
 *
 * The parts mean what they do in .lir (docs/formats.md). `registers` is a set as written there,
 * such as "rax" or "volatile-rax+rbx". Values, blocks and instructions are each numbered from 0 as
 * they are added. A builder keeps its first error for lsratune_builder_finish, so check that. */

typedef struct LsratuneBuilder LsratuneBuilder;
typedef struct LsratuneMethod LsratuneMethod;
typedef uint32_t LsratuneId;

LsratuneBuilder *lsratune_builder_new(const LsratuneTarget *target, const char *name);

/* Releases the builder, whether or not it succeeds. */
LsratuneMethod *lsratune_builder_finish(LsratuneBuilder *builder, LsratuneError *error);
void lsratune_builder_free(LsratuneBuilder *builder); /* to give a method up */
void lsratune_method_free(LsratuneMethod *method);

void lsratune_set_weight(LsratuneBuilder *builder, double weight);
void lsratune_set_source(LsratuneBuilder *builder, const char *name);
void lsratune_set_reserved(LsratuneBuilder *builder, const char *registers);
void lsratune_set_managed(LsratuneBuilder *builder);

/* A parameter arrives in the register `incoming`, or if that is NULL in its slot. */
LsratuneId lsratune_add_parameter(LsratuneBuilder *builder, const char *register_class,
                                  unsigned bytes, const char *incoming);
LsratuneId lsratune_add_local(LsratuneBuilder *builder, const char *register_class, unsigned bytes);

/* The first block is the entry. Edges leave the latest block, and may lead to one yet to come. */
LsratuneId lsratune_add_block(LsratuneBuilder *builder, double weight);
void lsratune_add_edge(LsratuneBuilder *builder, LsratuneId to_block, double probability);
void lsratune_add_handler_edge(LsratuneBuilder *builder, LsratuneId to_block);

/* These add to the latest block. A copy takes one use and one definition. */
LsratuneId lsratune_add_instruction(LsratuneBuilder *builder, const char *opcode, double cost);
LsratuneId lsratune_add_branch(LsratuneBuilder *builder, const char *opcode, double cost);
LsratuneId lsratune_add_copy(LsratuneBuilder *builder);

enum {
    LSRATUNE_OPTIONAL = 1,   /* the operand may stay in its slot */
    LSRATUNE_DELAY_FREE = 2, /* no definition of the instruction may take this use's register */
};

/* These add to the latest instruction, uses first. `registers` is NULL for any of the class. */
void lsratune_add_use(LsratuneBuilder *builder, LsratuneId value, const char *registers,
                      unsigned flags);
void lsratune_add_definition(LsratuneBuilder *builder, LsratuneId value, const char *registers,
                             unsigned flags);
void lsratune_set_kills(LsratuneBuilder *builder, const char *registers);
void lsratune_set_folded_cost(LsratuneBuilder *builder, double cost);

/* These change the latest operand, a definition. It overwrites the register of the instruction's
 * use `index`, counted from 0; or it loads the method's constant `number`, counted from 1. */
void lsratune_set_tie(LsratuneBuilder *builder, unsigned index);
void lsratune_set_constant(LsratuneBuilder *builder, uint32_t number);

/* ---- Methods in files ---- */

typedef struct LsratuneCorpus LsratuneCorpus;

/* A .lir file, or a folder of them. */
LsratuneCorpus *lsratune_corpus_read(const char *path, LsratuneError *error);
void lsratune_corpus_free(LsratuneCorpus *corpus);
size_t lsratune_corpus_size(const LsratuneCorpus *corpus);
const LsratuneMethod *lsratune_corpus_method(const LsratuneCorpus *corpus, size_t index);

const char *lsratune_method_name(const LsratuneMethod *method);
const LsratuneTarget *lsratune_method_target(const LsratuneMethod *method);
double lsratune_method_weight(const LsratuneMethod *method);
size_t lsratune_method_block_count(const LsratuneMethod *method);

/* One or more methods of one target. A failure leaves an older file whole. */
bool lsratune_write_lir(const char *path, const LsratuneMethod *const *methods, size_t count,
                        LsratuneError *error);

/* ---- Allocating ---- */

typedef struct LsratunePolicy LsratunePolicy; /* an ordering, perhaps with heuristics and genes */
#define LSRATUNE_DEFAULT_ORDERING "ABCDEFGHIJKLMNOPQ"

/* Reads what --ordering takes, and what a search asks. */
LsratunePolicy *lsratune_policy_parse(const char *text, LsratuneError *error);
LsratunePolicy *lsratune_policy_read(const char *policy_yaml_path, LsratuneError *error);
LsratunePolicy *lsratune_policy_builtin(void); /* where the extended search starts */
void lsratune_policy_free(LsratunePolicy *policy);

typedef struct LsratuneAllocation LsratuneAllocation;

/* Fails if no allocation can meet the constraints of some instruction. */
LsratuneAllocation *lsratune_allocate(const LsratuneMethod *method, const LsratunePolicy *policy,
                                      LsratuneError *error);
void lsratune_allocation_free(LsratuneAllocation *allocation);

typedef enum {
    LSRATUNE_STEP_INSTRUCTION, /* one of the method's; a copy within one register needs no code */
    LSRATUNE_STEP_OMITTED,     /* one that loads a constant which its register holds already */
    LSRATUNE_STEP_MOVE,        /* `value`, from register `from` to register `to` */
    LSRATUNE_STEP_STORE,       /* `value`, from register `from` to its slot */
    LSRATUNE_STEP_LOAD,        /* `value`, from its slot to register `to` */
    LSRATUNE_STEP_EXCHANGE,    /* `value` in `from` changes places with `other_value` in `to` */
} LsratuneStepKind;

typedef struct {
    LsratuneId value;
    LsratuneRegister location; /* or LSRATUNE_SLOT */
    bool is_definition;
} LsratuneOperand;

typedef struct {
    LsratuneStepKind kind;

    /* Of the first two kinds. The operands are in the order in which they were added. */
    LsratuneId instruction;
    const char *opcode;
    const LsratuneOperand *operands;
    size_t operand_count;

    /* Of the others. */
    LsratuneId value;
    LsratuneId other_value;
    LsratuneRegister from;
    LsratuneRegister to;
} LsratuneStep;

typedef struct {
    const LsratuneStep *steps;
    size_t count;
} LsratuneCode;

/* Save these callee-saved registers, bit N for register N; run the prolog; then go to block 0. An
 * ordinary edge whose code is not empty needs a block of its own. */
uint64_t lsratune_saved_registers(const LsratuneAllocation *allocation);
LsratuneCode lsratune_prolog_code(const LsratuneAllocation *allocation);
LsratuneCode lsratune_block_code(const LsratuneAllocation *allocation, LsratuneId block);
LsratuneCode lsratune_edge_code(const LsratuneAllocation *allocation, LsratuneId from_block,
                                LsratuneId to_block);

/* The code as `lsratune alloc` lists it. Release it with free(). */
char *lsratune_listing(const LsratuneAllocation *allocation);

/* Runs the checker, which shares no logic with the allocator. */
bool lsratune_check(const LsratuneAllocation *allocation, LsratuneError *error);

/* The PerfScore of one call of the method. Lower is better. */
double lsratune_score(const LsratuneAllocation *allocation);

/* The same for each policy: faster than by allocating, the more so the more alike they are. */
bool lsratune_score_policies(const LsratuneMethod *method, const LsratunePolicy *const *policies,
                             size_t count, double *scores, LsratuneError *error);

/* ---- Searching ---- */

typedef enum {
    LSRATUNE_SPACE_ORDERINGS, /* of the allocator's 17 heuristics; no two asked are equivalent */
    LSRATUNE_SPACE_UNPATCHED, /* only those that RyuJIT runs as it is */
    LSRATUNE_SPACE_POLICIES,  /* with a cost heuristic and genes, from the built-in policy on */
    LSRATUNE_SPACE_LETTERS,   /* permutations of letters that mean what you like */
} LsratuneSpace;

/* Zero is the default of each field. docs/tuning.md describes those that a config has too. */
typedef struct {
    LsratuneSpace space;
    size_t letter_count;  /* for LSRATUNE_SPACE_LETTERS: 1 to 26 */
    const char *strategy; /* "ga", "random", "local" or "article" */
    uint64_t budget;      /* 2,000 candidates by default */
    uint64_t stagnation;
    uint64_t seed;
    const char *const *starts; /* asked first, after the default */
    size_t start_count;
    const char *const *precedences; /* each as "B before A" */
    size_t precedence_count;
    const char *pattern;
} LsratuneSearchOptions;

typedef struct {
    const char *const *candidates; /* valid until the search is told */
    size_t count;                  /* 0 once the search has ended */
} LsratuneBatch;

typedef struct LsratuneSearch LsratuneSearch;

/* `options` may be NULL. What is asked depends only on them and on what was told, so telling a new
 * search the same fitnesses resumes an old one. */
LsratuneSearch *lsratune_search_new(const LsratuneSearchOptions *options, LsratuneError *error);
void lsratune_search_free(LsratuneSearch *search);
LsratuneBatch lsratune_search_ask(LsratuneSearch *search);

/* One fitness for each candidate asked. Lower is better; give NAN for one that failed. */
bool lsratune_search_tell(LsratuneSearch *search, const double *fitness, size_t count,
                          LsratuneError *error);

/* Valid until the search is told again; NULL while all have failed. `fitness` may be NULL. */
const char *lsratune_search_best(const LsratuneSearch *search, double *fitness);

/* ---- Regexes, found on the CPU ---- */

typedef struct {
    const char *const *positives; /* UTF-8 words to accept, or winning orderings */
    size_t positive_count;
    const char *const *negatives;
    size_t negative_count;
} LsratuneExamples;

/* Zero is the default of each field, as for the flags of `lsratune infer`. */
typedef struct {
    const char *costs; /* of a letter, ?, *, concatenation and union, as "1,1,1,1,1" */
    bool wildcard;
    const char *const *classes;
    size_t class_count;
    size_t allowed_errors;
    size_t jobs;        /* all cores by default */
    size_t max_bytes;   /* half of the memory */
    double max_seconds; /* no limit */
    uint64_t max_cost;  /* no limit */
} LsratuneInferOptions;

typedef struct {
    const char *status; /* "found", "cost_limit", "time_limit" or "memory_limit" */
    const char *regex;  /* in PCRE2's syntax, for whole words; NULL unless found */
    uint64_t cost;
    uint64_t lower_bound; /* it is proved that no answer costs less */
    size_t errors;        /* examples that it gets wrong */
} LsratuneInference;

/* A regex of least cost. Reaching a limit is no failure. `options` may be NULL. */
LsratuneInference *lsratune_infer(const LsratuneExamples *examples,
                                  const LsratuneInferOptions *options, LsratuneError *error);
void lsratune_inference_free(LsratuneInference *inference);

typedef struct {
    const char *regex;    /* matches winners, in capitals */
    const char *sentence; /* the same in words; past two clauses, one to a line */
    size_t cost;          /* the letters that it names */
    size_t errors;        /* examples that it gets wrong: test it on others too */
} LsratuneRule;

typedef struct {
    const LsratuneRule *rules; /* each costs more than the last, and makes fewer errors */
    size_t count;
    const LsratuneRule *chosen; /* the last that earns its cost; NULL if none tells anything */
} LsratuneExplanation;

/* What sets winners apart from losers. All are orderings of the same letters, from A on. */
LsratuneExplanation *lsratune_explain(const LsratuneExamples *examples, LsratuneError *error);
void lsratune_explanation_free(LsratuneExplanation *explanation);

#ifdef __cplusplus
}
#endif
#endif
