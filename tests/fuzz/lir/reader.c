#include "tests/fuzz/reader.h"

#include "ir/corpus.h"

static bool read_corpus(Arena *arena, const char *path, Diag *diag)
{
    Corpus corpus = {0};
    return corpus_read(arena, path, &corpus, diag);
}

const Reader reader = {"lir", "corpus.lir", read_corpus};
