#include "cli/corpora.h"

#include "base/bundled.h"
#include "base/files.h"
#include "cli/skipped.h"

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

bool save_corpus(Arena *arena, const Corpus *corpus, const char *path, Diag *diag)
{
    OutputFile output;
    if (!output_file_open(&output, arena, path, diag))
        return false;
    corpus_write(corpus, output.stream);
    return output_file_commit(&output, diag);
}

void print_corpus_summary(const Corpus *corpus, const char *path)
{
    printf("%s: %zu methods, %zu instructions, %zu skipped\n", path, corpus->methods.count,
           corpus_instruction_count(corpus), corpus->skipped.count);
    skipped_print(corpus->skipped.items, corpus->skipped.count);
}

json_t *corpus_summary_json(const Corpus *corpus)
{
    return json_pack("{so sI sI sI so}", "target", json_text(corpus->target->name), "methods",
                     (json_int_t)corpus->methods.count, "instructions",
                     (json_int_t)corpus_instruction_count(corpus), "skipped",
                     (json_int_t)corpus->skipped.count, "skipped_methods",
                     skipped_to_json(corpus->skipped.items, corpus->skipped.count));
}
