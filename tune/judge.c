/* judge.c: whether a candidate should replace the incumbent: a run's winner on the held-out
 * methods, or any candidate on the sealed ones. */
#include <inttypes.h>
#include <math.h>

#include "base/text.h"
#include "db/confirmations.h"
#include "lsra/candidate_text.h"
#include "tune/passes.h"

/* Which look this is at a set of methods that has judged the earlier candidates. The same candidate
 * again is the same look, unless new runs of a noisy program give it a new chance. */
static size_t look_number(const Stage *stage, const Candidates *earlier, const Candidate *candidate)
{
    Arena arena = {0};
    KeyTable seen = {.arena = &arena};
    size_t count = 0;
    for (size_t i = 0; i < earlier->count; i++) {
        Candidate key = stage_canonical(stage, &earlier->items[i]);
        if (stage_are_equivalent(stage, &key, &stage->incumbent))
            continue;
        key_table_add(&seen, &key, sizeof key);
        count++;
    }
    Candidate key = stage_canonical(stage, candidate);
    size_t number = stage->is_noisy ? count : key_table_add(&seen, &key, sizeof key);
    arena_free(&arena);
    return number + 1;
}

/* Programs are run afresh: stored scores may be stale, and those that chose a candidate flatter it.
 * `earlier` holds, for each corpus, the candidates that its unseen methods have judged. */
static Judgement *judge(Arena *arena, Stage *stage, const Candidate *candidate,
                        MethodChoice methods, VerdictTerms terms, const Candidates *earlier,
                        Diag *diag)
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
        terms.look = look_number(stage, &earlier[i], candidate);
        corpora[i] = gates_verdict(scores, ROW_FIRST, i, &terms);
        if (judgement->is_incumbent)
            corpora[i].verdict = VERDICT_KEEP;
        if (corpora[i].verdict > judgement->verdict) {
            judgement->verdict = corpora[i].verdict;
            judgement->deciding = i;
        }
    }
    return judgement;
}

/* Adds the candidates that one corpus's held-out methods have judged in earlier runs. */
static bool add_earlier_winners(Arena *arena, const Run *run, const Stage *stage, size_t corpus,
                                Candidates *earlier, Diag *diag)
{
    PickRows picks;
    const char *hash = db_hash_text(arena, stage->sources.items[corpus].hash);
    if (!db_read_judged_picks(run->db, arena, &run->row, stage->slices.items[corpus].name, hash,
                              &picks, diag))
        return false;
    const PickRow *previous = NULL;
    for (size_t i = 0; i < picks.count; i++) {
        const PickRow *pick = &picks.items[i];
        /* A winner that is also the portable pick was judged once. */
        if (previous == NULL || previous->run != pick->run ||
            !stage_are_equivalent(stage, &previous->candidate, &pick->candidate))
            ARRAY_PUSH(arena, earlier, pick->candidate);
        previous = pick;
    }
    return true;
}

const Judgement *judge_winner(Arena *arena, const Run *run, Stage *stage, const Candidate *winner,
                              const Candidate *just_judged, Diag *diag)
{
    Candidates *earlier = ARENA_NEW(arena, Candidates, stage->sources.count);
    for (size_t i = 0; i < stage->sources.count; i++) {
        if (!add_earlier_winners(arena, run, stage, i, &earlier[i], diag))
            return NULL;
        if (just_judged != NULL)
            ARRAY_PUSH(arena, &earlier[i], *just_judged);
    }

    size_t drop_count = stage->drop_count;
    VerdictTerms terms = {run->config->gates, .is_unseen = method_is_held_out};
    if (!isnan(terms.bounds.worst_target) && !exchange_find_worst(run, winner, &terms.worst, diag))
        return NULL;
    Judgement *judgement = judge(arena, stage, winner, METHODS_UNSEALED, terms, earlier, diag);
    if (judgement != NULL && stage->drop_count > drop_count && judgement->verdict != VERDICT_KEEP) {
        judgement->has_unsteady_scores = true;
        judgement->verdict = VERDICT_INCONCLUSIVE;
    }
    return judgement;
}

