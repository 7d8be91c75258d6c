/* A corpus must read back as it is written, and each of its methods must be allocated rightly. */
#include "tests/fuzz/reader.h"

#include "base/text.h"
#include "base/text_stream.h"
#include "ir/corpus.h"
#include "lsra/listing.h"
#include "tests/support/allocator_checks.h"

/* Inputs are read as if they lay here, so that they can name the small targets of the tests. */
#define PLACE "tests/data/lir/fuzzed.lir"

static void check_round_trip(Arena *arena, const Corpus *corpus, Diag *diag)
{
    TextStream text;
    corpus_write(corpus, text_stream_open(&text));
    Corpus again = {.target = corpus->target};
    abort_unless(corpus_parse(arena, text_stream_close(&text, arena), PLACE, &again, diag), diag);
    diag_failure(diag, "the corpus changes when it is written and read back");
    abort_unless(corpus_hash(&again) == corpus_hash(corpus), diag);
}

static void show(Arena *arena, const Method *method, const Plan *plan)
{
    Trace trace = {0};
    Candidate candidate = {.ordering = ordering_default(HEURISTIC_COUNT)};
    Allocation allocation = allocate(arena, plan, &candidate, &trace);
    listing_of(arena, method, &allocation, &trace);
}

static bool read_corpus(Arena *arena, const char *path, Diag *diag)
{
    Corpus corpus = {0};
    char *text = text_read_file(arena, path, MAX_LIR_BYTES, diag);
    if (text == NULL || !corpus_parse(arena, text, PLACE, &corpus, diag))
        return false;
    check_round_trip(arena, &corpus, diag);

    Random random = {corpus_hash(&corpus)};
    for (size_t i = 0; i < corpus.methods.count; i++) {
        const Method *method = &corpus.methods.items[i];
        const Plan *plan = plan_build(arena, method, diag);
        /* A wrong allocation is not the input's fault, so reader_try aborts on it. */
        if (plan == NULL || !allocator_is_sound(arena, method, plan, &random, diag))
            return false;
        show(arena, method, plan);
    }
    return true;
}

const Reader reader = {"lir", "corpus.lir", read_corpus};
