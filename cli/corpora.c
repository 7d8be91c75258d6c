#include "cli/corpora.h"

#include <string.h>

#include "base/files.h"

static const char *find_corpus(Arena *arena, const char *name)
{
    if (path_exists(name) || strchr(name, '/') != NULL)
        return name;
    const char *bundled = path_of_bundled(arena, arena_format(arena, "corpus/%s", name));
    return path_exists(bundled) ? bundled : name;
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
