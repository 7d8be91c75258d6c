/* The winner as JSON. docs/per-method.md lists the keys. */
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
    json_object_set_new(root, "tree", json_null());
    json_write(root, document->stream);
}
