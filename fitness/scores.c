#include "fitness/scores.h"

bool method_is_training(const StagedMethod *method)
{
    return method->part == SPLIT_TRAIN;
}

bool method_is_held_out(const StagedMethod *method)
{
    return method->part == SPLIT_HOLDOUT;
}

bool method_is_sealed(const StagedMethod *method)
{
    return method->part == SPLIT_SEALED && !method->is_hot;
}

bool method_is_unsealed(const StagedMethod *method)
{
    return !method_is_sealed(method);
}

MethodSet method_set_where(Arena *arena, const MethodSet *set, MethodTest *test)
{
    uint32_t *indices = ARENA_NEW(arena, uint32_t, set->count);
    CorpusSlice *corpora = arena_copy(arena, set->corpora, set->corpus_count, sizeof(CorpusSlice));
    size_t count = 0;
    for (size_t i = 0; i < set->corpus_count; i++) {
        const CorpusSlice *whole = &set->corpora[i];
        corpora[i].first = count;
        for (size_t j = whole->first; j < whole->first + whole->count; j++) {
            if (test(method_set_at(set, j)))
                indices[count++] = set->indices[j];
        }
        corpora[i].count = count - corpora[i].first;
    }
    return (MethodSet){set->all, indices, count, corpora, set->corpus_count};
}

static const double *values_where(Arena *arena, const MethodSet *set, const double *values,
                                  MethodTest *test)
{
    double *kept = ARENA_NEW(arena, double, set->count);
    size_t count = 0;
    for (size_t i = 0; i < set->count; i++) {
        if (test(method_set_at(set, i)))
            kept[count++] = values[i];
    }
    return kept;
}

static CandidateScores row_where(Arena *arena, const Scores *scores, CandidateScores row,
                                 MethodTest *test)
{
    row.scores = values_where(arena, &scores->methods, row.scores, test);
    row.raw = values_where(arena, &scores->methods, row.raw, test);
    if (row.repeats == NULL)
        return row;
    const double **repeats = ARENA_NEW(arena, const double *, scores->repeat_count);
    for (size_t i = 0; i < scores->repeat_count; i++)
        repeats[i] = values_where(arena, &scores->methods, row.repeats[i], test);
    row.repeats = repeats;
    return row;
}

const Scores *scores_where(Arena *arena, const Scores *scores, MethodTest *test)
{
    CandidateScores *rows = ARENA_NEW(arena, CandidateScores, scores->row_count);
    for (size_t i = 0; i < scores->row_count; i++)
        rows[i] = row_where(arena, scores, scores->rows[i], test);
    Scores *kept = ARENA_NEW(arena, Scores, 1);
    *kept = (Scores){method_set_where(arena, &scores->methods, test), rows, scores->row_count,
                     scores->repeat_count};
    return kept;
}
