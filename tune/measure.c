/* measure.c: measures a config's program, and holds its runs' verdicts to the result. */
#include <string.h>

#include "base/clock.h"
#include "base/files.h"
#include "base/key_table.h"
#include "base/text.h"
#include "db/builds.h"
#include "tune/passes.h"

static MeasureRequest request_for(Arena *arena, const Config *config, const char *database,
                                  const Progress *progress)
{
    char *name = arena_string(arena, config->name);
    for (char *slash = strchr(name, '/'); slash != NULL; slash = strchr(slash, '/'))
        *slash = '_';
    const char *prefix = path_beside(arena, database, arena_format(arena, "logs/%s", name));
    return (MeasureRequest){config->measure, prefix, progress};
}

static Verdict verdict_named(const char *name)
{
    Verdict verdict = VERDICT_CANDIDATE;
    while (verdict < VERDICT_KEEP && !text_equals(verdict_names[verdict], name))
        verdict++;
    return verdict;
}

/* A measurement can take a verdict away, but one program cannot give it. */
static bool bound_verdict(Arena *arena, Database *db, const FinalistRow *modelled, Verdict best,
                          const char *finding, const char *next, Diag *diag)
{
    FinalistRow final = *modelled;
    final.reason = arena_format(arena, "%s; in the model, %s", finding, modelled->reason);
    if (best > verdict_named(modelled->verdict)) {
        final.verdict = verdict_names[best];
        final.next = next;
    }
    return db_put_measured_verdict(db, modelled, &final, diag);
}

static const char *advice_on(Arena *arena, const Config *config, const MeasuredBuilds *builds,
                             const MeasuredBuild *build)
{
    if (build->failure == NULL)
        build = &builds->items[BUILD_INCUMBENT];
    if (build->failure != NULL)
        return arena_format(arena, "read %s; if the program is sound, this is a fault in lsratune",
                            build->log != NULL ? build->log : "the reason");
    return config->measure->profiles
               ? "set fitness.objective to total, so that the hottest methods decide"
               : "set measure.profile to on and collect the corpus again, so that the model knows "
                 "what is hot";
}

static bool store(Arena *arena, const Config *config, Database *db, const FinalistRows *finalists,
                  const MeasuredBuilds *builds, Diag *diag)
{
    int64_t batch = 0;
    if (!db_add_builds(db, config->name, builds, &batch, diag))
        return false;
    for (size_t i = 0; i < finalists->count; i++) {
        FinalistRow finalist = finalists->items[i];
        finalist.batch = batch;
        const MeasuredBuild *build = builds_find(builds, &finalist.candidate);
        if (build != NULL && !bound_verdict(arena, db, &finalist, build_verdict(builds, build),
                                            arena_format(arena, "when measured, %s",
                                                         build_finding(arena, builds, build)),
                                            advice_on(arena, config, builds, build), diag))
            return false;
    }
    return true;
}

static bool measure_and_store(Arena *arena, const Config *config, Database *db,
                              const FinalistRows *finalists, const Progress *progress,
                              MeasuredBuilds *builds, Diag *diag)
{
    MeasureRequest request = request_for(arena, config, db_path(db), progress);
    return measure_builds(arena, &request, builds, diag) && db_begin(db, diag) &&
           db_end(db, store(arena, config, db, finalists, builds, diag), diag);
}

static void add_finalists(Arena *arena, const FinalistRows *finalists, MeasuredBuilds *builds)
{
    for (size_t i = 0; i < finalists->count; i++) {
        const FinalistRow *finalist = &finalists->items[i];
        const char *name = text_equals(finalist->role, ROLE_WINNER) ? "best" : finalist->role;
        builds_add(arena, builds, finalist->is_extended ? "extended" : name, &finalist->candidate);
    }
}

