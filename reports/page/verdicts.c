/* All that is needed to decide whether to read on: a card for a config, or a row among several. */
#include <math.h>
#include <string.h>

#include "base/text.h"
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

static const char *class_of_gain(const CorpusRow *corpus)
{
    bool is_clear = corpus->ratio_high < 1 || corpus->ratio_low > 1;
    return is_clear ? class_of_ratio(corpus->ratio) : "";
}

static void put_interval(const Document *page, const CorpusRow *corpus, const Axis *axis)
{
    chart_interval(page, axis, gain_of(corpus->ratio_high), gain_of(corpus->ratio),
                   gain_of(corpus->ratio_low));
}

static void put_counts(const Document *page, const CorpusRow *corpus)
{
    Arena *arena = page->arena;
    html(page,
         "<p><b class='good'>%s</b> improved · <b>%s</b> same · <b class='bad'>%s</b> regressed",
         count_text(arena, corpus->improved), count_text(arena, corpus->same),
         count_text(arena, corpus->regressed));
    if (corpus->failed > 0)
        html(page, " · <b class='bad'>%s</b> failed", count_text(arena, corpus->failed));
    html(page, "</p>");
}

static void put_figures(const Document *page, const ReportedRun *run, const CorpusRow *corpus,
                        const Axis *axis)
{
    Arena *arena = page->arena;
    html(page, "<div class='figures'><div><strong class='%s'>%s</strong><small>%s held-out gain",
         class_of_gain(corpus), gain_text(arena, corpus->ratio), gain_kind(corpus->evaluator));
    if (run->results.corpora.count > 1)
        html(page, " on <b>%s</b>", corpus->name);
    html(page, "</small></div><div><p>%s</p>",
         interval_text(arena, corpus->ratio_low, corpus->ratio_high));
    put_interval(page, corpus, axis);
    html(page, "<small>95%% interval, beside zero</small></div><div>");
    put_counts(page, corpus);
    html(page,
         "<div class='shares' aria-hidden='true'><i class='good' style='flex:%zu'></i>"
         "<i style='flex:%zu'></i><i class='bad' style='flex:%zu'></i></div>"
         "<small>%s</small></div></div>\n",
         corpus->improved, corpus->same, corpus->regressed + corpus->failed,
         instruction_change_text(arena, corpus));
}

