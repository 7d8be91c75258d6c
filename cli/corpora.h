/* corpora.h: the corpora that commands read, write and sum up. */
#ifndef CLI_CORPORA_H
#define CLI_CORPORA_H
#include "base/json.h"
#include "cli/arguments.h"
#include "ir/corpus.h"

/* An operand is a .lir file, a folder of them or, failing those, a target with a bundled corpus. */
bool read_corpus_operands(const Arguments *arguments, Corpus *corpus, Diag *diag);

/* The file appears whole or not at all. */
bool save_corpus(Arena *arena, const Corpus *corpus, const char *path, Diag *diag);

/* Its size, and what it skipped. */
void print_corpus_summary(const Corpus *corpus, const char *path);
json_t *corpus_summary_json(const Corpus *corpus);
#endif
