/* Every winner of a night on every config, as a heat map. */
#include <math.h>

#include "base/text.h"
#include "reports/page/sections.h"

typedef ARRAY(RunId) RunIds;

static void add_distinct(Arena *arena, RunIds *ids, RunId id)
{
    for (size_t i = 0; i < ids->count; i++) {
        if (ids->items[i] == id)
            return;
    }
    ARRAY_PUSH(arena, ids, id);
}

static const CrossScoreRow *find_score(const CrossScoreRows *scores, RunId run, RunId source)
{
    for (size_t i = 0; i < scores->count; i++) {
        if (scores->items[i].run == run && scores->items[i].source == source)
            return &scores->items[i];
    }
    return NULL;
}

/* 1 for the best on its config, 2 for the next best score, and 3 for all others. */
static int place_of(const CrossScoreRows *scores, const CrossScoreRow *score)
{
    double best = score->holdout;
    double next_better = -INFINITY;
    for (size_t i = 0; i < scores->count; i++) {
        const CrossScoreRow *other = &scores->items[i];
        if (other->run == score->run && other->holdout < score->holdout) {
            best = fmin(best, other->holdout);
            next_better = fmax(next_better, other->holdout);
        }
    }
    if (best == score->holdout)
        return 1;
    return next_better == best ? 2 : 3;
}

static void put_cell(const Document *page, const CrossScoreRows *scores, const CrossScoreRow *score,
                     double largest)
{
    if (score == NULL || !isfinite(score->holdout)) {
        html(page, "<td class='neutral'>–</td>");
        return;
    }
    html(page, "<td class='%s%s' style='--heat:%.2f'>%s", class_of_ratio(score->holdout),
         score->run == score->source ? " own" : "", fabs(gain_of(score->holdout)) / largest,
         gain_text(page->arena, score->holdout));
    int place = place_of(scores, score);
    if (place < 3)
        html(page, "<sup class='place%d'>%s</sup>", place, place == 1 ? "1st" : "2nd");
    html(page, "</td>");
}

static void put_matrix(const Document *page, const Report *report, const RunIds *sources,
                       const RunIds *runs)
{
    const CrossScoreRows *scores = &report->crossed.cross_scores;
    double largest = 0.01;
    for (size_t i = 0; i < scores->count; i++) {
        if (isfinite(scores->items[i].holdout))
            largest = fmax(largest, fabs(gain_of(scores->items[i].holdout)));
    }

    html(page,
         "<div class='scroll'><table class='heat' style='--columns:%zu'><thead><tr><th>Tuned on "
         "↓</th>",
         runs->count);
    for (size_t column = 0; column < runs->count; column++)
        html(page, "<th>%s</th>", report_config_of(report, runs->items[column]));
    html(page, "</tr></thead><tbody>\n");
    for (size_t row = 0; row < sources->count; row++) {
        RunId source = sources->items[row];
        html(page, "<tr><th>%s</th>", report_config_of(report, source));
        for (size_t column = 0; column < runs->count; column++)
            put_cell(page, scores, find_score(scores, runs->items[column], source), largest);
        html(page, "</tr>\n");
    }
    close_table(page);
}

/* `run` is any of those that share them. */
static void put_shared_picks(const Document *page, const RunRow *run, const SharedPickRows *picks)
{
    if (run == NULL || picks->count == 0)
        return;
    open_table(page, "", "One for all: gain over the default|Ordering|#Training|#Held-out");
    for (size_t i = 0; i < picks->count; i++) {
        const SharedPickRow *pick = &picks->items[i];
        bool by_mean = text_equals(pick->criterion, "mean");
        put_scored_row(page, run, by_mean ? "Best on average" : "Best on its worst config",
                       &pick->candidate, pick->train, pick->holdout);
    }
    close_table(page);
}

static void put_absent(const Document *page, const Report *report, const RunIds *runs)
{
    size_t absent = 0;
    for (size_t i = 0; i < report->configs.count; i++) {
        const char *name = report->configs.items[i].name;
        size_t column = 0;
        while (column < runs->count &&
               !text_equals(report_config_of(report, runs->items[column]), name))
            column++;
        if (column == runs->count)
            html(page, "%s%s", absent++ == 0 ? " That night did not include " : ", ", name);
    }
    html(page, "%s", absent > 0 ? "." : "");
}

void section_cross(const Document *page, const Report *report)
{
    RunIds sources = {0};
    RunIds runs = {0};
    const CrossScoreRows *scores = &report->crossed.cross_scores;
    for (size_t i = 0; i < scores->count; i++) {
        add_distinct(page->arena, &sources, scores->items[i].source);
        add_distinct(page->arena, &runs, scores->items[i].run);
    }
    if (runs.count < 2)
        return;
    html(page,
         "<section id='.across'><h2><a href='#.across'>Across configs</a></h2><p>The best "
         "orderings of night %zu, %s (rows) on each config (columns): held-out gain over the "
         "default ordering.",
         (size_t)report->crossed_night->id, day_text(page->arena, report->crossed_night->started));
    put_absent(page, report, &runs);
    html(page, "</p>\n");
    put_matrix(page, report, &sources, &runs);
    put_shared_picks(page, report_find_run(report, runs.items[0]), &report->crossed.shared_picks);
    html(page, "</section>\n");
}
