/* How single methods fare: the distribution of gains, and those that moved most. */
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "reports/page/chart.h"
#include "reports/page/sections.h"

/* Most changes are tiny and a few are large, so bins widen away from zero. In percent. */
static const double edges[] = {0, 0.3, 1, 3, 10, 30};

enum {
    MOST_ROWS = 10,
    SIDE_BINS = COUNT_OF(edges),
    BIN_COUNT = 2 * SIDE_BINS,
};

typedef ARRAY(const MethodRow *) ListedMethods;

/* Losses fill the lower half of the bins, and gains the upper. */
static size_t bin_of(double gain)
{
    size_t step = 0;
    while (step + 1 < SIDE_BINS && fabs(gain) >= edges[step + 1])
        step++;
    return gain > 0 ? SIDE_BINS + step : SIDE_BINS - 1 - step;
}

static void put_bin(const Chart *chart, size_t bin, size_t count)
{
    Arena *arena = chart->document->arena;
    bool is_gain = bin >= SIDE_BINS;
    size_t step = is_gain ? bin - SIDE_BINS : SIDE_BINS - 1 - bin;
    const char *range = step + 1 < SIDE_BINS
                            ? arena_format(arena, "%g%% to %g%%", edges[step], edges[step + 1])
                            : arena_format(arena, "%g%% or more", edges[step]);
    if (step % 2 == 0 && step > 0)
        chart_x_label(chart, (double)bin + !is_gain,
                      arena_format(arena, "%s%g%%", is_gain ? "+" : "−", edges[step]));
    if (count == 0)
        return;
    Point top = {(double)bin + 0.5, (double)count};
    chart_bar(chart, top, is_gain ? "good" : "bad",
              arena_format(arena, "%s %s by %s", counted(arena, count, "method"),
                           is_gain ? "improved" : "regressed", range));
    chart_point_label(chart, top, count_text(arena, count));
}

static void put_distribution(const Document *page, const ListedMethods *changed,
                             const CorpusRow *corpus)
{
    size_t counts[BIN_COUNT] = {0};
    size_t tallest = 0;
    for (size_t i = 0; i < changed->count; i++) {
        double ratio = method_ratio(changed->items[i]);
        if (!text_equals(changed->items[i]->part, "holdout") || isnan(ratio))
            continue;
        size_t *count = &counts[bin_of(gain_of(ratio))];
        ++*count;
        tallest = *count > tallest ? *count : tallest;
    }
    if (tallest == 0)
        return;

    html(page,
         "<figure class='bars'><figcaption><b>Held-out methods by gain</b> "
         "<span class='key bad'>regressed</span> <span class='key good'>improved</span> "
         "<span>%s unchanged, not drawn</span></figcaption>",
         count_text(page->arena, corpus->same));
    Chart chart = {page, {0, BIN_COUNT, 0, ""}, {0, 1.12 * (double)tallest, 0, ""}};
    chart_open(&chart, "Histogram of gains over held-out methods");
    for (size_t bin = 0; bin < BIN_COUNT; bin++)
        put_bin(&chart, bin, counts[bin]);
    chart_x_label(&chart, SIDE_BINS, "0");
    chart_close(&chart);
    html(page, "</figure>\n");
}

static const char *score_text(Arena *arena, double score)
{
    if (isnan(score))
        return "failed";
    if (score >= 1e9)
        return arena_format(arena, "%.2e", score);
    if (score >= 1e6)
        return arena_format(arena, "%.2fM", score / 1e6);
    if (score >= 1000)
        return count_text(arena, (size_t)round(score));
    return arena_format(arena, "%.*f", score < 10 ? 2 : 1, score);
}

static void put_score_cell(const Document *page, double score)
{
    html(page, "<td class='n' data-value='%.3f'>%s</td>", isfinite(score) ? score : -1,
         score_text(page->arena, score));
}

static void put_part_cell(const Document *page, double change)
{
    if (!isfinite(change) || fabs(change) < 0.005) {
        html(page, "<td class='n faint' data-value='0'>·</td>");
        return;
    }
    html(page, "<td class='n %s' data-value='%.3f'>%s%s</td>", change < 0 ? "good" : "bad", change,
         change < 0 ? "−" : "+", score_text(page->arena, fabs(change)));
}

static void put_method(const Document *page, const MethodRow *method, bool has_parts)
{
    html(page, "<tr><td class='name'><code title='%s'>%s</code></td><td class='faint'>%s</td>",
         method->name, method->name,
         text_equals(method->part, "holdout") ? "held-out" : "training");
    put_gain_cell(page, method_ratio(method));
    put_score_cell(page, method->incumbent_score);
    put_score_cell(page, method->winner_score);
    const double parts[] = {
        method->spills, method->reloads, method->resolution,
        method->saves,  method->copies,  method->folded + method->instructions,
    };
    for (size_t i = 0; has_parts && i < COUNT_OF(parts); i++)
        put_part_cell(page, parts[i]);
    html(page, "</tr>\n");
}

