/* A config's runs over time, and the command that reproduces each. */
#include <math.h>

#include "reports/page/chart.h"
#include "reports/page/sections.h"

enum {
    MOST_RUNS = 400, /* history.csv has them all */
    OPEN_RUNS = 7,   /* the rest of the table is folded away */
    MOST_DOTS = 60,
};

typedef struct {
    const ReportedRun *run;
    const char *changes; /* since the verdict before, or NULL */
} Entry;

typedef ARRAY(Entry) Entries;

static Entries recent_entries(Arena *arena, const ReportedConfig *config)
{
    Entries entries = {0};
    const ReportedRun *before = NULL;
    for (size_t i = 0; i < config->runs.count; i++) {
        Entry entry = {.run = &config->runs.items[i]};
        if (entry.run->winner != NULL) {
            entry.changes = before != NULL ? changes_text(arena, before, entry.run) : NULL;
            before = entry.run;
        }
        if (i + MOST_RUNS >= config->runs.count)
            ARRAY_PUSH(arena, &entries, entry);
    }
    return entries;
}

typedef struct {
    Points gains;
    Points lows;
    Points highs;
    double least;
    double most;
} Series;

static Series series_of(Arena *arena, const Entries *entries)
{
    Series series = {0};
    for (size_t i = 0; i < entries->count; i++) {
        const CorpusRow *corpus = entries->items[i].run->weakest;
        if (corpus == NULL || !isfinite(corpus->ratio))
            continue;
        double low = gain_of(fmax(corpus->ratio_high, corpus->ratio));
        double high = gain_of(fmin(corpus->ratio_low, corpus->ratio));
        ARRAY_PUSH(arena, &series.gains, (Point){(double)i, gain_of(corpus->ratio)});
        ARRAY_PUSH(arena, &series.lows, (Point){(double)i, low});
        ARRAY_PUSH(arena, &series.highs, (Point){(double)i, high});
        series.least = fmin(series.least, low);
        series.most = fmax(series.most, high);
    }
    return series;
}

static void annotate(const Chart *chart, const Entries *entries, size_t index)
{
    Arena *arena = chart->document->arena;
    const Entry *entry = &entries->items[index];
    const RunRow *row = entry->run->row;
    const char *occasion = occasion_text(arena, row);
    const char *day = arena_format(arena, "%s, %s", occasion, day_text(arena, row->started));
    size_t last = entries->count - 1;
    if (index == last / 8 || index == last / 2 || index == last - last / 8)
        chart_x_label(chart, (double)index, occasion);
    if (entry->changes != NULL)
        chart_marker(chart, (double)index - 0.5,
                     arena_format(arena, "%s: %s", day, entry->changes));
    if (entry->run->weakest != NULL && (entries->count <= MOST_DOTS || index == last)) {
        double ratio = entry->run->weakest->ratio;
        chart_dot(chart, (Point){(double)index, gain_of(ratio)}, "accent",
                  arena_format(arena, "%s: %s, %s", day, gain_text(arena, ratio),
                               verdict_words(row->verdict)));
    }
}

static void put_chart(const Document *page, const Entries *entries)
{
    Series series = series_of(page->arena, entries);
    if (series.gains.count < 2)
        return;
    html(page, "<figure><figcaption><b>Held-out gain over the incumbent</b> "
               "<span class='key accent'>with its 95%% interval, on the weakest corpus</span> "
               "<span class='key unsure'>the corpus, allocator, target or incumbent changed</span>"
               "</figcaption>");
    Axis x = {-0.5, (double)entries->count - 0.5, 0, ""};
    Chart chart = {page, x, axis_covering(series.least, series.most, "%")};
    chart_open(&chart, "Held-out gain of each run");
    chart_band(&chart, &series.lows, &series.highs);
    chart_line(&chart, &series.gains, "accent");
    for (size_t i = 0; i < entries->count; i++)
        annotate(&chart, entries, i);
    chart_close(&chart);
    html(page, "</figure>\n");
}

static void put_entry(const Document *page, const Entry *entry)
{
    const ReportedRun *run = entry->run;
    html(page, "<tr><td>%zu</td><td class='nowrap'>%s</td><td class='nowrap'>%s</td><td>",
         (size_t)run->row->id, run->row->night != 0 ? occasion_text(page->arena, run->row) : "–",
         day_text(page->arena, run->row->started));
    put_badge(page, run->winner != NULL ? run->row->verdict : run_state_names[run->state]);
    if (entry->changes != NULL)
        html(page, " <span class='tag'>%s</span>", entry->changes);
    html(page, "</td><td>");
    if (run->winner != NULL)
        put_candidate(page, &run->winner->candidate);
    html(page, "</td>");
    put_gain_cell(page, run->weakest != NULL ? run->weakest->ratio : (double)NAN);
    html(page, "<td class='command'><code>%s</code></td></tr>\n", run->row->command);
}

/* Newest first, from the entry before `end` down to `start`. */
static void put_entries(const Document *page, const Entries *entries, size_t start, size_t end)
{
    open_table(page, "history", "Run|Night|Date|Verdict|Winner|#Gain over the incumbent|Command");
    for (size_t i = end; i-- > start;)
        put_entry(page, &entries->items[i]);
    close_table(page);
}

void section_history(const Document *page, const ReportedConfig *config)
{
    Entries entries = recent_entries(page->arena, config);
    size_t folded = entries.count > OPEN_RUNS ? entries.count - OPEN_RUNS : 0;
    open_section(page, config, "history", "What has changed?");
    put_chart(page, &entries);
    put_entries(page, &entries, folded, entries.count);
    if (folded > 0) {
        html(page, "<details><summary>%s</summary>", counted(page->arena, folded, "earlier run"));
        put_entries(page, &entries, 0, folded);
        html(page, "</details>");
    }
    if (entries.count < config->runs.count)
        html(page, "<p><small>Older runs are in %shistory.csv.</small></p>",
             config->is_extended ? "extended-" : "");
    html(page, "</section>\n");
}