/* None if the incumbent has changed since, as their verdicts are against the old one. */
static bool read_latest_finalists(Arena *arena, const Config *config, Database *db,
                                  FinalistRows *finalists, Diag *diag)
{
    RunId run = 0;
    PickRow incumbent;
    *finalists = (FinalistRows){0};
    if (!db_find_latest_run(db, config->name, &run, diag) ||
        (run != 0 && !db_read_pick(db, arena, run, ROLE_INCUMBENT, &incumbent, diag)))
        return false;
    return run == 0 || memcmp(&incumbent.candidate, &config->incumbent, sizeof(Candidate)) != 0 ||
           db_read_finalists(db, arena, run, finalists, diag);
}

bool measure_config(Arena *arena, const Config *config, Database *db, bool adds_finalists,
                    const Progress *progress, MeasuredBuilds *builds, Diag *diag)
{
    FinalistRows finalists;
    if (!read_latest_finalists(arena, config, db, &finalists, diag))
        return false;
    if (adds_finalists && finalists.count == 0)
        progress_note(progress,
                      "no run has a winner against this incumbent, so there is no candidate");
    if (adds_finalists)
        add_finalists(arena, &finalists, builds);
    return measure_and_store(arena, config, db, &finalists, progress, builds, diag);
}

/* Until the measurement is stored, whatever becomes of this process. */
static bool withhold_verdicts(Arena *arena, const Config *config, Database *db,
                              const FinalistRows *finalists, Diag *diag)
{
    const char *next =
        arena_format(arena, "lsratune measure %s", text_shell_word(arena, config->path));
    bool is_stored = db_begin(db, diag);
    if (!is_stored)
        return false;
    for (size_t i = 0; is_stored && i < finalists->count; i++)
        is_stored = bound_verdict(arena, db, &finalists->items[i], VERDICT_INCONCLUSIVE,
                                  "it has not been measured", next, diag);
    return db_end(db, is_stored, diag);
}

static bool measure_finalists(Night *night, Member *member, Diag *diag)
{
    Arena *arena = &night->arena;
    const Config *config = member->config;
    FinalistRows finalists;
    if (!db_read_finalists(night->db, arena, member->run->row.id, &finalists, diag))
        return false;
    if (finalists.count == 0 || finalists.items[0].batch != 0)
        return true;
    if (!withhold_verdicts(arena, config, night->db, &finalists, diag))
        return false;
    if (clock_seconds() >= night->deadline) {
        progress_note(night->progress, "%s: out of time, so not measured", member->name);
        return true;
    }
    MeasuredBuilds builds = builds_start(arena, &config->incumbent);
    add_finalists(arena, &finalists, &builds);
    return measure_and_store(arena, config, night->db, &finalists, night->progress, &builds, diag);
}

static bool reread_row(Run *run, Diag *diag)
{
    return run == NULL || db_read_run(run->db, &run->arena, run->row.id, &run->row, diag);
}

bool measure_member(Night *night, Member *member, Diag *diag)
{
    return member->config->measure == NULL ||
           (measure_finalists(night, member, diag) && reread_row(member->run, diag) &&
            reread_row(member->run->extended, diag));
}

/* Each source brings its own copy of the inline functions and templates that it uses. */
static void drop_repeats(Arena *arena, Corpus *corpus)
{
    KeyTable seen = {.arena = arena};
    size_t kept = 0;
    for (size_t i = 0; i < corpus->methods.count; i++) {
        const Method *method = &corpus->methods.items[i];
        const char *key = arena_format(arena, "%s %s",
                                       db_hash_text(arena, method_body_hash(method)), method->name);
        if (key_table_add_string(&seen, key) == kept)
            corpus->methods.items[kept++] = *method;
    }
    corpus->methods.count = kept;
}

bool collect_corpus(Arena *arena, const Config *config, const char *database,
                    const Progress *progress, Corpus *corpus, Diag *diag)
{
    MeasureRequest request = request_for(arena, config, database, progress);
    if (!measure_collect(arena, &request, corpus, diag))
        return false;
    drop_repeats(arena, corpus);
    return true;
}
