/* corpora.h: the corpora that a command's operands name. */
#ifndef CLI_CORPORA_H
#define CLI_CORPORA_H
#include "cli/arguments.h"
#include "ir/corpus.h"

/* An operand is a .lir file, a folder of them or, failing those, a target with a bundled corpus. */
bool read_corpus_operands(const Arguments *arguments, Corpus *corpus, Diag *diag);
#endif
