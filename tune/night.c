/* night.c: several configs tuned together, step by step. */
#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "base/clock.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "tune/explain/explain.h"
#include "tune/passes.h"

/* Of a night's time; the rest is for comparing, explaining and judging. */
static const double searching_share = 0.6;

static bool check_name_is_new(const Night *night, const Config *config, Diag *diag)
{
    for (size_t i = 0; i < night->members.count; i++) {
        const Member *other = &night->members.items[i];
        if (member_is_active(other) && text_equals(other->name, config->name)) {
            diag_error(diag, IN_FILE(config->path), "an earlier config, %s, is also named '%s'",
                       other->config->path, config->name);
            diag_help(diag, "give one of them another with 'name:'");
            return false;
        }
    }
    return true;
}

void night_add(Night *night, const char *path, Config *config, const Diag *cause,
               const Resources *resources)
{
    Member member = {.name = config != NULL ? config->name : path_stem(&night->arena, path),
                     .path = path,
                     .config = config};
    Diag diag = *cause;
    if (config != NULL && check_name_is_new(night, config, &diag))
        member.run = run_open(config, resources, &diag);
    if (member.run == NULL)
        member.failure = diag;
    ARRAY_PUSH(&night->arena, &night->members, member);
}

void night_close(Night *night)
{
    for (size_t i = 0; i < night->members.count; i++)
        run_close(night->members.items[i].run);
    arena_free(&night->arena);
}

static void announce_failure(Night *night, const Member *member)
{
    progress_note(night->progress, "%s has failed, and the others go on: %s", member->name,
                  member_error(&night->arena, member));
}

typedef bool MemberStep(Night *night, Member *member, Diag *diag);

/* Takes each active member through a step. Only a signal stops them all. */
static bool for_each_member(Night *night, MemberStep *step, Diag *diag)
{
    for (size_t i = 0; i < night->members.count; i++) {
        Member *member = &night->members.items[i];
        Diag cause = {0};
        bool is_sound = !member_is_active(member) || step(night, member, &cause);
        if (!interrupt_check(diag))
            return false;
        if (is_sound)
            continue;
        member->failure = cause;
        run_record_failure(member->run, &cause);
        announce_failure(night, member);
    }
    return true;
}

static bool attach(Night *night, Member *member, Diag *diag)
{
    member->run->night = night;
    if (!run_attach(member->run, night->db, diag))
        return false;
    night->searches_left += member->config->has_extended ? 2 : 1;
    return true;
}

static const char *hash_of_settings(Night *night)
{
    uint64_t hash = night->varies_seeds;
    for (size_t i = 0; i < night->members.count; i++) {
        Member *member = &night->members.items[i];
        const char *text = member_is_active(member) ? run_settings_hash(member->run) : member->name;
        hash = XXH3_64bits_withSeed(text, strlen(text), hash);
    }
    return db_hash_text(&night->arena, hash);
}

/* Other schedules may share the database, so this need not be the last night. */
static const NightRow *latest_like(const NightRows *nights, const NightRow *night)
{
    for (size_t i = nights->count; i > 0; i--) {
        if (text_equals(nights->items[i - 1].settings_hash, night->settings_hash))
            return &nights->items[i - 1];
    }
    return NULL;
}

static bool add_or_resume(Night *night, Diag *diag)
{
    NightRows nights;
    if (!db_read_nights(night->db, &night->arena, &nights, diag))
        return false;
    night->row = (NightRow){.command = night->command,
                            .settings_hash = hash_of_settings(night),
                            .started = db_now(&night->arena)};
    const NightRow *last = nights.count > 0 ? &nights.items[nights.count - 1] : NULL;
    const NightRow *twin = latest_like(&nights, &night->row);
    if (twin != NULL && twin->finished == NULL)
        night->row = *twin;
    else if (last != NULL && last->finished == NULL)
        progress_note(night->progress,
                      "starting a new night, since the settings differ from "
                      "those of unfinished night %" PRId64,
                      last->id);
    return db_put_night(night->db, &night->row, diag) &&
           db_claim_night(night->db, night->row.id, diag);
}

