#include "cli/corpora.h"

#include "base/bundled.h"
#include "base/files.h"

static const char *find_corpus(Arena *arena, const char *name)
{
    const char *bundled = bundled_find(arena, BUNDLED_CORPORA, name);
    return bundled == NULL || path_exists(name) ? name : bundled;
}

bool read_corpus_operands(const Arguments *arguments, Corpus *corpus, Diag *diag)
{
    for (size_t i = 0; i < arguments->operands.count; i++) {
        const char *path = find_corpus(arguments->arena, arguments->operands.items[i]);
        if (!corpus_read(arguments->arena, path, corpus, diag))
            return false;
    }
    return true;
}
