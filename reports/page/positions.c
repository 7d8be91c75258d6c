/* Where each heuristic sits in a search's best orderings. */
#include <math.h>
#include <stdlib.h>

#include "lsra/orderings.h"
#include "reports/page/sections.h"

typedef struct {
    uint8_t letter;
    size_t counts[ORDERING_MAX_LENGTH + 1]; /* by acting position */
    size_t position_sum;
} Placing;

static int compare_placings(const void *left, const void *right)
{
    const Placing *first = left;
    const Placing *second = right;
    if (first->position_sum != second->position_sum)
        return first->position_sum < second->position_sum ? -1 : 1;
    return first->letter - second->letter;
}

/* Counting only the letters that can act; the ordering's length if this one cannot. */
static size_t acting_position(const Ordering *ordering, uint8_t letter, bool is_named)
{
    if (!is_named)
        return ordering_position(ordering, letter);
    Ordering canonical = ordering_canonical(ordering);
    return letter_can_act(ordering, letter) ? ordering_position(&canonical, letter)
                                            : ordering->length;
}

static Placing placing_of(const EvaluationRows *leaders, uint8_t letter, bool is_named)
{
    Placing placing = {.letter = letter};
    for (size_t i = 0; i < leaders->count; i++) {
        size_t position = acting_position(&leaders->items[i].candidate.ordering, letter, is_named);
        placing.position_sum += position;
        placing.counts[position]++;
    }
    return placing;
}

static void put_placing(const Document *page, const ReportedConfig *config, const Placing *placing,
                        bool is_named)
{
    const Ordering *winner = &config->latest->winner->candidate.ordering;
    size_t in_winner = acting_position(winner, placing->letter, is_named);
    const char letter[] = {(char)('A' + placing->letter), '\0'};
    html(page, "<tr><th><b>%s</b> <span title='%s'>%s</span></th>", letter,
         is_named ? heuristic_summary(placing->letter) : "",
         is_named ? heuristic_name(placing->letter) : "");
    for (size_t position = 0; position < winner->length; position++) {
        double share = (double)placing->counts[position] / (double)config->leaders.count;
        html(page, "<td");
        if (share > 0)
            html(page, " style='--heat:%.2f' title='%s at %zu in %.0f%%'", sqrt(share), letter,
                 position + 1, 100 * share);
        html(page, ">%s</td>", position == in_winner ? "•" : "");
    }
    html(page, "</tr>\n");
}

void put_positions(const Document *page, const ReportedConfig *config)
{
    if (config->leaders.count == 0)
        return;
    size_t length = config->latest->winner->candidate.ordering.length;
    bool is_named = orders_heuristics(config->latest->row, &config->latest->winner->candidate);
    Placing placings[ORDERING_MAX_LENGTH];
    for (size_t letter = 0; letter < length; letter++)
        placings[letter] = placing_of(&config->leaders, (uint8_t)letter, is_named);
    qsort(placings, length, sizeof *placings, compare_placings);

    html(page,
         "<h4>Where each heuristic sits</h4><p>Its position in the search's %s: the stronger the "
         "colour, the more often. Dots mark the winner, once simplified toward the "
         "default.%s</p><table class='positions'><thead><tr>"
         "<th></th>",
         counted(page->arena, config->leaders.count, "best ordering"),
         is_named ? " Letters that cannot act, such as those after Q, are left out." : "");
    for (size_t position = 0; position < length; position++)
        html(page, "<th>%zu</th>", position + 1);
    html(page, "</tr></thead><tbody>\n");
    for (size_t i = 0; i < length; i++)
        put_placing(page, config, &placings[i], is_named);
    html(page, "</tbody></table>\n");
}
