#include "reports/page/parts.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "lsra/candidate_text.h"
#include "lsra/orderings.h"

bool letter_can_act(const Ordering *ordering, uint8_t letter)
{
    /* The canonical form puts those that cannot after Q. */
    Ordering canonical = ordering_canonical(ordering);
    return ordering_position(&canonical, letter) <= ordering_position(&canonical, 'Q' - 'A');
}

void put_candidate(const Document *page, const Candidate *candidate)
{
    html(page, "<code class='letters'>%s</code>", ordering_text(&candidate->ordering).letters);
    if (candidate_has_genes(candidate))
        html(page, " <small>%s</small>",
             genes_text(page->arena, candidate_options_text(candidate).text));
}

void put_tiles(const Document *page, const RunRow *run, const Candidate *candidate)
{
    const Ordering *ordering = &candidate->ordering;
    bool is_named = orders_heuristics(run, candidate);
    html(page, "<code class='tiles' style='--letters:%d' aria-label='%s'>", ordering->length,
         ordering_text(ordering).letters);
    for (size_t i = 0; i < ordering->length; i++) {
        uint8_t letter = ordering->step[i];
        const char text[] = {(char)('A' + letter), '\0'};
        if (!is_named)
            html(page, "<span>%s</span>", text);
        else if (letter_can_act(ordering, letter))
            html(page, "<span title='%s keeps %s'>%s</span>", heuristic_name(letter),
                 heuristic_summary(letter), text);
        else
            html(page, "<span class='idle' title='%s cannot act here'>%s</span>",
                 heuristic_name(letter), text);
    }
    html(page, "</code>");
}

void put_obstacles(const Document *page, const RunRow *run, const Candidate *candidate)
{
    if (obstacles_text(page->arena, run, candidate) == NULL)
        return;
    if (candidate_asserts(run, candidate))
        html(page, " <span class='tag' title='RyuJIT needs A before M and Q, and M before N and "
                   "P'>asserts on an unpatched JIT</span>");
    if (candidate_has_genes(candidate))
        html(page, " <span class='tag' title='An option of our allocator'>needs %s</span>",
             genes_text(page->arena, candidate_options_text(candidate).text));
}

void put_badge(const Document *page, const char *word)
{
    const char *class = "unsure";
    if (text_equals(word, "candidate") || text_equals(word, "passed"))
        class = "good";
    else if (text_equals(word, "failed"))
        class = "bad";
    else if (text_equals(word, "keep"))
        class = "neutral";
    html(page, "<span class='badge %s' title='%s'>%s</span>", class, word, verdict_words(word));
}

void put_next_step(const Document *page, const Report *report, const RunRow *run)
{
    const char *step = next_step_text(page->arena, run, report->database);
    if (step != NULL && is_command(step))
        html(page, "<pre class='command next'>%s</pre>", step);
    else if (step != NULL)
        html(page, "<p class='next'><b>Next:</b> %s.</p>", step);
}

const char *class_of_ratio(double ratio)
{
    if (ratio < 1)
        return "good";
    return ratio > 1 ? "bad" : "neutral";
}

void put_gain_cell(const Document *page, double ratio)
{
    html(page, "<td class='n %s' data-value='%.4f'>%s</td>", class_of_ratio(ratio),
         isfinite(ratio) ? gain_of(ratio) : 0, gain_text(page->arena, ratio));
}

void put_scored_row(const Document *page, const RunRow *run, const char *title,
                    const Candidate *candidate, double train, double holdout)
{
    html(page, "<tr><td>%s</td><td><code class='letters'>%s</code>", title,
         ordering_text(&candidate->ordering).letters);
    put_obstacles(page, run, candidate);
    html(page, "</td>");
    put_gain_cell(page, train);
    put_gain_cell(page, holdout);
    html(page, "</tr>\n");
}

void put_meter_cell(const Document *page, double gain, double largest)
{
    double share = largest > 0 && isfinite(gain) ? fmin(fabs(gain) / largest, 1) : 0;
    html(page, "<td class='meter'><i class='%s' style='width:%.1f%%'></i></td>",
         gain < 0 ? "bad" : "good", 100 * share);
}

void open_table(const Document *page, const char *class, const char *headings)
{
    html(page, "<div class='scroll'><table class='%s'><thead><tr>", class);
    char *rest = arena_string(page->arena, headings);
    for (char *heading = strsep(&rest, "|"); heading != NULL; heading = strsep(&rest, "|")) {
        if (heading[0] == '#')
            html(page, "<th class='n'>%s</th>", heading + 1);
        else
            html(page, "<th>%s</th>", heading);
    }
    html(page, "</tr></thead><tbody>\n");
}

void close_table(const Document *page)
{
    html(page, "</tbody></table></div>\n");
}

void open_section(const Document *page, const ReportedConfig *config, const char *anchor,
                  const char *title)
{
    html(page, "<section id='%s.%s'><h3><a href='#%s.%s'>%s</a> <small>%s%s</small></h3>\n",
         config->slug, anchor, config->slug, anchor, title, config->name,
         config->is_extended ? ", best policy" : "");
}
