/* judge.c: whether a candidate should replace the incumbent: a run's winner on the held-out
 * methods, or any candidate on the sealed ones. */
#include "base/text.h"
#include "db/confirmations.h"
#include "lsra/candidate_text.h"
#include "tune/passes.h"

/* A noisy program is run afresh, since the runs that chose the candidate flatter it. */
static const Judgement *judge(Arena *arena, Stage *stage, const Candidate *candidate,
                              MethodChoice methods, const VerdictTerms *terms, Diag *diag)
{
    StageRequest request = {candidate, 1, methods, .check = true, .fresh_runs = 2 * stage->repeats};
    const Scores *scores = stage_score(arena, stage, &request, diag);
    if (scores == NULL)
        return NULL;

    CorpusVerdict *corpora = ARENA_NEW(arena, CorpusVerdict, stage->sources.count);
    Judgement *judgement = ARENA_NEW(arena, Judgement, 1);
    *judgement = (Judgement){
        .stage = stage,
        .scores = scores,
        .corpora = corpora,
        .is_incumbent = stage_are_equivalent(stage, candidate, &stage->incumbent),
    };
    for (size_t i = 0; i < stage->sources.count; i++) {
        corpora[i] = gates_verdict(scores, ROW_FIRST, i, terms);
        if (judgement->is_incumbent)
            corpora[i].verdict = VERDICT_KEEP;
        if (corpora[i].verdict > judgement->verdict) {
            judgement->verdict = corpora[i].verdict;
            judgement->deciding = i;
        }
    }
    return judgement;
}

const Judgement *judge_winner(Arena *arena, const Run *run, Stage *stage, const Candidate *winner,
                              WorstTarget worst, Diag *diag)
{
    VerdictTerms terms = {run->config->gates, method_is_held_out, .worst = worst};
    return judge(arena, stage, winner, METHODS_UNSEALED, &terms, diag);
}

static CorpusRow corpus_row(Arena *arena, const Judgement *judgement, size_t corpus)
{
    const Stage *stage = judgement->stage;
    const CorpusSlice *slice = &stage->slices.items[corpus];
    const CorpusSource *source = &stage->sources.items[corpus];
    const CorpusVerdict *verdict = &judgement->corpora[corpus];
    const Intervals *intervals = &verdict->intervals;
    return (CorpusRow){
        .name = slice->name,
        .weight = slice->weight,
        .evaluator = evaluator_names[stage->kind],
        .origin = source->origin,
        .hash = db_hash_text(arena, source->hash),
        .evaluator_hash = db_hash_text(arena, source->evaluator->identity),
        .instructions = source->instruction_count,
        .train_methods = stage->sets[METHODS_TRAINING].corpora[corpus].count,
        .holdout_methods = stage->sets[METHODS_HELD_OUT].corpora[corpus].count,
        .sealed_methods = slice->count - stage->sets[METHODS_UNSEALED].corpora[corpus].count,
        .groups = intervals->groups,
        .ratio = intervals->geomean.value,
        .ratio_low = intervals->geomean.low,
        .ratio_high = intervals->geomean.high,
        .total = intervals->total.value,
        .total_low = intervals->total.low,
        .total_high = intervals->total.high,
        .improved = verdict->summary.improved,
        .same = verdict->summary.same,
        .regressed = verdict->summary.regressed,
        .failed = verdict->summary.failed,
        .verdict = verdict_names[verdict->verdict],
        .reason = corpus_reason(arena, judgement, corpus),
    };
}

void judgement_add_rows(Arena *arena, const Judgement *judgement, RunId run, size_t stage_number,
                        RunResults *results)
{
    for (size_t corpus = 0; corpus < judgement->stage->sources.count; corpus++) {
        CorpusRow row = corpus_row(arena, judgement, corpus);
        row.run = run;
        row.position = results->corpora.count;
        row.stage = stage_number;
        ARRAY_PUSH(arena, &results->corpora, row);

        const CorpusVerdict *verdict = &judgement->corpora[corpus];
        for (size_t i = 0; i < verdict->gate_count; i++) {
            const Gate *gate = &verdict->gates[i];
            ARRAY_PUSH(arena, &results->gates,
                       (GateRow){run, row.position, i, gate_names[gate->kind], gate->value,
                                 gate->bound, gate_outcome_names[gate->outcome],
                                 gate_text(arena, gate)});
        }
    }
}

/* Methods are sealed by name, so a corpus that changes keeps most of its sealed part. */
static size_t count_looks(const ConfirmationRows *earlier, const ConfirmationRow *look)
{
    size_t count = 1;
    for (size_t i = 0; i < earlier->count; i++) {
        const ConfirmationRow *row = &earlier->items[i];
        count += text_equals(row->corpus_hash, look->corpus_hash) ||
                 (text_equals(row->config, look->config) && text_equals(row->corpus, look->corpus));
    }
    return count;
}

static ConfirmationRow look_at(Arena *arena, const Config *config, const Candidate *candidate,
                               const CorpusRow *corpus)
{
    return (ConfirmationRow){
        .at = db_now(arena),
        .config = config->name,
        .corpus = corpus->name,
        .corpus_hash = corpus->hash,
        .candidate = *candidate,
        .incumbent = arena_string(arena, candidate_text(&config->incumbent).text),
        .ratio = corpus->ratio,
        .ratio_low = corpus->ratio_low,
        .ratio_high = corpus->ratio_high,
        .verdict = corpus->verdict,
        .reason = corpus->reason,
    };
}

bool confirm_candidate(Arena *arena, const Config *config, Stage *stage, const Candidate *candidate,
                       Confirmation *confirmation, Diag *diag)
{
    Database *db = stage->db;
    ConfirmationRows earlier;
    if (!db_read_confirmations(db, arena, &earlier, diag))
        return false;
    VerdictTerms terms = {config->gates, .is_unseen = method_is_sealed};
    const Judgement *judgement = judge(arena, stage, candidate, METHODS_ALL, &terms, diag);
    if (judgement == NULL)
        return false;
    *confirmation =
        (Confirmation){.verdict = judgement->verdict, .reason = judgement_reason(arena, judgement)};
    judgement_add_rows(arena, judgement, 0, 1, &confirmation->results);

    ConfirmationRows looks = {0};
    for (size_t i = 0; i < confirmation->results.corpora.count; i++) {
        ConfirmationRow look =
            look_at(arena, config, candidate, &confirmation->results.corpora.items[i]);
        size_t count = count_looks(&earlier, &look);
        if (count > confirmation->consultations)
            confirmation->consultations = count;
        ARRAY_PUSH(arena, &looks, look);
    }
    return db_begin(db, diag) && db_end(db, db_add_confirmations(db, &looks, diag), diag);
}
