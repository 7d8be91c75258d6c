/* Times a report over a year of made-up nights: report FOLDER [NIGHTS [OLD_DIVISOR]].
 * The last night is as large as a real one, and earlier nights hold OLD_DIVISOR times less. */
#include "reports/report.h"

#include <sys/stat.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "tests/support/sample_results.h"

static const char *const configs[] = {
    "linux-x64",   "windows-x64",   "windows-x86", "linux-x86",
    "linux-arm64", "windows-arm64", "linux-arm",
};

static double megabytes(const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    return (double)status.st_size / 1e6;
}

static bool measure(Arena *arena, const char *folder, const SampleNights *sample, Diag *diag)
{
    const char *path = arena_format(arena, "%s/nights.db", folder);
    remove(path);
    Database *db = db_open(path, DB_CREATE, diag);
    bool stored = db != NULL && sample_nights_store(db, sample, diag);
    db_close(db);

    double started = clock_seconds();
    if (!stored || !report_write(path, folder, diag))
        return false;
    printf("%zu nights of %zu configs, in a database of %.0f MB: %.2f s, and a page of %.2f MB\n",
           sample->nights, sample->config_count, megabytes(path), clock_seconds() - started,
           megabytes(arena_format(arena, "%s/index.html", folder)));
    return true;
}

int main(int count, char **words)
{
    uint64_t nights = 365;
    uint64_t divisor = 50;
    if (count < 2 || (count > 2 && !text_to_unsigned(words[2], &nights)) ||
        (count > 3 && !text_to_unsigned(words[3], &divisor))) {
        fputs("usage: report FOLDER [NIGHTS [OLD_DIVISOR]]\n", stderr);
        return 2;
    }
    SampleNights sample = {
        .configs = configs,
        .config_count = COUNT_OF(configs),
        .nights = nights,
        .methods = 2000,
        .evaluations = 10000,
        .old_divisor = divisor,
        .has_policies = true,
    };
    Arena arena = {0};
    Diag diag = {0};
    bool measured = measure(&arena, words[1], &sample, &diag);
    if (!measured)
        diag_write(&diag, stderr);
    arena_free(&arena);
    return measured ? 0 : 3;
}