/* The first source of each corpus; the section on evidence lists them all. */
static void put_origins(const Document *page, const ReportedRun *run)
{
    Arena *arena = page->arena;
    for (size_t i = 0; i < run->results.corpora.count; i++) {
        const CorpusRow *corpus = &run->results.corpora.items[i];
        size_t methods = corpus->train_methods + corpus->holdout_methods + corpus->sealed_methods;
        html(page, "%s%s: %s", i > 0 ? "; " : "", corpus->name, counted(arena, methods, "method"));

        char *rest = arena_string(arena, corpus->origin);
        const char *first = strsep(&rest, "\n");
        size_t others = 0;
        while (rest != NULL)
            others += strsep(&rest, "\n")[0] != '\0';
        if (first[0] != '\0')
            html(page, " from %s", first);
        if (others > 0)
            html(page, ", and %s", counted(arena, others, "more source"));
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
    html(page, "</div><p class='reason'><span class='sentence'>%s</span>",
         run->row->reason != NULL ? run->row->reason : "");
    put_obstacles(page, run->row, &run->winner->candidate);
    html(page, "</p>\n");
    const char *next_step = run->row->next;
    if (next_step != NULL)
        html(page, "<p class='notice accent'><b>Next:</b> %s</p>\n", next_step);
    for (size_t i = 0; i < run->results.corpora.count; i++) {
        const CorpusRow *corpus = &run->results.corpora.items[i];
        if (corpus_decides(run, corpus))
            put_figures(page, run, corpus, axis);
    }
    put_facts(page, config);
}

static void put_state(const Document *page, const ReportedConfig *config)
{
    put_badge(page, run_state_name(config->runs.items[config->runs.count - 1].state));
}

static void put_unfinished(const Document *page, const ReportedConfig *config)
{
    const char *unfinished = unfinished_text(page->arena, config);
    if (unfinished != NULL)
        html(page, "<p class='notice unsure'>%s</p>", unfinished);
}

void section_verdict(const Document *page, const Report *report, const ReportedConfig *config)
{
    Axis axis = shared_axis(report);
    html(page, "<section class='card'><div class='title'><h2>%s</h2>", config->name);
    if (config->latest != NULL) {
        put_verdict(page, config, &axis);
    } else {
        put_state(page, config);
        html(page, "</div>");
    }
    put_unfinished(page, config);
    html(page, "</section>\n");
}

static void put_brief_figures(const Document *page, const ReportedRun *run, const CorpusRow *corpus,
                              const Axis *axis)
{
    Arena *arena = page->arena;
    html(page, "<div class='brief'><div><strong class='%s'>%s</strong><small>%s</small></div><div>",
         class_of_gain(corpus), gain_text(arena, corpus->ratio),
         run->results.corpora.count > 1 ? corpus->name : gain_kind(corpus->evaluator));
    put_interval(page, corpus, axis);
    html(page, "<small>%s</small></div><div>",
         interval_text(arena, corpus->ratio_low, corpus->ratio_high));
    put_counts(page, corpus);
    html(page, "<small>%s</small></div></div>", instruction_change_text(arena, corpus));
}

static void put_brief_verdict(const Document *page, const ReportedConfig *config, const Axis *axis)
{
    const ReportedRun *run = config->latest;
    const char *obstacles = obstacles_text(page->arena, run->row, &run->winner->candidate);
    put_badge(page, run->row->verdict);
    html(page, "<br><code class='letters'>%s</code>",
         ordering_text(&run->winner->candidate.ordering).letters);
    if (obstacles != NULL)
        html(page, " <abbr class='unsure' title='It %s'>†</abbr>", obstacles);
    html(page, "</div><div>");
    for (size_t i = 0; i < run->results.corpora.count; i++) {
        const CorpusRow *corpus = &run->results.corpora.items[i];
        if (corpus_decides(run, corpus))
            put_brief_figures(page, run, corpus, axis);
    }

    html(page, "</div>");
    if (!text_equals(run->row->verdict, "candidate") && run->row->reason != NULL)
        html(page, "<small class='sentence'>%s</small>", run->row->reason);
    html(page, "<small>%s · ", day_text(page->arena, run->row->started));
    if (config->previous != NULL)
        html(page, "%s · ", news_text(page->arena, config));
    html(page, "<span class='%s'>Checker %s</span> · %s · ",
         text_equals(checker_word(run), "failed") ? "bad" : "", checker_word(run),
         real_jit_text(run));
    put_origins(page, run);
    html(page, "</small>");
}

void section_overview(const Document *page, const Report *report)
{
    Axis axis = shared_axis(report);
    bool has_obstacles = false;
    html(page, "<section class='overview'>");
    for (size_t i = 0; i < report->configs.count; i++) {
        const ReportedConfig *config = &report->configs.items[i];
        html(page, "<div class='row'><div><a href='#%s'>%s</a> ", config->slug, config->name);
        if (config->latest != NULL) {
            put_brief_verdict(page, config, &axis);
            has_obstacles |= obstacles_text(page->arena, config->latest->row,
                                            &config->latest->winner->candidate) != NULL;
        } else {
            put_state(page, config);
            html(page, "</div>");
        }
        put_unfinished(page, config);
        html(page, "</div>\n");
    }
    html(page, "<p><small>Bars are 95%% intervals, beside zero.%s</small></p></section>\n",
         has_obstacles ? " † RyuJIT needs a patch to use this ordering." : "");
}
