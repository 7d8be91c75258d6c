/* The winner and the decision tree as JSON. docs/per-method.md lists the keys. */
#include <jansson.h>
#include <math.h>

#include "lsra/candidate_text.h"
#include "reports/outputs.h"
#include "reports/wording.h"

static json_t *number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *candidate_json(const RunRow *run, const Candidate *candidate)
{
    return json_pack("{s:s, s:s, s:b}", "ordering", ordering_text(&candidate->ordering).letters,
                     "options", candidate_options_text(candidate).text, "asserts_unpatched",
                     candidate_asserts(run, candidate));
}

static json_t *score_json(PolicyScore score)
{
    return json_pack("{s:o, s:o}", "train", number(score.train), "holdout", number(score.holdout));
}

static json_t *pick_json(const RunRow *run, const PickRow *pick)
{
    if (pick == NULL)
        return json_null();
    json_t *object = candidate_json(run, &pick->candidate);
    json_object_update_new(object, score_json((PolicyScore){pick->train, pick->holdout}));
    return object;
}

static json_t *node_json(const RunRow *run, const Policy *policy, size_t index)
{
    const PolicyNode *node = &policy->nodes[index];
    if (!node->is_leaf)
        return json_pack("{s:s, s:I, s:o, s:o}", "feature", feature_name(node->feature),
                         "threshold", (json_int_t)node->threshold, "at_most",
                         node_json(run, policy, node->low), "above",
                         node_json(run, policy, node->high));
    json_t *leaf = candidate_json(run, &node->candidate);
    json_object_set_new(leaf, "portable_ordering",
                        json_string(ordering_text(&node->portable.ordering).letters));
    return leaf;
}

static json_t *tree_json(const RunRow *run, const Policy *policy)
{
    if (policy->node_count == 0)
        return json_null();
    json_t *tree = score_json(policy->tree);
    json_object_set_new(tree, "single", score_json(policy->single));
    json_object_set_new(tree, "portable", score_json(policy->portable));
    json_object_set_new(tree, "headroom", score_json(policy->headroom));
    json_object_set_new(tree, "over_single_low", number(policy->versus_low));
    json_object_set_new(tree, "over_single_high", number(policy->versus_high));
    json_object_set_new(tree, "root", node_json(run, policy, 0));
    return tree;
}

void write_json_export(const Document *document, const ReportedConfig *config)
{
    const ReportedRun *run = config->latest;
    json_t *root = json_object();
    json_object_set_new(root, "config", json_string(config->name));
    json_object_set_new(root, "target", json_string(run->row->target));
    json_object_set_new(root, "run", json_integer(run->row->id));
    json_object_set_new(root, "verdict", json_string(run->row->verdict));
    json_object_set_new(root, "note", json_string(RELEASE_BUILD_CAVEAT));
    json_object_set_new(root, "winner", pick_json(run->row, run->winner));
    json_object_set_new(root, "portable", pick_json(run->row, usable_pick(run)));
    json_object_set_new(root, "tree", tree_json(run->row, &config->policy));
    json_dumpf(root, document->stream, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    putc('\n', document->stream);
    json_decref(root);
}
