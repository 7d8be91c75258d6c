#include "fitness/evaluator.h"

#include <string.h>

bool evaluation_announce(const EvaluationRequest *request, size_t index,
                         const Evaluation *evaluation, size_t done, Diag *diag)
{
    /* The first line gives the cause. A program's standard error follows it, and is only stored. */
    const char *failure = evaluation->failure;
    if (failure != NULL) {
        int length = (int)strcspn(failure, "\n");
        bool leads_on = failure[length] == '\n' && length > 0 && failure[length - 1] == ':';
        progress_note(request->progress, "%.*s", length - leads_on, failure);
    }
    progress_step(request->progress, "evaluating", done, request->candidate_count, NULL);
    return request->on_result == NULL ||
           request->on_result(request->context, index, evaluation, diag);
}
