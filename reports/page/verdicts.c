/* A card for each config: all that is needed to decide whether to read on. */
#include <math.h>
#include <string.h>

#include "reports/page/chart.h"
#include "reports/page/sections.h"

/* One scale for every card, so that their intervals can be compared by eye. */
static Axis shared_axis(const Report *report)
{
    double least = 0;
    double most = 0;
    for (size_t i = 0; i < report->configs.count; i++) {
        const ReportedRun *run = report->configs.items[i].latest;
        for (size_t j = 0; run != NULL && j < run->results.corpora.count; j++) {
            const CorpusRow *corpus = &run->results.corpora.items[j];
            least = fmin(least, gain_of(fmax(corpus->ratio, corpus->ratio_high)));
            most = fmax(most, gain_of(fmin(corpus->ratio, corpus->ratio_low)));
        }
    }
    double margin = fmax(0.08 * (most - least), 0.01);
    return (Axis){least - margin, most + margin, 0, "%"};
}

static void put_counts(const Document *page, const CorpusRow *corpus)
{
    Arena *arena = page->arena;
    html(page,
         "<div><p><b class='good'>%s</b> improved · <b>%s</b> same · <b class='bad'>%s</b> "
         "regressed",
         count_text(arena, corpus->improved), count_text(arena, corpus->same),
         count_text(arena, corpus->regressed));
    if (corpus->failed > 0)
        html(page, " · <b class='bad'>%s</b> failed", count_text(arena, corpus->failed));
    html(page,
         "</p><div class='shares' aria-hidden='true'><i class='good' style='flex:%zu'></i>"
         "<i style='flex:%zu'></i><i class='bad' style='flex:%zu'></i></div>"
         "<small>%s</small></div>",
         corpus->improved, corpus->same, corpus->regressed + corpus->failed,
         instruction_change_text(arena, corpus));
}

static void put_figures(const Document *page, const ReportedRun *run, const CorpusRow *corpus,
                        const Axis *axis)
{
    Arena *arena = page->arena;
    html(page, "<div class='figures'><div><strong class='%s'>%s</strong><small>%s held-out gain",
         corpus->ratio_high < 1 || corpus->ratio_low > 1 ? class_of_ratio(corpus->ratio) : "",
         gain_text(arena, corpus->ratio), gain_kind(corpus->evaluator));
    if (run->results.corpora.count > 1)
        html(page, " on <b>%s</b>", corpus->name);
    html(page, "</small></div><div><p>%s</p>",
         interval_text(arena, corpus->ratio_low, corpus->ratio_high));
    chart_interval(page, axis, gain_of(corpus->ratio_high), gain_of(corpus->ratio),
                   gain_of(corpus->ratio_low));
    html(page, "<small>95%% interval, beside zero</small></div>");
    put_counts(page, corpus);
    html(page, "</div>\n");
}

/* The first source of each corpus; the section on evidence lists them all. */
static void put_origins(const Document *page, const ReportedRun *run)
{
    for (size_t i = 0; i < run->results.corpora.count; i++) {
        const CorpusRow *corpus = &run->results.corpora.items[i];
        size_t length = strcspn(corpus->origin, "\n");
        const char *first = arena_substring(page->arena, corpus->origin, length);
        bool has_more = corpus->origin[length] != '\0' && corpus->origin[length + 1] != '\0';
        html(page, "%s%s%s", i > 0 ? "; " : "", length > 0 ? first : corpus->name,
             has_more ? ", and more" : "");
    }
}

static void put_facts(const Document *page, const ReportedConfig *config)
{
    const ReportedRun *run = config->latest;
    html(page, "<dl class='facts'><div><dt>Checker</dt><dd>%s</dd></div>",
         checker_text(page->arena, run));
    html(page, "<div><dt>Real JIT</dt><dd>%s</dd></div><div><dt>Corpus</dt><dd>",
         real_jit_text(run));
    put_origins(page, run);
    html(page, "</dd></div>");
    if (config->previous != NULL)
        html(page, "<div><dt>Since %s</dt><dd>%s</dd></div>",
             day_text(page->arena, config->previous->row->started), news_text(page->arena, config));
    html(page, "</dl>\n");
}

static void put_verdict(const Document *page, const ReportedConfig *config, const Axis *axis)
{
    const ReportedRun *run = config->latest;
    put_badge(page, run->row->verdict);
    html(page, "<small>run %zu, %s</small>", (size_t)run->row->id,
         day_text(page->arena, run->row->started));
    put_tiles(page, run->row, &run->winner->candidate);
    html(page, "</div><p class='reason'><span>%s</span>",
         run->row->reason != NULL ? run->row->reason : "");
    put_obstacles(page, &run->winner->candidate);
    html(page, "</p>\n");
    for (size_t i = 0; i < run->results.corpora.count; i++) {
        const CorpusRow *corpus = &run->results.corpora.items[i];
        if (corpus_decides(run, corpus))
            put_figures(page, run, corpus, axis);
    }
    put_facts(page, config);
}

void section_verdicts(const Document *page, const Report *report)
{
    Axis axis = shared_axis(report);
    for (size_t i = 0; i < report->configs.count; i++) {
        const ReportedConfig *config = &report->configs.items[i];
        html(page, "<section class='card'><div class='title'><h2><a href='#%s'>%s</a></h2>",
             config->slug, config->name);
        if (config->latest != NULL) {
            put_verdict(page, config, &axis);
        } else {
            put_badge(page, run_state_name(config->runs.items[config->runs.count - 1].state));
            html(page, "</div>");
        }
        const char *unfinished = unfinished_text(page->arena, config);
        if (unfinished != NULL)
            html(page, "<p class='notice unsure'>%s</p>", unfinished);
        html(page, "</section>\n");
    }
}
