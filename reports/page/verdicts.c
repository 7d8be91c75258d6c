/* All that is needed to decide whether to read on: a card for a config, or a row among several.
 * Each has the two answers side by side. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "reports/page/chart.h"
#include "reports/page/sections.h"

static void widen_to(const ReportedRun *run, double *least, double *most)
{
    for (size_t i = 0; run != NULL && i < run->results.corpora.count; i++) {
        const CorpusRow *corpus = &run->results.corpora.items[i];
        *least = fmin(*least, gain_of(fmax(corpus->ratio, corpus->ratio_high)));
        *most = fmax(*most, gain_of(fmin(corpus->ratio, corpus->ratio_low)));
    }
}

/* One scale for every card, so that their intervals can be compared by eye. */
static Axis shared_axis(const Report *report)
{
    double least = 0;
    double most = 0;
    for (size_t i = 0; i < report->configs.count; i++) {
        widen_to(report->configs.items[i].latest, &least, &most);
        widen_to(latest_policy(&report->configs.items[i]), &least, &most);
    }
    double margin = fmax(0.08 * (most - least), 0.01);
    return (Axis){least - margin, most + margin, 0, "%"};
}

/* Only a candidate's gain is in colour, so that no other reads as advice to take it. */
static void put_gain(const Document *page, const ReportedRun *run, const CorpusRow *corpus,
                     const Axis *axis)
{
    Arena *arena = page->arena;
    html(page, "<div class='gain%s'><strong>%s</strong><div>",
         run_is_candidate(run) ? " passed" : "", gain_text(arena, corpus->ratio));
    chart_interval(page, axis, gain_of(corpus->ratio_high), gain_of(corpus->ratio),
                   gain_of(corpus->ratio_low));
    html(page, "<small>%s</small></div></div>",
         interval_text(arena, corpus->ratio_low, corpus->ratio_high));
}

static void put_measured(const Document *page, const ReportedRun *run)
{
    if (isfinite(run->measured))
        html(page,
             "<div class='gain measured%s'><strong>%s</strong><small><b>measured</b> gain in "
             "instructions run, over the incumbent's build</small></div>",
             run_is_candidate(run) ? " passed" : "", gain_text(page->arena, run->measured));
}

