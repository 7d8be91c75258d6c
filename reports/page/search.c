/* How the search went: convergence and diversity. */
#include <math.h>

#include "base/text.h"
#include "reports/page/chart.h"
#include "reports/page/sections.h"

enum {
    MOST_POINTS = 400,
};

typedef struct {
    Points best;
    Points median;
    Points diversity;
} Curves;

static Curves curves_of(Arena *arena, const GenerationRows *generations)
{
    Curves curves = {0};
    size_t stride = generations->count / MOST_POINTS + 1;
    for (size_t i = 0; i < generations->count; i++) {
        const GenerationRow *row = &generations->items[i];
        if (i % stride != 0 && i + 1 < generations->count)
            continue;
        double x = (double)row->evaluations;
        if (isfinite(row->best))
            ARRAY_PUSH(arena, &curves.best, (Point){x, gain_of(row->best)});
        if (isfinite(row->median))
            ARRAY_PUSH(arena, &curves.median, (Point){x, gain_of(row->median)});
        ARRAY_PUSH(arena, &curves.diversity, (Point){x, row->diversity});
    }
    return curves;
}

static void put_convergence(const Document *page, const Axis *x, const Curves *curves)
{
    if (curves->best.count == 0)
        return;
    Point last = curves->best.items[curves->best.count - 1];
    double most = fmax(last.y, 0);
    double least = fmin(curves->best.items[0].y, 0);

    /* Early medians can be so poor that showing them would flatten the best. */
    double lowest_shown = least - fmax(most - least, 0.1);
    for (size_t i = 0; i < curves->median.count; i++)
        least = fmin(least, fmax(curves->median.items[i].y, lowest_shown));

    html(page, "<figure><figcaption><b>Training gain</b> <span class='key accent'>best</span> "
               "<span class='key neutral'>median</span></figcaption>");
    Chart chart = {page, *x, axis_covering(least, most, "%")};
    chart_open(&chart, "Convergence: the best and median gain by candidates scored");
    chart_line(&chart, &curves->median, "neutral");
    chart_line(&chart, &curves->best, "accent");
    chart_dot(&chart, last, "accent", arena_format(page->arena, "best: %.2f%%", last.y));
    chart_close(&chart);
    html(page, "</figure>");
}

static void put_diversity(const Document *page, const Axis *x, const Curves *curves)
{
    html(page, "<figure><figcaption><b>Diversity</b> <span>0 if all are alike, 1 if random</span>"
               "</figcaption>");
    Chart chart = {page, *x, {0, 1, 0.25, ""}};
    chart_open(&chart, "Diversity of the population by candidates scored");
    chart_line(&chart, &curves->diversity, "accent");
    chart_close(&chart);
    html(page, "</figure>");
}

static const char *stop_text(const char *reason)
{
    if (text_equals(reason, "budget"))
        return "its budget was spent";
    if (text_equals(reason, "stagnation"))
        return "it stopped improving";
    if (text_equals(reason, "time"))
        return "its time ran out";
    return text_equals(reason, "exhausted") ? "it found no new ones" : reason;
}

void section_search(const Document *page, const ReportedConfig *config)
{
    const RunRow *run = config->latest->row;
    if (config->generations.count == 0)
        return;
    open_section(page, config, "search", "How did the search go?");
    html(page, "<p>Strategy <code>%s</code> scored %s in %.1f s", run->strategy,
         counted(page->arena, run->evaluations, "candidate"), run->seconds);
    if (run->stop_reason != NULL)
        html(page, ", until %s", stop_text(run->stop_reason));
    html(page,
         ". Both charts go by candidates scored. The gain is over the default, in the "
         "<code>%s</code> objective, less any penalties and the share unlikely to pass the "
         "gates.</p>\n<div class='pair'>",
         run->objective);
    Curves curves = curves_of(page->arena, &config->generations);
    Axis x = axis_covering(0, fmax((double)run->evaluations, 5), "");
    put_convergence(page, &x, &curves);
    put_diversity(page, &x, &curves);
    html(page, "</div></section>\n");
}
