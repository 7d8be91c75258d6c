/* What the verdict rests on: each corpus with its gates, the second stage, and sealed methods. */
#include <math.h>

#include "base/memory.h"
#include "base/text.h"
#include "reports/page/sections.h"

enum {
    MOST_CONFIRMATIONS = 10,
};

static const char *gate_title(const char *name)
{
    static const struct {
        const char *name;
        const char *title;
    } titles[] = {
        {"failures", "Failed methods"},
        {"mean", "Mean"},
        {"total", "Weighted total"},
        {"p99", "99th percentile"},
        {"total_overall", "Weighted total, all methods"},
        {"p99_overall", "99th percentile, all methods"},
        {"hot", "Hot methods"},
        {"worst_target", "Worst target"},
    };
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        if (text_equals(name, titles[i].name))
            return titles[i].title;
    }
    return name;
}

static void put_gate(const Document *page, const GateRow *gate)
{
    html(page, "<tr><td>%s</td><td>", gate_title(gate->name));
    put_badge(page, gate->outcome);
    html(page, "</td><td class='sentence'>%s</td></tr>\n", gate->detail);
}

static void put_corpus(const Document *page, const ReportedRun *run, const CorpusRow *corpus)
{
    Arena *arena = page->arena;
    html(page, "<h4>%s ", corpus->name);
    put_badge(page, corpus->verdict);
    if (run->row->second_evaluator != NULL)
        html(page, " <small>stage %zu, %s</small>", corpus->stage, corpus->evaluator);
    html(page,
         "</h4><p>The winner was chosen on %s and judged on %s, in %s. That leaves "
         "%s sealed.</p>\n",
         counted(arena, corpus->train_methods, "training method"),
         counted(arena, corpus->holdout_methods, "held-out method"),
         counted(arena, corpus->groups, "group"), count_text(arena, corpus->sealed_methods));

    open_table(page, "gates", "Gate|Outcome|Against the incumbent");
    for (size_t i = 0; i < run->results.gates.count; i++) {
        if (run->results.gates.items[i].corpus == corpus->position)
            put_gate(page, &run->results.gates.items[i]);
    }
    close_table(page);
    html(page,
         "<details><summary>Where the methods came from</summary><pre>%s</pre>"
         "<p><small>Weight %.2f, hash %s</small></p></details>\n",
         corpus->origin[0] != '\0' ? corpus->origin : "The corpus does not say.", corpus->weight,
         corpus->hash);
}

static void put_stages(const Document *page, const ReportedRun *run)
{
    const StageScoreRows *scores = &run->results.stage_scores;
    if (scores->count == 0 || run->row->second_evaluator == NULL)
        return;
    html(page,
         "<h4>Do the two stages agree?</h4><p>Training gains over the default under the %s "
         "and the %s evaluator.",
         run->row->evaluator, run->row->second_evaluator);
    if (isfinite(run->row->agreement))
        html(page, " Their rank correlation is <b>%.2f</b>.", run->row->agreement);
    html(page, "</p>\n");
    open_table(page, "sortable", "Ordering|Chosen as|#First stage|#Second stage");
    for (size_t i = 0; i < scores->count; i++) {
        const StageScoreRow *score = &scores->items[i];
        html(page, "<tr><td>");
        put_candidate(page, &score->candidate);
        html(page, "</td><td>%s</td>", score->is_finalist ? "finalist" : "sample");
        put_gain_cell(page, score->first);
        put_gain_cell(page, score->second);
        html(page, "</tr>\n");
    }
    close_table(page);
}

static void put_confirmation(const Document *page, const ConfirmationRow *row)
{
    html(page, "<tr><td class='nowrap'>%s</td><td>%s</td><td>", day_text(page->arena, row->at),
         row->corpus);
    put_candidate(page, &row->candidate);
    html(page, "</td>");
    put_gain_cell(page, row->ratio);
    html(page, "<td class='n'>%s</td><td>",
         interval_text(page->arena, row->ratio_low, row->ratio_high));
    put_badge(page, row->verdict);
    html(page, "</td></tr>\n");
}

/* A policy has a letter that no ordering of its config has. */
static bool is_policy(const ReportedConfig *config, const ConfirmationRow *row)
{
    const ReportedRun *policy = config->is_extended ? config->latest : latest_policy(config);
    return policy != NULL && row->candidate.ordering.length >= policy->row->letters;
}

static void put_confirmations(const Document *page, const Report *report,
                              const ReportedConfig *config)
{
    ARRAY(const ConfirmationRow *) newest = {0};
    for (size_t i = report->confirmations.count; i-- > 0;) {
        const ConfirmationRow *row = &report->confirmations.items[i];
        if (text_equals(row->config, config->name) && is_policy(config, row) == config->is_extended)
            ARRAY_PUSH(page->arena, &newest, row);
    }
    if (newest.count == 0) {
        html(page,
             "<p>Nightly use wears out held-out methods. Before shipping, judge the winner "
             "on the sealed ones with <code>lsratune confirm</code>, which has not yet been "
             "run on any %s for this config.</p>\n",
             answer_noun(config->latest->row));
        return;
    }
    html(page, "<h4>On the sealed methods <small>%s by <code>lsratune confirm</code></small></h4>",
         counted(page->arena, newest.count, "result"));
    open_table(page, "", "Date|Corpus|Candidate|#Gain over the incumbent|#95% interval|Verdict");
    for (size_t i = 0; i < newest.count && i < MOST_CONFIRMATIONS; i++)
        put_confirmation(page, newest.items[i]);
    close_table(page);
}

void section_evidence(const Document *page, const Report *report, const ReportedConfig *config)
{
    const ReportedRun *run = config->latest;
    open_section(page, config, "evidence", "Is it real?");
    if (run->row->is_noisy)
        html(page, "<p class='notice unsure'>The evaluator is noisy: scoring the default twice "
                   "gave two results.</p>\n");
    for (size_t i = 0; i < run->results.corpora.count; i++)
        put_corpus(page, run, &run->results.corpora.items[i]);
    put_stages(page, run);
    put_confirmations(page, report, config);
    html(page, "</section>\n");
}
