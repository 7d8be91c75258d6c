/* lir.c: times reading, hashing and writing a corpus. usage: lir CORPUS... */
#include <sys/resource.h>

#include "base/clock.h"
#include "ir/corpus.h"

static bool read_all(Arena *arena, char *const *paths, Corpus *corpus)
{
    Diag diag;
    for (; *paths != NULL; paths++) {
        if (!corpus_read(arena, *paths, corpus, &diag)) {
            diag_write(&diag, stderr);
            return false;
        }
    }
    return corpus->target != NULL;
}

int main(int count, char **words)
{
    Arena arena = {0};
    Corpus corpus = {0};
    double start = clock_seconds();
    if (count < 2 || !read_all(&arena, words + 1, &corpus))
        return 2;
    double read = clock_seconds();
    corpus_hash(&corpus);
    double hashed = clock_seconds();
    FILE *nowhere = fopen("/dev/null", "we");
    if (nowhere == NULL)
        return 3;
    corpus_write(&corpus, nowhere);
    fclose(nowhere);
    double written = clock_seconds();

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%zu instructions: read in %.2f s, hashed in %.2f s, written in %.2f s; %ld MB\n",
           corpus_instruction_count(&corpus), read - start, hashed - read, written - hashed,
           usage.ru_maxrss / 1024);
    arena_free(&arena);
    return 0;
}
