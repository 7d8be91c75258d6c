/* The extended search's winner, as the file that --policy takes. */
#include "reports/outputs.h"

void write_policy_export(const Document *document, const ReportedConfig *config)
{
    const ReportedRun *extended = latest_policy(config);
    if (extended == NULL || extended->row->policy == NULL)
        return;
    fprintf(document->stream, "# Tuned by lsratune for %s, in run %zu. Its verdict: %s.\n%s",
            config->slug, (size_t)extended->row->id, extended->row->verdict, extended->row->policy);
}
