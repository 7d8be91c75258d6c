/* How single methods fare: the distribution of gains, and those that moved most. */
#include <math.h>

#include "base/memory.h"
#include "base/text.h"
#include "reports/page/chart.h"
#include "reports/page/sections.h"

/* Most changes are tiny and a few are large, so bins widen away from zero. In percent. */
static const double edges[] = {0, 0.3, 1, 3, 10, 30};

/* A smaller change in PerfScore is shown only if it is why its method is listed. */
static const double least_shown = 0.005;

enum {
    SIDE_BINS = COUNT_OF(edges),
    BIN_COUNT = 2 * SIDE_BINS,
};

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

static void put_distribution(const Document *page, const MethodRows *methods,
                             const CorpusRow *corpus)
{
    size_t counts[BIN_COUNT] = {0};
    size_t tallest = 0;
    for (size_t i = 0; i < methods->count; i++) {
        const MethodRow *method = &methods->items[i];
        double ratio = method_ratio(method);
        if (method->corpus != corpus->position || !text_equals(method->part, "holdout") ||
            isnan(ratio) || ratio == 1)
            continue;
        size_t *count = &counts[bin_of(gain_of(ratio))];
        ++*count;
        tallest = *count > tallest ? *count : tallest;
    }
    if (tallest == 0)
        return;

    html(page,
         "<figure class='bars'><figcaption><b>Held-out methods by gain over the incumbent</b> "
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

static const char *signed_score_text(Arena *arena, double change)
{
    const char *size = fabs(change) < least_shown ? arena_format(arena, "%.1g", fabs(change))
                                                  : score_text(arena, fabs(change));
    return arena_format(arena, "%s%s", change < 0 ? "−" : "+", size);
}

static const struct {
    const char *heading;
    const char *noun;
} changes[CHANGE_KIND_COUNT] = {
    [CHANGE_RATIO] = {"Gain", NULL},
    [CHANGE_SCORE] = {"Change", NULL},
    [CHANGE_SPILLS] = {"Spills", "spills"},
    [CHANGE_RELOADS] = {"Reloads", "reloads"},
    [CHANGE_RESOLUTION] = {"Resolution", "resolution between blocks"},
    [CHANGE_SAVES] = {"Saves", "saved registers"},
    [CHANGE_COPIES] = {"Copies", "copies"},
    [CHANGE_OTHER] = {"Other", "folded operands and reused constants"},
};

/* The methods of one corpus that moved one way. */
typedef struct {
    const Document *page;
    const ReportedConfig *config;
    const CorpusRow *corpus;
    MoveDirection direction;
    ChangeKind kind_count; /* only the built-in evaluator splits a change into parts */
    bool has_jit_scores;
} MethodTable;

static const char *stored_listing(const MethodTable *table, const MethodRow *method)
{
    const ListingRows *listings = &table->config->latest->results.listings;
    for (size_t i = 0; i < listings->count; i++) {
        const ListingRow *listing = &listings->items[i];
        if (listing->corpus == method->corpus && listing->method == method->method)
            return listing->text;
    }
    return NULL;
}

static const char *anchor_of(const MethodTable *table, const MethodRow *method)
{
    return arena_format(table->page->arena, "%s.method-%zu-%zu", table->config->slug,
                        method->corpus, method->method);
}

static void put_name_cell(const MethodTable *table, const MethodRow *method)
{
    const Document *page = table->page;
    const char *name = short_method_name(page->arena, method->name);
    html(page, "<td class='name' title='%s'>", method->name);
    if (stored_listing(table, method) != NULL)
        html(page, "<a href='#%s'>%s</a>", anchor_of(table, method), name);
    else
        html(page, "<span>%s</span>", name);
    html(page, "%s</td>", text_equals(method->part, "holdout") ? "" : "*");
}

static void put_change_cell(const Document *page, const Mover *mover, ChangeKind kind)
{
    double change = method_change(mover->method, kind);
    if (kind != CHANGE_RATIO && mover->ranks[kind] == 0 && fabs(change) < least_shown)
        change = 0;
    const char *text = isnan(change) || change == 0 ? "·" : signed_score_text(page->arena, change);
    if (kind == CHANGE_RATIO)
        text = isinf(change) ? "failed" : gain_text(page->arena, method_ratio(mover->method));
    html(page, "<td class='n %s'", class_of_ratio(1 + change));
    if (mover->ranks[kind] != 0)
        html(page, " data-rank='%zu'", mover->ranks[kind]);
    html(page, ">%s</td>", text);
}

/* A row that leads only by another column is hidden until that is chosen. */
static void put_row(const MethodTable *table, const Mover *mover)
{
    const Document *page = table->page;
    const MethodRow *method = mover->method;
    html(page, "<tr%s>", mover->ranks[CHANGE_RATIO] == 0 ? " hidden" : "");
    put_name_cell(table, method);
    for (ChangeKind kind = 0; kind < table->kind_count; kind++)
        put_change_cell(page, mover, kind);
    html(page, "<td class='n'>%s</td>", score_text(page->arena, method->incumbent_score));
    if (table->has_jit_scores)
        html(page, "<td class='n'>%s</td>",
             isnan(method->jit_score) ? "–" : score_text(page->arena, method->jit_score));
    html(page, "</tr>\n");
}

/* The part that moved furthest the method's way comes first. */
static void put_cause(const MethodTable *table, const MethodRow *method)
{
    const Document *page = table->page;
    ChangeKind cause = CHANGE_FIRST_PART;
    for (ChangeKind kind = CHANGE_FIRST_PART; kind < CHANGE_KIND_COUNT; kind++) {
        if (table->direction * (method_change(method, kind) - method_change(method, cause)) > 0)
            cause = kind;
    }
    if (!(table->direction * method_change(method, cause) > 0))
        return;
    html(page, "<p class='cause'><b>It %s by %s: %s.</b> ",
         table->direction == MOVED_WORSE ? "loses" : "gains", changes[cause].noun,
         signed_score_text(page->arena, method_change(method, cause)));
    for (ChangeKind kind = CHANGE_FIRST_PART; kind < CHANGE_KIND_COUNT; kind++) {
        double change = method_change(method, kind);
        if (kind != cause && fabs(change) >= least_shown)
            html(page, "%s %s. ", changes[kind].heading, signed_score_text(page->arena, change));
    }
    html(page, "In all its PerfScore goes from %s to %s.</p>",
         score_text(page->arena, method->incumbent_score),
         score_text(page->arena, method->winner_score));
}

/* The style sheet shows it only while the address points at it. */
static void put_comparison(const MethodTable *table, const MethodRow *method)
{
    const char *listing = stored_listing(table, method);
    if (listing == NULL)
        return;
    html(table->page, "<div class='comparison' id='%s'><p><code>%s</code></p>",
         anchor_of(table, method), method->name);
    put_cause(table, method);
    put_listing(table->page, listing, "Incumbent", "Winner");
    html(table->page, "</div>\n");
}

static void put_table(const MethodTable *table, const Movers *movers)
{
    const Document *page = table->page;
    if (movers->count == 0)
        return;
    const char *file = table->config->is_extended ? "extended-methods.csv" : "methods.csv";
    html(page, "<h4>Largest %s <small>of %s, all in <a href='%s'>%s</a></small></h4>",
         table->direction == MOVED_WORSE ? "regressions" : "improvements",
         count_text(page->arena, movers->count), file, file);
    const char *headings = "Method";
    for (ChangeKind kind = 0; kind < table->kind_count; kind++)
        headings = arena_format(page->arena, "%s|#%s", headings, changes[kind].heading);
    open_table(page, "methods",
               arena_format(page->arena, "%s|#Incumbent%s", headings,
                            table->has_jit_scores ? "|#JIT's own" : ""));
    for (size_t i = 0; i < movers->leading.count; i++)
        put_row(table, &movers->leading.items[i]);
    close_table(page);
    for (size_t i = 0; i < movers->leading.count; i++)
        put_comparison(table, movers->leading.items[i].method);
}

static void put_legend(const MethodTable *table)
{
    html(table->page,
         "<p><small>Gain and change are from the incumbent's score. * marks a training "
         "method. A column's heading brings up the largest of all by that column.");
    if (table->kind_count > CHANGE_FIRST_PART)
        html(table->page, " Spills to Other split the change in PerfScore; Other is %s.",
             changes[CHANGE_OTHER].noun);
    if (table->has_jit_scores)
        html(table->page, " A gain counts only what a method gains over both our default and the "
                          "JIT's own allocation.");
    html(table->page, "</small></p>\n");
}

static void put_corpus(const Document *page, const ReportedConfig *config, const CorpusRow *corpus)
{
    const RunResults *results = &config->latest->results;
    Movers worse = movers_of(page->arena, &results->methods, corpus->position, MOVED_WORSE);
    Movers better = movers_of(page->arena, &results->methods, corpus->position, MOVED_BETTER);
    if (results->corpora.count > 1)
        html(page, "<h4 class='corpus'>%s <small>%s</small></h4>", corpus->name, corpus->evaluator);
    if (worse.count + better.count == 0) {
        html(page, "<p>Every method scores the same under the winner and the incumbent.</p>");
        return;
    }
    if (worse.count == 0)
        html(page, "<p>No method regresses.</p>");
    put_distribution(page, &results->methods, corpus);

    bool has_parts = text_equals(corpus->evaluator, "builtin");
    MethodTable table = {
        page,
        config,
        corpus,
        MOVED_WORSE,
        has_parts ? CHANGE_KIND_COUNT : CHANGE_FIRST_PART,
        isfinite(corpus->winner_to_jit),
    };
    put_table(&table, &worse);
    table.direction = MOVED_BETTER;
    put_table(&table, &better);
    put_legend(&table);
}

void section_methods(const Document *page, const ReportedConfig *config)
{
    const ReportedRun *run = config->latest;
    if (run->results.methods.count == 0)
        return;
    open_section(page, config, "methods", "What does it hurt?");
    for (size_t i = 0; i < run->results.corpora.count; i++)
        put_corpus(page, config, &run->results.corpora.items[i]);
    html(page, "</section>\n");
}
