/* What stands between the winner and a real JIT, and the files to take there. */
#include "reports/outputs.h"
#include "reports/page/sections.h"

static void put_pick(const Document *page, const RunRow *run, const char *title,
                     const PickRow *pick)
{
    put_scored_row(page, run, title, &pick->candidate, pick->train, pick->holdout);
}

void section_use(const Document *page, const ReportedConfig *config)
{
    const ReportedRun *run = config->latest;
    const PickRow *usable = usable_pick(run);
    open_section(page, config, "use", "How do I try it?");
    open_table(page, "", "Gain over the default|Ordering|#Training|#Held-out");
    put_pick(page, run->row, "Winner", run->winner);
    if (usable != NULL && usable != run->winner)
        put_pick(page, run->row, "Best for an unpatched JIT", usable);
    put_pick(page, run->row, "Incumbent", run->incumbent);
    close_table(page);

    if (pick_is_candidate(usable)) {
        html(
            page, "<pre class='command'>DOTNET_JitLsraOrdering=%s</pre><p>%s%s</p>",
            ordering_text(&usable->candidate.ordering).letters,
            usable != run->winner
                ? "That is the best ordering for an unpatched JIT, and it passed the gates itself. "
                : "",
            RELEASE_BUILD_CAVEAT);
    } else {
        html(page, "<p>No ordering that an unpatched JIT can run is a candidate, so the exports "
                   "change nothing.</p>");
    }
    html(page,
         "<p><a href='" SHIPPING_PAGE "'>Shipping</a> takes a candidate through SuperPMI, and "
         "lists what a Release JIT needs for it.</p>\n");
    html(page,
         "<p>Exported as a <a href='" EXPORT_FOLDER
         "/%s.h'>C header</a>, as <a href='" EXPORT_FOLDER
         "/%s.json'>JSON</a> and as an <a href='" EXPORT_FOLDER "/%s.env'>environment file</a>. To "
         "reproduce the run:</p><pre class='command'>%s</pre></section>\n",
         config->slug, config->slug, config->slug, run->row->command);
}

void section_policy_use(const Document *page, const ReportedConfig *config)
{
    const ReportedRun *run = latest_policy(config);
    if (run->row->policy == NULL)
        return;
    open_section(page, config->extended, "use", "How do I try it?");
    html(page,
         "<p>No JIT runs a policy until someone builds it. Until then, <code>score</code>, "
         "<code>alloc</code>, <code>cc</code> and <code>confirm</code> take <a href='" EXPORT_FOLDER
         "/%s.policy.yaml'>its file</a> as <code>--policy " EXPORT_FOLDER
         "/%s.policy.yaml</code>.</p>\n<details><summary>The policy</summary>"
         "<pre class='command'>%s</pre></details></section>\n",
         config->slug, config->slug, run->row->policy);
}
