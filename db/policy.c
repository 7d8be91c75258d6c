#include "db/policy.h"

#include "db/sql.h"

typedef struct {
    RunId run;
    Policy policy;
} PolicyRow;

typedef struct {
    RunId run;
    size_t index;
    const char *feature;
    size_t threshold;
    PolicyNode node;
} NodeRow;

static const Column policy_columns[] = {
    COLUMN(PolicyRow, run),
    COLUMN_AS(PolicyRow, policy.single.train, "single_train"),
    COLUMN_AS(PolicyRow, policy.single.holdout, "single_holdout"),
    COLUMN_AS(PolicyRow, policy.tree.train, "tree_train"),
    COLUMN_AS(PolicyRow, policy.tree.holdout, "tree_holdout"),
    COLUMN_AS(PolicyRow, policy.portable.train, "portable_train"),
    COLUMN_AS(PolicyRow, policy.portable.holdout, "portable_holdout"),
    COLUMN_AS(PolicyRow, policy.headroom.train, "headroom_train"),
    COLUMN_AS(PolicyRow, policy.headroom.holdout, "headroom_holdout"),
    COLUMN_AS(PolicyRow, policy.pool_size, "pool_size"),
    COLUMN_AS(PolicyRow, policy.versus_low, "versus_low"),
    COLUMN_AS(PolicyRow, policy.versus_high, "versus_high"),
};
static const Table policies = TABLE("policies", PolicyRow, policy_columns);

static const Column split_columns[] = {
    COLUMN(NodeRow, run),
    COLUMN_AS(NodeRow, index, "node"),
    COLUMN(NodeRow, feature),
    COLUMN(NodeRow, threshold),
    COLUMN_AS(NodeRow, node.low, "low"),
    COLUMN_AS(NodeRow, node.high, "high"),
};
static const Table splits = TABLE("policy_nodes", NodeRow, split_columns);

static const Column leaf_columns[] = {
    COLUMN(NodeRow, run),
    COLUMN_AS(NodeRow, index, "node"),
    COLUMN_AS(NodeRow, node.candidate, "ordering, options"),
    COLUMN_AS(NodeRow, node.portable, "portable_ordering, portable_options"),
    COLUMN_AS(NodeRow, node.train_count, "train_methods"),
    COLUMN_AS(NodeRow, node.holdout_count, "holdout_methods"),
    COLUMN_AS(NodeRow, node.holdout, "holdout"),
    COLUMN_AS(NodeRow, node.single_holdout, "single_holdout"),
};
static const Table leaves = TABLE("policy_nodes", NodeRow, leaf_columns);

bool db_save_policy(Database *db, RunId run, const Policy *policy, Diag *diag)
{
    bool saved = sql_run(db, SQL("DELETE FROM policy_nodes WHERE run = ?", BOUND(run)), diag) &&
                 sql_put(db, &policies, &(PolicyRow){run, *policy}, 1, diag);
    for (size_t i = 0; saved && i < policy->node_count; i++) {
        const PolicyNode *node = &policy->nodes[i];
        NodeRow row = {run, i, feature_name(node->feature), node->threshold, *node};
        saved = sql_put(db, node->is_leaf ? &leaves : &splits, &row, 1, diag);
    }
    return saved;
}

/* False if the row could lead a walk of the tree astray. */
static bool place_node(Policy *policy, const NodeRow *row)
{
    if (row->index >= policy->node_count)
        return false;
    PolicyNode *node = &policy->nodes[row->index];
    *node = row->node;
    node->is_leaf = row->feature == NULL;
    node->threshold = (uint32_t)row->threshold;
    if (node->is_leaf)
        return node->candidate.ordering.length == HEURISTIC_COUNT &&
               node->portable.ordering.length == HEURISTIC_COUNT;
    return feature_find(row->feature, &node->feature) && row->index < node->low &&
           node->low < node->high && node->high < policy->node_count;
}

static bool read_nodes(Database *db, Arena *arena, RunId run, Policy *policy, Diag *diag)
{
    ARRAY(NodeRow) inner = {0};
    ARRAY(NodeRow) outer = {0};
    Sql of_splits = SQL("WHERE run = ? AND feature IS NOT NULL", BOUND(run));
    Sql of_leaves = SQL("WHERE run = ? AND feature IS NULL", BOUND(run));
    if (!sql_select(db, arena, &splits, of_splits, &inner, diag) ||
        !sql_select(db, arena, &leaves, of_leaves, &outer, diag))
        return false;

    policy->node_count = inner.count + outer.count;
    bool is_sound = policy->node_count <= POLICY_MAX_NODES;
    for (size_t i = 0; is_sound && i < inner.count; i++)
        is_sound = place_node(policy, &inner.items[i]);
    for (size_t i = 0; is_sound && i < outer.count; i++)
        is_sound = place_node(policy, &outer.items[i]);
    return is_sound || sql_fail_as_damaged(db, "policy_nodes does not hold a tree", diag);
}

bool db_read_policy(Database *db, RunId run, Policy *policy, Diag *diag)
{
    Arena arena = {0};
    ARRAY(PolicyRow) rows = {0};
    *policy = (Policy){0};
    bool read = sql_select(db, &arena, &policies, SQL("WHERE run = ?", BOUND(run)), &rows, diag);
    if (read && rows.count > 0) {
        *policy = rows.items[0].policy;
        read = read_nodes(db, &arena, run, policy, diag);
    }
    arena_free(&arena);
    return read;
}
