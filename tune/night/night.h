/* night.h: several configs tuned together, each learning from the others' winners. */
#ifndef TUNE_NIGHT_NIGHT_H
#define TUNE_NIGHT_NIGHT_H
#include "db/nights.h"
#include "tune/run/run.h"

enum {
    NIGHT_MAX_CONFIGS = 256, /* each one's winner is scored on every other */
};

/* One config's part in a night. */
typedef struct {
    const char *name;
    const char *path;
    Config *config;
    Tuner *tuner;
    Diag failure; /* of kind DIAG_NONE for as long as it takes part */
    PickRow found;
    Conclusion conclusion;
} Member;

/* Start from one with its first four fields set, add the members, and end with night_close. */
typedef struct {
    const char *command;
    double deadline;   /* by clock_seconds; may be INFINITY */
    bool varies_seeds; /* add the number of earlier nights to each config's seed */
    const Progress *progress;

    Arena arena;
    ARRAY(Member) members;
    Database *db;
    double search_deadline;
    NightRow row;
    NightResults results;
} Night;

/* Opens the config's stages. If that fails, or `config` is NULL because loading it failed as
 * `cause` says, the member has failed. */
void night_add(Night *night, const char *path, Config *config, const Diag *cause,
               const Resources *resources);

/* A member's failure is recorded in it, and the others go on. False means a signal, or that the
 * night itself could not be stored. */
bool night_run(Night *night, Database *db, Diag *diag);

void night_close(Night *night);

/* Why a member failed, with the place if there is one. */
const char *member_error(Arena *arena, const Member *member);

static inline bool member_is_active(const Member *member)
{
    return member->failure.kind == DIAG_NONE;
}
#endif
