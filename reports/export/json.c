/* The winner as JSON. docs/shipping.md lists the keys. */
#include "base/json.h"
#include "lsra/candidate_text.h"
#include "reports/outputs.h"
#include "reports/wording.h"

static json_t *candidate_json(const RunRow *run, const Candidate *candidate)
{
    return json_pack("{s:s, s:s, s:b}", "ordering", ordering_text(&candidate->ordering).letters,
                     "options", candidate_options_text(candidate).text, "asserts_unpatched",
                     candidate_asserts(run, candidate));
}

static json_t *pick_json(const RunRow *run, const PickRow *pick)
{
    if (pick == NULL)
        return json_null();
    json_t *object = candidate_json(run, &pick->candidate);
    json_object_set_new(object, "train", json_finite(pick->train));
    json_object_set_new(object, "holdout", json_finite(pick->holdout));
    json_object_set_new(object, "verdict", json_text(pick->verdict));
    return object;
}

static void add_sets(Arena *arena, const OrderingSetRows *sets, json_t *root)
{
    json_t *list = json_array();
    json_object_set_new(root, "sets", list);
    json_object_set_new(root, "headroom", json_null());
    for (size_t i = 0; i < sets->count; i++) {
        const OrderingSetRow *set = &sets->items[i];
        json_t *object = json_pack("{sI so so}", "size", (json_int_t)set->size, "train",
                                   json_finite(set->train), "holdout", json_finite(set->holdout));
        if (set->orderings == NULL) {
            json_object_set_new(root, "headroom", object);
            continue;
        }
        json_t *orderings = json_array();
        const TextList members = set_members(arena, set);
        for (size_t j = 0; j < members.count; j++)
            json_array_append_new(orderings, json_text(members.items[j]));
        json_object_set_new(object, "orderings", orderings);
        json_array_append_new(list, object);
    }
}

static json_t *trait_json(const TraitRow *trait)
{
    return json_pack("{so so so so so sI so so}", "name", json_text(trait->name), "kind",
                     json_text(trait->kind), "summary", json_text(trait->summary), "alone",
                     json_finite(trait->alone), "left_out", json_finite(trait->left_out),
                     "regressed", (json_int_t)trait->regressed, "worst", json_finite(trait->worst),
                     "seconds", json_finite(trait->seconds));
}

static json_t *extended_json(const ReportedRun *run)
{
    if (run == NULL)
        return json_null();
    json_t *object = pick_json(run->row, run->winner);
    json_object_del(object, "asserts_unpatched");
    json_object_set_new(object, "run", json_integer(run->row->id));
    json_object_set_new(object, "policy", json_text(run->row->policy));
    json_t *traits = json_array();
    for (size_t i = 0; i < run->results.traits.count; i++)
        json_array_append_new(traits, trait_json(&run->results.traits.items[i]));
    json_object_set_new(object, "traits", traits);
    return object;
}

void write_json_export(const Document *document, const ReportedConfig *config)
{
    const ReportedRun *run = config->latest;
    json_t *root = json_object();
    json_object_set_new(root, "config", json_text(config->name));
    json_object_set_new(root, "target", json_text(run->row->target));
    json_object_set_new(root, "run", json_integer(run->row->id));
    json_object_set_new(root, "verdict", json_string(run->row->verdict));
    json_object_set_new(root, "note", json_string(RELEASE_BUILD_CAVEAT));
    json_object_set_new(root, "winner", pick_json(run->row, run->winner));
    json_object_set_new(root, "portable", pick_json(run->row, usable_pick(run)));
    json_object_set_new(root, "extended", extended_json(latest_policy(config)));
    json_object_set_new(root, "tree", json_null());
    add_sets(document->arena, &run->results.sets, root);
    json_write(root, document->stream);
}