/* The geometric mean, over the held-out methods that have one, of a row's score over the JIT's. */
static double ratio_to_jit(const Judgement *judgement, size_t row, size_t corpus)
{
    const MethodSet *methods = &judgement->scores->methods;
    const CorpusSlice *slice = &methods->corpora[corpus];
    double log_sum = 0;
    size_t count = 0;
    for (size_t i = slice->first; i < slice->first + slice->count; i++) {
        const StagedMethod *method = method_set_at(methods, i);
        if (method_is_held_out(method) && !isnan(method->jit_score)) {
            log_sum += log(score_ratio(judgement->scores->rows[row].raw[i], method->jit_score));
            count++;
        }
    }
    return count > 0 ? exp(log_sum / (double)count) : (double)NAN;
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
        .incumbent_to_jit = ratio_to_jit(judgement, ROW_INCUMBENT, corpus),
        .winner_to_jit = ratio_to_jit(judgement, ROW_FIRST, corpus),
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

/* For each corpus, the candidates that its sealed methods have judged. Methods are sealed by name,
 * so a corpus that changes keeps most of its sealed part. Returns NULL on failure. */
static Candidates *earlier_confirmations(Arena *arena, const Config *config, const Stage *stage,
                                         Diag *diag)
{
    ConfirmationRows rows;
    if (!db_read_confirmations(stage->db, arena, &rows, diag))
        return NULL;
    Candidates *earlier = ARENA_NEW(arena, Candidates, stage->sources.count);
    for (size_t i = 0; i < stage->sources.count; i++) {
        const char *hash = db_hash_text(arena, stage->sources.items[i].hash);
        for (size_t j = 0; j < rows.count; j++) {
            const ConfirmationRow *row = &rows.items[j];
            if (text_equals(row->corpus_hash, hash) ||
                (text_equals(row->config, config->name) &&
                 text_equals(row->corpus, stage->slices.items[i].name)))
                ARRAY_PUSH(arena, &earlier[i], row->candidate);
        }
    }
    return earlier;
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
    const Candidates *earlier = earlier_confirmations(arena, config, stage, diag);
    if (earlier == NULL)
        return false;
    VerdictTerms terms = {config->gates, .is_unseen = method_is_sealed};
    const Judgement *judgement = judge(arena, stage, candidate, METHODS_ALL, terms, earlier, diag);
    if (judgement == NULL)
        return false;
    *confirmation =
        (Confirmation){.verdict = judgement->verdict, .reason = judgement_reason(arena, judgement)};
    judgement_add_rows(arena, judgement, 0, 1, &confirmation->results);

    ConfirmationRows looks = {0};
    for (size_t i = 0; i < confirmation->results.corpora.count; i++) {
        ConfirmationRow look =
            look_at(arena, config, candidate, &confirmation->results.corpora.items[i]);
        size_t count = earlier[i].count + 1;
        if (count > confirmation->consultations)
            confirmation->consultations = count;
        ARRAY_PUSH(arena, &looks, look);
    }
    return db_begin(db, diag) && db_end(db, db_add_confirmations(db, &looks, diag), diag);
}

/* A name may have passed to a config that orders other letters. */
static bool check_same_evaluator(const Config *config, const RunRow *run, Diag *diag)
{
    const StageConfig *stage = &config->first;
    if (text_equals(run->evaluator, evaluator_names[stage->evaluator]) &&
        (stage->program == NULL || run->letters == stage->letter_count))
        return true;
    diag_error(diag, IN_FILE(config->path),
               "run %" PRId64 ", the newest of '%s', had another evaluator or other letters",
               run->id, config->name);
    diag_help(diag, "tune again, or give the candidate itself");
    return false;
}

bool confirm_find_winner(Arena *arena, Database *db, const Config *config, bool is_extended,
                         Candidate *winner, Diag *diag)
{
    RunRows runs;
    RunRow like = {.config = config->name, .extends = is_extended};
    if (!db_read_related_runs(db, arena, &like, &runs, diag))
        return false;
    for (size_t i = 0; i < runs.count; i++) {
        PickRow pick;
        if (runs.items[i].finished == NULL)
            continue;
        if (!check_same_evaluator(config, &runs.items[i], diag) ||
            !db_read_pick(db, arena, runs.items[i].id, ROLE_WINNER, &pick, diag))
            return false;
        *winner = pick.candidate;
        return true;
    }
    diag_error(diag, NO_POSITION, "the database has no finished %s of the config '%s'",
               is_extended ? "extended search" : "run", config->name);
    diag_help(diag, "name the database that holds it with --db, or give the candidate itself");
    return false;
}
