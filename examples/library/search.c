/* search.c: searches with a fitness of its own. It is C and C++ alike.
 *
 *     cc search.c -o search $(pkg-config --cflags --libs lsratune)
 */
#include <lsratune.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Eight jobs, A to H, share one machine. The fitness of an order is the sum of their waits. */
static double total_wait(const char *order)
{
    static const double hours[] = {5, 2, 8, 1, 7, 3, 6, 4};
    double now = 0;
    double total = 0;
    for (; *order != '\0'; order++) {
        total += now;
        now += hours[*order - 'A'];
    }
    return total;
}

static void die(const LsratuneError *error)
{
    fprintf(stderr, "search: %s: %s\n", error->message, error->help);
    exit(1);
}

int main(void)
{
    LsratuneError error;
    LsratuneSearchOptions options;
    memset(&options, 0, sizeof options);
    options.space = LSRATUNE_SPACE_LETTERS;
    options.letter_count = 8;
    options.budget = 600;
    LsratuneSearch *search = lsratune_search_new(&options, &error);
    if (search == NULL)
        die(&error);

    double fitness[600];
    for (LsratuneBatch batch; (batch = lsratune_search_ask(search)).count > 0;) {
        for (size_t i = 0; i < batch.count; i++)
            fitness[i] = total_wait(batch.candidates[i]);
        if (!lsratune_search_tell(search, fitness, batch.count, &error))
            die(&error);
    }
    double least = 0;
    const char *best = lsratune_search_best(search, &least);
    printf("best: %s, which waits %g hours\n", best, least);
    lsratune_search_free(search);
    return 0;
}
