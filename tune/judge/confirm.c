#include "tune/judge/confirm.h"

#include "base/text.h"
#include "db/confirmations.h"
#include "lsra/candidate_text.h"

/* Far above the repeat numbers that runs use. */
#define FIRST_CONFIRMATION_REPEAT ((size_t)1 << 40)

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

static ConfirmationRow look_at(Arena *arena, const Challenge *challenge, const CorpusRow *corpus)
{
    const Config *config = challenge->workload->config;
    return (ConfirmationRow){
        .at = db_now(arena),
        .config = config->name,
        .corpus = corpus->name,
        .corpus_hash = corpus->hash,
        .candidate = challenge->challenger,
        .incumbent = arena_string(arena, candidate_text(&config->incumbent).text),
        .ratio = corpus->ratio,
        .ratio_low = corpus->ratio_low,
        .ratio_high = corpus->ratio_high,
        .verdict = corpus->verdict,
        .reason = corpus->reason,
    };
}

static Sample unsealed_methods(Arena *arena, const Workload *workload)
{
    const Sample *sealed = &workload->sealed;
    Sample rest = {.methods = ARENA_NEW(arena, uint32_t, workload->methods.count)};
    size_t skipped = 0;
    for (uint32_t i = 0; i < workload->methods.count; i++) {
        if (skipped < sealed->count && sealed->methods[skipped] == i)
            skipped++;
        else
            rest.methods[rest.count++] = i;
    }
    return rest;
}

bool confirm_candidate(Arena *arena, Workload *workload, Database *db, Candidate candidate,
                       Confirmation *confirmation, Diag *diag)
{
    ConfirmationRows earlier;
    if (!db_read_confirmations(db, arena, &earlier, diag))
        return false;
    workload->db = db;
    Challenge challenge = {workload, candidate,
                           FIRST_CONFIRMATION_REPEAT + earlier.count * TRIAL_MAX_BOUTS};
    Trial sealed;
    Trial hot;
    Trial rest;
    if (!trial_hold(arena, &challenge, workload->sealed, &sealed, diag) ||
        !trial_hold(arena, &challenge, workload->hot, &hot, diag) ||
        !trial_hold(arena, &challenge, unsealed_methods(arena, workload), &rest, diag))
        return false;

    *confirmation = (Confirmation){0};
    Hearing hearing = {.challenge = &challenge, .unseen = &sealed, .hot = &hot, .seen = &rest};
    confirmation->verdict = verdict_reach(arena, &hearing, 0, 1, &confirmation->results);

    ConfirmationRows looks = {0};
    for (size_t i = 0; i < confirmation->results.corpora.count; i++) {
        ConfirmationRow look = look_at(arena, &challenge, &confirmation->results.corpora.items[i]);
        size_t count = count_looks(&earlier, &look);
        if (count > confirmation->consultations)
            confirmation->consultations = count;
        ARRAY_PUSH(arena, &looks, look);
    }
    return db_begin(db, diag) && db_end(db, db_add_confirmations(db, &looks, diag), diag);
}
