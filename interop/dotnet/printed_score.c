#include "interop/dotnet/printed_score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define SCORE_KEY " PerfScore "

double printed_score_of(const MethodText *text)
{
    double sum = 0;
    for (size_t i = 0; i < text->lines.count; i++) {
        const char *line = text->lines.items[i];
        const char *key = text_starts_with(line, ";;") ? strstr(line, SCORE_KEY) : NULL;
        if (key != NULL)
            sum += strtod(key + strlen(SCORE_KEY), NULL);
    }
    return isfinite(sum) ? sum : 0;
}

static int heaviest_first(const void *left, const void *right)
{
    const Block *first = left;
    const Block *second = right;
    if (first->weight != second->weight)
        return first->weight < second->weight ? 1 : -1;
    return (first->first_instruction > second->first_instruction) -
           (first->first_instruction < second->first_instruction);
}

/* Returns the part of `wanted` that the instruction took, in Costs. No allocation may be able to
 * save it, so copies and constants take none. */
static double shift_cost(const Method *method, Instruction *instruction, double wanted)
{
    if (instruction->is_copy ||
        (instruction->operand_count == 1 && method_operands(method, instruction)->constant != 0))
        return 0;
    double least = -fmin(instruction->cost, instruction->folded_cost);
    double most = MAX_COST - fmax(instruction->cost, instruction->folded_cost);
    double taken = fmin(fmax(round(wanted), least), most);
    instruction->cost = (Cost)(instruction->cost + taken);
    instruction->folded_cost = (Cost)(instruction->folded_cost + taken);
    return taken;
}

void printed_score_shift(Arena *arena, Method *method, double change)
{
    Block *blocks = arena_copy(arena, method->blocks.items, method->blocks.count, sizeof(Block));
    qsort(blocks, method->blocks.count, sizeof *blocks, heaviest_first);
    double left = change * COST_UNIT;
    for (size_t i = 0; i < method->blocks.count && blocks[i].weight > 0; i++) {
        const Block *block = &blocks[i];
        for (size_t j = block->instruction_count; j-- > 0;) {
            Instruction *instruction = &method->instructions.items[block->first_instruction + j];
            left -= block->weight * shift_cost(method, instruction, left / block->weight);
        }
    }
}