static void put_figures(const Document *page, const ReportedRun *run, const CorpusRow *corpus,
                        const Axis *axis)
{
    Arena *arena = page->arena;
    put_gain(page, run, corpus, axis);
    html(page, "<small>%s held-out gain over the incumbent", gain_kind(corpus->evaluator));
    if (run->results.corpora.count > 1)
        html(page, " on <b>%s</b>", corpus->name);
    html(page,
         ", with its 95%% interval</small><div class='shares' aria-hidden='true'><i class='good' "
         "style='flex:%zu'></i><i style='flex:%zu'></i><i class='bad' style='flex:%zu'></i></div>",
         corpus->improved, corpus->same, corpus->regressed + corpus->failed);
    html(page,
         "<p><b class='good'>%s</b> improved · <b>%s</b> same · <b class='bad'>%s</b> regressed",
         count_text(arena, corpus->improved), count_text(arena, corpus->same),
         count_text(arena, corpus->regressed));
    if (corpus->failed > 0)
        html(page, " · <b class='bad'>%s</b> failed", count_text(arena, corpus->failed));
    html(page, "<br><small>%s</small></p>", instruction_change_text(arena, corpus));
    if (own_jit_text(arena, corpus) != NULL)
        html(page, "<p>%s.</p>", own_jit_text(arena, corpus));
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

static void put_facts(const Document *page, const ReportedConfig *answer)
{
    const ReportedRun *run = answer->latest;
    html(page, "<dl class='facts'><div><dt>Checker</dt><dd>%s</dd></div>",
         checker_text(page->arena, run));
    html(page, "<div><dt>Real JIT</dt><dd>%s</dd></div>", real_jit_text(run));
    if (answer->previous != NULL)
        html(page, "<div><dt>Since %s</dt><dd>%s</dd></div>",
             occasion_text(page->arena, answer->previous->row), news_text(page->arena, answer));
    html(page, "</dl>");
}

/* The verdict, or else what became of the newest run. Close it with close_answer. */
static void open_answer(const Document *page, const ReportedConfig *answer)
{
    const ReportedRun *newest = &answer->runs.items[answer->runs.count - 1];
    html(page, "<div class='answer'><p class='title'><a href='#%s.%s'>Best %s</a> ", answer->slug,
         answer->latest != NULL ? "evidence" : "history", answer_noun(newest->row));
    put_badge(page, answer->latest != NULL ? answer->latest->row->verdict
                                           : run_state_names[newest->state]);
    html(page, "</p>");
}

static void close_answer(const Document *page, const ReportedConfig *answer)
{
    const char *unfinished = unfinished_text(page->arena, answer);
    if (unfinished != NULL)
        html(page, "<p class='notice unsure'>%s</p>", unfinished);
    html(page, "</div>\n");
}

static void put_reason(const Document *page, const RunRow *row)
{
    if (row->reason != NULL)
        html(page, "<p class='sentence'>%s.</p>", row->reason);
}

static void put_answer(const Document *page, const Report *report, const ReportedConfig *answer,
                       const Axis *axis)
{
    const ReportedRun *run = answer->latest;
    html(page, "<p class='sentence'><small>%s</small></p>",
         answer->is_extended ? policy_kind_text(&run->winner->candidate)
                             : "The same heuristics, in another order");
    put_measured(page, run);
    for (size_t i = 0; i < run->results.corpora.count; i++) {
        const CorpusRow *corpus = &run->results.corpora.items[i];
        if (corpus_decides(run, corpus))
            put_figures(page, run, corpus, axis);
    }
    put_tiles(page, run->row, &run->winner->candidate);
    put_obstacles(page, run->row, &run->winner->candidate);
    put_reason(page, run->row);
    put_next_step(page, report, run->row);
    put_facts(page, answer);
}

static void put_brief_answer(const Document *page, const Report *report,
                             const ReportedConfig *answer, const Axis *axis)
{
    const ReportedRun *run = answer->latest;
    put_measured(page, run);
    for (size_t i = 0; i < run->results.corpora.count; i++) {
        const CorpusRow *corpus = &run->results.corpora.items[i];
        if (!corpus_decides(run, corpus))
            continue;
        put_gain(page, run, corpus, axis);
        if (run->results.corpora.count > 1)
            html(page, "<small>on %s</small>", corpus->name);
    }
    if (text_equals(checker_word(run), "failed"))
        html(page, "<p class='bad'>%s.</p>", checker_text(page->arena, run));
    if (run_is_candidate(run)) {
        put_obstacles(page, run->row, &run->winner->candidate);
        put_next_step(page, report, run->row);
    } else {
        put_reason(page, run->row);
    }
}

static void put_answers(const Document *page, const Report *report, const ReportedConfig *config,
                        bool is_brief)
{
    Axis axis = shared_axis(report);
    html(page, "<div class='answers'>");
    for (const ReportedConfig *answer = config; answer != NULL; answer = answer->extended) {
        /* A config that has stopped searching for policies keeps only their history. */
        if (answer->latest == NULL && unfinished_text(page->arena, answer) == NULL)
            continue;
        open_answer(page, answer);
        if (answer->latest != NULL && is_brief)
            put_brief_answer(page, report, answer, &axis);
        else if (answer->latest != NULL)
            put_answer(page, report, answer, &axis);
        close_answer(page, answer);
    }
    html(page, "</div>");
}

static void put_occasion(const Document *page, const ReportedConfig *config)
{
    if (config->latest != NULL)
        html(page, "<small>%s, %s</small>", occasion_text(page->arena, config->latest->row),
             day_text(page->arena, config->latest->row->started));
}

void section_verdict(const Document *page, const Report *report, const ReportedConfig *config)
{
    html(page, "<section class='card'><div class='title'><h2><a href='#%s'>%s</a></h2>",
         config->slug, config->name);
    put_occasion(page, config);
    html(page, "</div>");
    if (config->latest != NULL) {
        html(page, "<p><small>");
        put_origins(page, config->latest);
        html(page, "</small></p>");
    }
    put_answers(page, report, config, false);
    html(page, "</section>\n");
}

void section_overview(const Document *page, const Report *report)
{
    html(page, "<section class='overview'>");
    for (size_t i = 0; i < report->configs.count; i++) {
        const ReportedConfig *config = report->ranked[i];
        html(page, "<div class='row'><div><a href='#%s'>%s</a>", config->slug, config->name);
        put_occasion(page, config);
        html(page, "</div>");
        put_answers(page, report, config, true);
        html(page, "</div>\n");
    }
    html(page, "<p><small>An ordering reorders the heuristics that the JIT has, and a policy adds "
               "new ones for it to build. Bars are 95%% intervals, beside zero.</small></p>"
               "</section>\n");
}