static void put_table(const Document *page, const char *title, const ListedMethods *methods,
                      const CorpusRow *corpus)
{
    if (methods->count == 0)
        return;
    bool has_parts = text_equals(corpus->evaluator, "builtin");
    size_t shown = methods->count < MOST_ROWS ? methods->count : MOST_ROWS;
    html(page, "<h4>%s <small>%zu of %s</small></h4>", title, shown,
         count_text(page->arena, methods->count));
    open_table(page, "sortable methods",
               has_parts ? "Method|Part|#Gain|#Before|#After|#Spills|#Reloads|#Resolution|#Saves|"
                           "#Copies|#Other"
                         : "Method|Part|#Gain|#Before|#After");
    for (size_t i = 0; i < shown; i++)
        put_method(page, methods->items[i], has_parts);
    close_table(page);
}

/* A failure counts as the largest change of all. */
static double change_size(const MethodRow *method)
{
    double ratio = method_ratio(method);
    return isnan(ratio) ? (double)INFINITY : fabs(log(ratio));
}

static int compare_change_sizes(const void *left, const void *right)
{
    const MethodRow *first = *(const MethodRow *const *)left;
    const MethodRow *second = *(const MethodRow *const *)right;
    if (change_size(first) != change_size(second))
        return change_size(first) > change_size(second) ? -1 : 1;
    return (first > second) - (first < second);
}

/* The largest change first. A method that fails under the incumbent has nothing to change from. */
static ListedMethods changed_methods(Arena *arena, const MethodRows *methods,
                                     const CorpusRow *corpus)
{
    ListedMethods changed = {0};
    for (size_t i = 0; i < methods->count; i++) {
        const MethodRow *method = &methods->items[i];
        if (method->corpus == corpus->position && !isnan(method->incumbent_score) &&
            method_ratio(method) != 1)
            ARRAY_PUSH(arena, &changed, method);
    }
    if (changed.count > 0)
        qsort(changed.items, changed.count, sizeof *changed.items, compare_change_sizes);
    return changed;
}

static int compare_listings(const void *left, const void *right)
{
    const ListingRow *first = left;
    const ListingRow *second = right;
    if (first->ratio != second->ratio)
        return first->ratio > second->ratio ? -1 : 1;
    return (first->method > second->method) - (first->method < second->method);
}

static void put_listings(const Document *page, const ListingRows *all, const CorpusRow *corpus)
{
    ListingRows listings = {0};
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i].corpus == corpus->position)
            ARRAY_PUSH(page->arena, &listings, all->items[i]);
    }
    if (listings.count == 0)
        return;
    qsort(listings.items, listings.count, sizeof *listings.items, compare_listings);
    html(page, "<h4>Side by side <small>the held-out methods that moved most</small></h4>");
    for (size_t i = 0; i < listings.count; i++)
        put_listing(page, &listings.items[i]);
}

static void put_corpus(const Document *page, const ReportedRun *run, const CorpusRow *corpus)
{
    ListedMethods changed = changed_methods(page->arena, &run->results.methods, corpus);
    ListedMethods improved = {0};
    ListedMethods regressed = {0};
    for (size_t i = 0; i < changed.count; i++) {
        ListedMethods *list = method_ratio(changed.items[i]) < 1 ? &improved : &regressed;
        ARRAY_PUSH(page->arena, list, changed.items[i]);
    }

    if (run->results.corpora.count > 1)
        html(page, "<h4 class='corpus'>%s <small>%s</small></h4>", corpus->name, corpus->evaluator);
    if (changed.count == 0)
        html(page, "<p>Every method scores the same under the winner and the incumbent.</p>");
    else if (regressed.count == 0)
        html(page, "<p>No method regresses.</p>");
    put_distribution(page, &changed, corpus);
    put_table(page, "Largest regressions", &regressed, corpus);
    put_table(page, "Largest improvements", &improved, corpus);
    if (changed.count > 0 && text_equals(corpus->evaluator, "builtin"))
        html(page, "<p><small>Before and after are PerfScores, and the later columns split their "
                   "difference. Other is folded operands and reused constants.</small></p>\n");
    put_listings(page, &run->results.listings, corpus);
}

void section_methods(const Document *page, const ReportedConfig *config)
{
    const ReportedRun *run = config->latest;
    if (run->results.methods.count == 0)
        return;
    open_section(page, config, "methods", "What does it hurt?");
    for (size_t i = 0; i < run->results.corpora.count; i++)
        put_corpus(page, run, &run->results.corpora.items[i]);
    html(page, "</section>\n");
}
