/* trial.h: one concrete instance of a rule, and what running both of its sides shows. */
#ifndef PEC_REFUTE_TRIAL_H
#define PEC_REFUTE_TRIAL_H
#include "pec/language/bindings.h"
#include "pec/language/interpreter.h"
#include "pec/smt/solver.h"

/* The statements bound have no loops, so they terminate. */
typedef struct {
    Bindings bindings;
    Cells start;
    size_t round_limit;
} RuleTrial;

typedef struct {
    RuleTrial trial;
    Side endless; /* SIDE_COUNT if both sides end, and then `difference` is set */
    Difference difference;
} Counterexample;

typedef struct {
    Smt *smt;
    size_t steps;      /* that all runs so far took */
    size_t agreements; /* trials in which both sides ended alike */
    size_t dismissals; /* disagreements that the solver would not confirm */
} Referee;

/* True only if the sides were run and disagree, and every condition was then shown to hold. */
bool trial_refutes(Referee *referee, Arena *arena, const RuleTrial *trial, Counterexample *found);

/* The variables and arrays whose final values count. */
SymbolList trial_outputs(Arena *arena, const Bindings *bindings);

typedef struct {
    const Symbol *parameter;
    int64_t arguments[ARGUMENT_LIMIT];
} ConcreteCall;

/* Whether a commutes condition speaks of these two calls, in this order. */
bool commutes_covers(Arena *arena, const Bindings *bindings, const Condition *condition,
                     const ConcreteCall *first, const ConcreteCall *second);
#endif
