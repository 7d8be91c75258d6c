#include "fitness/perfscore.h"

#include <stdlib.h>

#include "base/memory.h"

/* One stretch of code, in whole Costs. It is signed, since folding may make code cheaper. */
typedef struct {
    int64_t parts[PART_COUNT];
} Tally;

typedef struct {
    const Method *method;
    const Allocation *allocation;
    RegSet written;
    PerfScore score; /* in Costs until the end */
} Scoring;

static void note_write(Scoring *scoring, ValueId value, Register reg)
{
    if (reg != NO_REGISTER)
        scoring->written |= method_footprint(scoring->method, value, reg);
}

static void count_copy(Scoring *scoring, const Instruction *copy, Tally *tally)
{
    const Operand *operands = method_operands(scoring->method, copy);
    const Register *registers = scoring->allocation->operands + copy->first_operand;
    size_t definition = operands[0].is_definition ? 0 : 1;
    Register to = registers[definition];
    Register from = registers[1 - definition];
    if (from == to)
        return;

    const RegisterClass *class = method_class_of(scoring->method, operands[0].value);
    if (from == NO_REGISTER)
        tally->parts[PART_COPIES] += class->load;
    else
        tally->parts[PART_COPIES] += to == NO_REGISTER ? class->store : class->move;
    note_write(scoring, operands[definition].value, to);
    scoring->score.instruction_count++;
}

static void count_instruction(Scoring *scoring, const Instruction *instruction, Tally *tally)
{
    bool is_folded = false;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &method_operands(scoring->method, instruction)[i];
        Register reg = scoring->allocation->operands[instruction->first_operand + i];
        is_folded |= reg == NO_REGISTER;
        if (operand->is_definition)
            note_write(scoring, operand->value, reg);
    }
    scoring->written |= instruction->kills;
    tally->parts[PART_INSTRUCTIONS] += instruction->cost;
    if (is_folded)
        tally->parts[PART_FOLDED] += (int64_t)instruction->folded_cost - instruction->cost;
    scoring->score.instruction_count++;
}

static void count_transfer(Scoring *scoring, const Step *step, Tally *tally)
{
    const RegisterClass *class = method_class_of(scoring->method, step->value);
    ScorePart part = PART_COPIES;
    Cost cost = class->move;
    if (step->kind == STEP_STORE) {
        part = PART_SPILLS;
        cost = class->store;
    } else if (step->kind == STEP_LOAD) {
        part = PART_RELOADS;
        cost = class->load;
    } else if (step->kind == STEP_EXCHANGE) {
        cost = class->exchange;
        note_write(scoring, step->value, step->from);
    }
    if (step->kind != STEP_STORE)
        note_write(scoring, step->value, step->to);
    tally->parts[step->is_resolution ? PART_RESOLUTION : part] += cost;
    scoring->score.instruction_count++;
}

static Tally count_code(Scoring *scoring, const Code *code)
{
    Tally tally = {0};
    for (size_t i = 0; i < code->count; i++) {
        const Step *step = &code->items[i];
        if (step->kind == STEP_INSTRUCTION) {
            const Instruction *instruction =
                &scoring->method->instructions.items[step->instruction];
            if (instruction->is_copy)
                count_copy(scoring, instruction, &tally);
            else
                count_instruction(scoring, instruction, &tally);
        } else if (step->kind != STEP_OMITTED) {
            count_transfer(scoring, step, &tally);
        }
    }
    return tally;
}

static void add_weighted(PerfScore *score, const Tally *tally, double weight)
{
    int64_t whole = 0;
    for (size_t part = 0; part < PART_COUNT; part++) {
        whole += tally->parts[part];
        score->parts[part] += weight * (double)tally->parts[part];
    }
    score->total += weight * (double)whole;
}

typedef struct {
    uint32_t edge;
    double weight;
    Tally tally;
} EdgeTally;

static int compare_edges(const void *left, const void *right)
{
    uint32_t left_edge = ((const EdgeTally *)left)->edge;
    uint32_t right_edge = ((const EdgeTally *)right)->edge;
    return (left_edge > right_edge) - (left_edge < right_edge);
}

/* In order of edge index. The caller frees them. */
static EdgeTally *count_split_edges(Scoring *scoring)
{
    const Method *method = scoring->method;
    size_t count = scoring->allocation->split_edges.count;
    EdgeTally *edges = MEMORY_NEW(EdgeTally, count);
    for (size_t i = 0; i < count; i++) {
        const SplitEdge *split = &scoring->allocation->split_edges.items[i];
        edges[i].edge = split->edge;
        edges[i].weight = method->blocks.items[split->source].weight *
                          method->edges.items[split->edge].probability;
        edges[i].tally = count_code(scoring, &split->code);
        edges[i].tally.parts[PART_RESOLUTION] += method->target->jump;
        scoring->score.instruction_count++;
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    return edges;
}

PerfScore perfscore_of(const Method *method, const Allocation *allocation)
{
    /* The saves open the sum but depend on all the code, so all is counted before any is added. */
    Scoring scoring = {.method = method, .allocation = allocation};
    Tally prolog = count_code(&scoring, &allocation->prolog);
    Tally *blocks = MEMORY_NEW(Tally, method->blocks.count);
    for (size_t i = 0; i < method->blocks.count; i++)
        blocks[i] = count_code(&scoring, &allocation->blocks[i]);
    EdgeTally *edges = count_split_edges(&scoring);
    prolog.parts[PART_SAVES] = target_cost_of_saves(method->target, scoring.written);

    PerfScore score = scoring.score;
    score.saved = scoring.written & method->target->callee_saved;
    score.instruction_count += 2 * (size_t)regset_count(score.saved); /* a save and a restore */
    add_weighted(&score, &prolog, 1);
    for (size_t i = 0; i < method->blocks.count; i++)
        add_weighted(&score, &blocks[i], method->blocks.items[i].weight);
    for (size_t i = 0; i < allocation->split_edges.count; i++)
        add_weighted(&score, &edges[i].tally, edges[i].weight);
    free(blocks);
    free(edges);

    score.total /= COST_UNIT;
    for (size_t part = 0; part < PART_COUNT; part++)
        score.parts[part] /= COST_UNIT;
    return score;
}

const char *score_part_name(ScorePart part)
{
    static const char *const names[PART_COUNT] = {
        [PART_INSTRUCTIONS] = "instructions",
        [PART_SPILLS] = "spills",
        [PART_RELOADS] = "reloads",
        [PART_FOLDED] = "folded",
        [PART_COPIES] = "copies",
        [PART_RESOLUTION] = "resolution",
        [PART_SAVES] = "saves",
    };
    return names[part];
}
