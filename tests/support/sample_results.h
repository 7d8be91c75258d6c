/* sample_results.h: made-up nights that fill every table which a report reads. */
#ifndef TESTS_SUPPORT_SAMPLE_RESULTS_H
#define TESTS_SUPPORT_SAMPLE_RESULTS_H
#include "base/ordering.h"
#include "db/database.h"

#define SAMPLE_WINNER "HEDCPGAIJNLKOBFMQ"   /* it asserts on an unpatched JIT */
#define SAMPLE_PORTABLE "HEDCGAIJLKOBFMPNQ" /* it does not */
#define SAMPLE_POLICY "ARHEDCGIJLKOBFMPNQ"

/* Config c of a night gains 1 + c / 4 percent, give or take 0.5, and the last night's exactly that.
 * Method m scores 100 under the incumbent. Under the winner, the first ten score 101 to 110, the
 * next ten 89 to 80, and the rest change a little or not at all. Odd methods are held out.
 * Method 20 scores 100.5, and alone has more copies. */
typedef struct {
    const char *const *configs;
    size_t config_count;
    size_t nights;
    size_t methods;     /* of each run, at least 20 */
    size_t evaluations; /* of each run */
    size_t old_divisor; /* earlier nights hold this many times fewer of both; 0 for as many */
    const char *text;   /* NULL, or what stands in every field that holds users' text */
    bool has_policies;  /* each run is extended, after its night's others, and gains 2% more */
} SampleNights;

bool sample_nights_store(Database *db, const SampleNights *sample, Diag *diag);

Candidate sample_candidate(const char *letters);
#endif
