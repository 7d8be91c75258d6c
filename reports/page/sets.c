/* What a compiler would gain by allocating more than once. */
#include "reports/page/sections.h"

static void put_members(const Document *page, const OrderingSetRow *set)
{
    const TextList members = set_members(page->arena, set);
    for (size_t i = 0; i < members.count; i++) {
        char *genes = arena_string(page->arena, members.items[i]);
        html(page, "%s<code class='letters'>%s</code>", i > 0 ? " " : "", strsep(&genes, ","));
        if (genes != NULL)
            html(page, " <small>%s</small>", genes_text(page->arena, genes));
    }
}

static void put_figures(const Document *page, double train, double holdout, double largest)
{
    put_gain_cell(page, train);
    put_gain_cell(page, holdout);
    put_meter_cell(page, gain_of(holdout), largest);
    html(page, "</tr>\n");
}

void section_sets(const Document *page, const ReportedConfig *config)
{
    const ReportedRun *run = config->latest;
    const OrderingSetRows *sets = &run->results.sets;
    if (sets->count == 0)
        return;
    double largest = gain_of(sets->items[sets->count - 1].holdout);
    open_section(page, config, "policy", "What would allocating more than once gain?");
    html(page, "<p>A compiler can allocate each method under several orderings and keep the "
               "cheapest code. The incumbent is always among them, so no method gets worse.</p>\n");
    open_table(page, "", "Gain over the default|Orderings|#Training|#Held-out|");
    html(page, "<tr><td>The winner alone</td><td>");
    put_candidate(page, &run->winner->candidate);
    html(page, "</td>");
    put_figures(page, run->winner->train, run->winner->holdout, largest);
    for (size_t i = 0; i < sets->count; i++) {
        const OrderingSetRow *set = &sets->items[i];
        html(page, "<tr><td>%s %zu</td><td class='prose'>",
             set->orderings != NULL ? "The cheapest of" : "Headroom: the cheapest of", set->size);
        put_members(page, set);
        html(page, "</td>");
        put_figures(page, set->train, set->holdout, largest);
    }
    close_table(page);
    html(page, "</section>\n");
}