static bool start(Night *night, Diag *diag)
{
    return db_begin(night->db, diag) && db_end(night->db, add_or_resume(night, diag), diag);
}

/* Time that one search does not use goes to those after it. */
static double next_deadline(Night *night)
{
    double now = clock_seconds();
    return now + (night->search_deadline - now) / (double)night->searches_left--;
}

static bool search(Night *night, Member *member, Diag *diag)
{
    /* With last night's seed a search would retrace much of last night's path. */
    SearchSettings *settings = &member->config->search;
    if (night->varies_seeds)
        settings->seed = (settings->seed + (uint64_t)night->row.id - 1) & INT64_MAX;
    return run_start(member->run, night->row.id, diag) &&
           run_search(member->run, next_deadline(night), &member->found, diag);
}

static bool search_extended(Night *night, Member *member, Diag *diag)
{
    return !member->config->has_extended ||
           run_search_extended(member->run, next_deadline(night), &member->policy, diag);
}

/* The verdict stands without an explanation, so failing to find one is only a warning. */
static void explain(const Night *night, Member *member)
{
    Arena arena = {0};
    Explanation explanation;
    Diag cause = {0};
    ExplainOptions options = {.is_thrifty = true,
                              .inference.backend = member->config->analysis.backend};
    if (!explain_run(&arena, member->run, options, &explanation, &cause) && !interrupt_was_caught())
        progress_note(night->progress, "warning: cannot explain %s: %s", member->name,
                      cause.message);
    arena_free(&arena);
}

static bool conclude(Night *night, Member *member, Diag *diag)
{
    if (member->run->row.finished != NULL)
        return true;
    bool is_hurried = clock_seconds() >= night->deadline;
    if (is_hurried)
        progress_note(night->progress, "%s: out of time, so judged but not analysed", member->name);
    else if (member->config->analysis.explanation)
        explain(night, member);
    Run *extended = member->run->extended;
    return (extended == NULL || run_finish(extended, &member->policy, is_hurried, diag)) &&
           run_finish(member->run, &member->winner, is_hurried, diag);
}

/* The verdicts stand without an ordering for all, so failing to find one is only a warning. */
static bool share(Night *night, Diag *diag)
{
    Diag cause = {0};
    if (!shared_find(night, &cause) && !interrupt_was_caught())
        progress_note(night->progress, "warning: found no ordering for all configs: %s",
                      cause.message);
    return interrupt_check(diag);
}

const char *member_error(Arena *arena, const Member *member)
{
    const Diag *failure = &member->failure;
    if (failure->line > 0)
        return arena_format(arena, "%s:%zu: %s", failure->path, failure->line, failure->message);
    return arena_format(arena, "%s%s%s", failure->path, failure->path[0] != '\0' ? ": " : "",
                        failure->message);
}

static bool store_results(Night *night, Diag *diag)
{
    for (size_t i = 0; i < night->members.count; i++) {
        const Member *member = &night->members.items[i];
        if (!member_is_active(member))
            ARRAY_PUSH(&night->arena, &night->results.failures,
                       (NightFailureRow){night->row.id, i, member->name,
                                         member_error(&night->arena, member)});
    }
    return db_begin(night->db, diag) &&
           db_end(night->db, db_put_night_results(night->db, &night->results, diag), diag);
}

bool night_finish(Night *night, Diag *diag)
{
    night->row.finished = db_now(&night->arena);
    return db_put_night(night->db, &night->row, diag);
}

bool night_run(Night *night, Database *db, Diag *diag)
{
    night->db = db;
    for (size_t i = 0; i < night->members.count; i++) {
        if (!member_is_active(&night->members.items[i]))
            announce_failure(night, &night->members.items[i]);
    }
    double now = clock_seconds();
    night->search_deadline = now + searching_share * (night->deadline - now);
    return for_each_member(night, attach, diag) && start(night, diag) &&
           for_each_member(night, search, diag) && for_each_member(night, exchange_adopt, diag) &&
           for_each_member(night, exchange_cross_score, diag) &&
           for_each_member(night, search_extended, diag) &&
           for_each_member(night, conclude, diag) && for_each_member(night, measure_member, diag) &&
           share(night, diag) && store_results(night, diag);
}
