/* writer.h: where the final code goes. The writer always adds up its cost, and keeps the steps
 * themselves only if asked, so that scoring an ordering allocates no memory. */
#ifndef LSRA_CODE_WRITER_H
#define LSRA_CODE_WRITER_H
#include "lsra/scan/scan.h"

typedef struct {
    double weight;
    uint64_t cost;
} EdgeCost;

typedef struct {
    const Plan *plan;
    uint64_t prolog_cost;
    uint64_t *block_costs; /* by block */
    EdgeCost *split_costs; /* in order of edge */
    size_t split_count;
    RegSet written;

    Arena *arena; /* NULL if the steps are not kept */
    Allocation allocation;
    Code *tops; /* by block: resolution steps that go before all others */

    float *store_weights; /* NULL, or by value: sums how often each is stored */

    /* The current place. */
    double weight;
    uint64_t *cost;
    Code *code;
    bool is_resolution;
    bool prepares_loop; /* loop awareness chose where these steps leave their values */
} Writer;

/* Allocates the arrays, which serve for any number of runs. */
void writer_prepare(Writer *writer, Arena *arena, const Plan *plan);

/* Unless `steps` is NULL, this run's steps are kept in that arena. */
void writer_restart(Writer *writer, Arena *steps);

void writer_go_to_prolog(Writer *writer);
void writer_go_to_body(Writer *writer, BlockId block);
void writer_go_to_top(Writer *writer, BlockId block);
void writer_go_to_bottom(Writer *writer, BlockId block); /* before its branch */
void writer_split_edge(Writer *writer, BlockId source, uint32_t edge);

/* A move, a load or a store, as `from` or `to` is NO_REGISTER. */
void write_transfer(Writer *writer, ValueId value, Register from, Register to);
void write_exchange(Writer *writer, ValueId value, Register from, ValueId other, Register to);

/* The move that stands for a spill and a reload. */
void write_relocation(Writer *writer, ValueId value, Register from, Register to);

/* For a value that is stored nowhere else. */
void write_store_at_definition(Writer *writer, ValueId value, Register from);

/* Keeps the step and its operands' registers. A branch is held back until the end. */
void write_instruction(Writer *writer, InstructionId id, const Outcome *outcomes, bool is_omitted);

Cost transfer_cost(const Plan *plan, ValueId value, Register from, Register to);

/* The PerfScore of what was written, to the last bit. */
double writer_score(const Writer *writer);
Allocation writer_finish(Writer *writer);
#endif
