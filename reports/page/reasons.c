/* Why the winner wins: the moves that carry its gain, and the regexes that describe its kind. */
#include <math.h>

#include "reports/page/sections.h"

/* The percentage points that a step adds to the gain of the one before. */
static double step_gain(const AblationRows *steps, size_t index)
{
    double before = index > 0 ? steps->items[index - 1].train : 1;
    return 100 * (before - steps->items[index].train);
}

static void put_ablation(const Document *page, const AblationRows *steps)
{
    if (steps->count == 0)
        return;
    double largest = 0;
    for (size_t i = 0; i < steps->count; i++)
        largest = fmax(largest, fabs(step_gain(steps, i)));

    html(page, "<h4>From the default to the winner</h4><p>One move at a time, always the one that "
               "gains most on the training methods. Gains are relative to the default.</p>\n");
    open_table(page, "", "Move|#Gain||#So far|Ordering");
    for (size_t i = 0; i < steps->count; i++) {
        const AblationRow *step = &steps->items[i];
        html(page, "<tr><td class='prose sentence'>%s</td>", step->move);
        put_gain_cell(page, 1 - step_gain(steps, i) / 100);
        put_meter_cell(page, step_gain(steps, i), largest);
        html(page, "<td class='n'>%s</td><td><code class='letters'>%s</code></td></tr>\n",
             gain_text(page->arena, step->train), ordering_text(&step->candidate.ordering).letters);
    }
    close_table(page);
}

static void open_rule(const Document *page, const char *title, const RuleRow *rule)
{
    html(page,
         "<div class='rule'><small>%s</small><p class='clauses'>%s</p>"
         "<pre class='command'>%s</pre>",
         title, rule->sentence, rule->regex);
}

static const char *drawn_text(Arena *arena, const ExplanationRow *head, double fitness)
{
    return isfinite(fitness) ? gain_text(arena, 1 + explanation_change(head, fitness))
                             : "ruled out";
}

static void put_draws(const Document *page, const ExplanationRow *head)
{
    Arena *arena = page->arena;
    html(page,
         "<div><dt>Of %zu matches drawn at random</dt><dd><b>%s</b> win</dd></div>"
         "<div><dt>Their median and worst, against the incumbent</dt><dd>%s, %s</dd></div>",
         head->drawn, share_text(arena, head->drawn_winners),
         drawn_text(arena, head, head->drawn_median), drawn_text(arena, head, head->drawn_worst));
}

/* `head` is NULL unless the rule is for winners. */
static void put_rule(const Document *page, const char *title, const RuleRow *rule,
                     const ExplanationRow *head)
{
    Arena *arena = page->arena;
    open_rule(page, title, rule);
    if (rule->matched + rule->unmatched == 0) {
        html(page,
             "<p><small>Right about %s of the orderings it was fitted to; not tried on fresh "
             "ones.</small></p></div>\n",
             share_text(arena, rule->fitted_accuracy));
        return;
    }
    html(page,
         "<dl class='facts'><div><dt>Accuracy on %s</dt><dd><b>%s</b>, where guessing "
         "gives %s</dd></div><div><dt>Precision, recall</dt><dd>%s, %s</dd></div>",
         counted(arena, rule->matched + rule->unmatched, "fresh ordering"),
         share_text(arena, rule->accuracy), share_text(arena, rule->majority),
         share_text(arena, rule->precision), share_text(arena, rule->recall));
    if (head != NULL && head->drawn > 0)
        put_draws(page, head);
    else if (isfinite(rule->difference))
        html(page, "<div><dt>Gain of matches over the rest</dt><dd><b>%s</b> (%s)</dd></div>",
             gain_text(arena, 1 + rule->difference),
             interval_text(arena, 1 + rule->difference_low, 1 + rule->difference_high));
    html(page, "</dl></div>\n");
}

static void put_chosen_rules(const Document *page, const Explanation *explanation)
{
    const ExplanationRow *head = &explanation->head;
    for (size_t i = 0; i < explanation->rules.count; i++) {
        const RuleRow *rule = &explanation->rules.items[i];
        if (!rule->chosen || text_equals(rule->kind, RULE_PLAIN))
            continue;
        if (text_equals(rule->kind, RULE_WINNERS)) {
            put_rule(page, "Winners", rule, head);
        } else if (isnan(rule->effect)) {
            put_rule(page, "Losers", rule, NULL);
        } else {
            const char *title = arena_format(
                page->arena, "Losers: scores %.3g%% worse than a like ordering that does not match",
                100 * rule->effect);
            open_rule(page, title, rule);
            html(page, "</div>\n");
        }
    }
    if (isfinite(head->r_squared))
        html(page,
             "<p>The losers' terms explain %s of the variance of fresh orderings' scores.</p>",
             share_text(page->arena, fmax(head->r_squared, 0)));
    if (head->backend != NULL)
        html(page,
             "<p>Inferred on %s (%s). Up to %zu letters each rule for winners is proved to be the "
             "best of its cost; a longer one is the best found.</p>\n",
             head->backend, head->device, head->exact_up_to);
}

static void put_frontier(const Document *page, const Explanation *explanation)
{
    Arena *arena = page->arena;
    html(page, "<details><summary>Every rule, from simplest to most accurate</summary>");
    open_table(page, "", "For|Regex|#Cost|#Fitted|#Fresh|#Precision|#Recall");
    for (size_t i = 0; i < explanation->rules.count; i++) {
        const RuleRow *rule = &explanation->rules.items[i];
        html(page,
             "<tr class='%s'><td>%s</td><td class='prose'><code>%s</code><br>"
             "<small class='clauses'>%s</small></td>"
             "<td class='n'>%zu</td><td class='n'>%s</td><td class='n'>%s</td>"
             "<td class='n'>%s</td><td class='n'>%s</td></tr>\n",
             rule->chosen ? "chosen" : "", rule->kind, rule->regex, rule->sentence, rule->cost,
             share_text(arena, rule->fitted_accuracy), share_text(arena, rule->accuracy),
             share_text(arena, rule->precision), share_text(arena, rule->recall));
    }
    close_table(page);
    html(page, "<p><small>Grammar: %s</small></p></details>\n", explanation->head.grammar);
}

static void put_explanation(const Document *page, const ReportedConfig *config)
{
    const Explanation *explanation = &config->explanation;
    html(page, "<h4>What winning orderings have in common</h4>");
    if (explanation->head.summary == NULL) {
        html(page,
             "<p>This run has not been explained: <code>lsratune explain --run %zu</code> "
             "does that.</p>\n",
             (size_t)config->latest->row->id);
        return;
    }
    html(page, "<p>%s</p>\n", explanation->head.summary);
    put_chosen_rules(page, explanation);
    if (explanation->rules.count > 0)
        put_frontier(page, explanation);
}

void section_reasons(const Document *page, const ReportedConfig *config)
{
    open_section(page, config, "reasons", "Why does it win?");
    put_ablation(page, &config->latest->results.ablation);
    put_explanation(page, config);
    put_positions(page, config);
    html(page, "</section>\n");
}
