/* The setting for a real JIT, in a file that a shell can source. A line takes effect only for an
 * ordering that passed every gate, and that an unpatched JIT can run. */
#include "reports/outputs.h"
#include "reports/wording.h"

void write_environment_export(const Document *document, const ReportedConfig *config)
{
    FILE *stream = document->stream;
    const ReportedRun *run = config->latest;
    const Candidate *winner = &run->winner->candidate;
    const PickRow *usable = usable_pick(run);
    fprintf(stream, "# Tuned by lsratune for %s, in run %zu. Its verdict on the winner: %s.\n",
            config->slug, (size_t)run->row->id, run->row->verdict);
    if (!orders_heuristics(run->row, winner)) {
        fprintf(stream, "# The winner, %s, is not known to order RyuJIT's heuristics.\n",
                ordering_text(&winner->ordering).letters);
        return;
    }

    fputs("# " RELEASE_BUILD_CAVEAT "\n", stream);
    if (usable != run->winner)
        fprintf(stream, "# The winner %s:\n# DOTNET_JitLsraOrdering=%s\n# %s\n",
                obstacles_text(document->arena, run->row, winner),
                ordering_text(&winner->ordering).letters,
                usable != NULL ? "The best that does not:"
                               : "The search found none that does not.");
    if (usable == NULL)
        return;
    if (!pick_is_candidate(usable))
        fputs("# This one is not a candidate, so it is not set:\n# ", stream);
    fprintf(stream, "DOTNET_JitLsraOrdering=%s\n",
            ordering_text(&usable->candidate.ordering).letters);
}
