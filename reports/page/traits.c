/* What each mechanism and feature of the best policy is worth, the most needed first. */
#include <math.h>

#include "reports/page/sections.h"

enum {
    OPEN_TRAITS = 6, /* the rest are folded away */
};

static void put_figure(const Document *page, const char *label, const char *class, const char *text)
{
    html(page, "<div><dt>%s</dt><dd class='%s'>%s</dd></div>", label, class, text);
}

static void put_figures(const Document *page, const TraitRow *trait)
{
    Arena *arena = page->arena;
    html(page, "<dl>");
    put_figure(page, "In the policy", class_of_ratio(trait->left_out),
               gain_text(arena, trait->left_out));
    put_figure(page, "Alone", class_of_ratio(trait->alone), gain_text(arena, trait->alone));
    put_figure(page, "Methods worse", "", count_text(arena, trait->regressed));
    put_figure(page, "The worst", "", trait->regressed > 0 ? gain_text(arena, trait->worst) : "–");
    put_figure(page, "Time", "", added_time_text(arena, trait));
    html(page, "</dl>");
}

static void put_trait(const Document *page, const TraitRow *trait, double largest)
{
    double share = largest > 0 ? fmax(gain_of(trait->left_out), 0) / largest : 0;
    html(page,
         "<div class='trait'><div><b>%s</b> <small>%s</small><p class='sentence'>%s</p>"
         "<div class='meter'><i class='good' style='width:%.1f%%'></i></div></div>",
         trait->name, trait->kind, trait->summary, 100 * share);
    put_figures(page, trait);
    if (trait->method != NULL && trait->listing != NULL) {
        html(page, "<details><summary>Before and after: <code title='%s'>%s</code></summary>",
             trait->method, short_method_name(page->arena, trait->method));
        put_listing(page, trait->listing, "The policy without it", "The policy");
        html(page, "</details>");
    }
    html(page, "</div>\n");
}

void section_traits(const Document *page, const ReportedConfig *extended)
{
    const TraitRows *traits = &extended->latest->results.traits;
    if (traits->count == 0)
        return;
    open_section(page, extended, "build", "What should I build first?");
    html(page, "<p class='sentence'>%s.</p>", first_trait_text(page->arena, traits));
    html(page,
         "<p><small>Mechanisms, and features that new heuristics weigh, on held-out methods. <b>In "
         "the policy</b>, <b>methods worse</b> and <b>the worst</b> compare the policy with itself "
         "without that part. <b>Alone</b> is the gain over the default with only that part added. "
         "<b>Time</b> is what it adds to the default's time to allocate.</small></p>\n");
    double largest = gain_of(traits->items[0].left_out);
    for (size_t i = 0; i < traits->count; i++) {
        if (i == OPEN_TRAITS)
            html(page, "<details><summary>%zu more, each worth less</summary>", traits->count - i);
        put_trait(page, &traits->items[i], largest);
    }
    if (traits->count > OPEN_TRAITS)
        html(page, "</details>");
    html(page, "</section>\n");
}
