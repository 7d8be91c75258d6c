/* The decision tree beside the single ordering. */
#include <math.h>

#include "reports/page/sections.h"

static void put_score(const Document *page, const char *title, PolicyScore score, double largest)
{
    html(page, "<tr><td>%s</td>", title);
    put_gain_cell(page, score.train);
    put_gain_cell(page, score.holdout);
    put_meter_cell(page, gain_of(score.holdout), largest);
    html(page, "</tr>\n");
}

static void put_scores(const Document *page, const Policy *policy)
{
    double largest = gain_of(fmin(policy->headroom.holdout, policy->tree.holdout));
    open_table(page, "", "Gain over the default|#Training|#Held-out|");
    put_score(page, "The single winner", policy->single, largest);
    put_score(page, "The tree", policy->tree, largest);
    if (policy->node_count > 1 && policy->portable.train != policy->tree.train)
        put_score(page, "The tree, for an unpatched JIT", policy->portable, largest);
    put_score(page,
              arena_format(page->arena, "Headroom: each method's best of %s",
                           counted(page->arena, policy->pool_size, "ordering")),
              policy->headroom, largest);
    close_table(page);
}

static void put_leaf(const Document *page, const ReportedConfig *config, size_t index)
{
    const RunRow *run = config->latest->row;
    const Policy *policy = &config->policy;
    const PolicyNode *leaf = &policy->nodes[index];
    html(page, "<tr><td class='prose'>%s</td><td><code class='letters'>%s</code>",
         leaf_conditions(page->arena, policy, index),
         ordering_text(&leaf->candidate.ordering).letters);
    put_obstacles(page, run, &leaf->candidate);
    if (obstacles_text(page->arena, run, &leaf->candidate) != NULL)
        html(page, "<br><code class='letters'>%s</code> <small>works unpatched</small>",
             ordering_text(&leaf->portable.ordering).letters);
    html(page, "</td><td class='n'>%s</td>", count_text(page->arena, leaf->holdout_count));
    put_gain_cell(page, leaf->holdout);
    put_gain_cell(page, leaf->single_holdout);
    html(page, "</tr>\n");
}

static void put_leaves_under(const Document *page, const ReportedConfig *config, size_t index)
{
    const PolicyNode *node = &config->policy.nodes[index];
    if (node->is_leaf) {
        put_leaf(page, config, index);
        return;
    }
    put_leaves_under(page, config, node->low);
    put_leaves_under(page, config, node->high);
}

static void put_tree(const Document *page, const ReportedConfig *config)
{
    const Policy *policy = &config->policy;
    open_table(page, "", "Methods with|Ordering|#Held-out methods|#Its gain|#The winner's");
    put_leaves_under(page, config, 0);
    close_table(page);

    bool is_explained[FEATURE_COUNT] = {false};
    html(page, "<p><small>");
    for (size_t i = 0; i < policy->node_count; i++) {
        Feature feature = policy->nodes[i].feature;
        if (policy->nodes[i].is_leaf || is_explained[feature])
            continue;
        is_explained[feature] = true;
        html(page, "<b>%s</b>: %s. ", feature_name(feature), feature_meaning(feature));
    }
    html(page, "</small></p>\n");
}

void section_policy(const Document *page, const ReportedConfig *config)
{
    const Policy *policy = &config->policy;
    if (policy->node_count == 0)
        return;
    open_section(page, config, "policy", "Would an ordering per kind of method do better?");
    html(page, "<p>%s", policy_finding(policy));
    if (policy->node_count > 1)
        html(page, " Its gain over that ordering is %s (%s).",
             gain_text(page->arena, policy->tree.holdout / policy->single.holdout),
             interval_text(page->arena, policy->versus_low, policy->versus_high));
    if (config->latest->results.corpora.count > 1)
        html(page, " These figures pool the corpora, and count each method alike.");
    html(page, "</p>\n");
    put_scores(page, policy);
    if (policy->node_count > 1)
        put_tree(page, config);
    html(page, "</section>\n");
}
