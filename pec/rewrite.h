/* rewrite.h: applies a proved rule to a program, at the first match whose conditions hold. */
#ifndef PEC_REWRITE_H
#define PEC_REWRITE_H
#include "pec/language/program.h"
#include "pec/prove.h"

typedef struct {
    size_t line;              /* on which the match must start; 0 for any */
    const char *const *binds; /* each is NAME=EXPRESSION */
    size_t bind_count;
    double seconds; /* 0 for the prover's default */
} RewriteOptions;

typedef struct {
    size_t line; /* where the match starts; 0 if the note is not about one */
    const char *text;
    const char *bindings; /* a line for each parameter; NULL if there was no match */
} RewriteNote;

typedef struct {
    const Program *program;   /* NULL if the rule was not applied */
    ARRAY(RewriteNote) notes; /* the match that was used, or else why none was */
} Rewriting;

/* Fails only on a bad bind. */
bool rule_apply(Arena *arena, const RuleJudgement *judgement, const Program *program,
                RewriteOptions options, Rewriting *rewriting, Diag *diag);
#endif
