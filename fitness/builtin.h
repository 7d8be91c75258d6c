/* builtin.h: the Evaluator that scores a corpus with our own allocator. */
#ifndef FITNESS_BUILTIN_H
#define FITNESS_BUILTIN_H
#include "fitness/evaluator.h"
#include "ir/corpus.h"

/* Its methods are the corpus's, in order, and the corpus must outlive it. It fails, as bad input,
 * on an empty corpus or a method that no allocation can satisfy. End with its `close`. */
Evaluator *builtin_evaluator_open(Arena *arena, const Corpus *corpus, size_t jobs, Diag *diag);
#endif
