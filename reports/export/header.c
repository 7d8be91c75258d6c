/* The winner and the decision tree as a header for C or C++. Of users' text it holds only the
 * config's slug, which can end neither a comment nor a string. */
#include <math.h>

#include "reports/outputs.h"
#include "reports/wording.h"

static const char *ascii_gain(Arena *arena, double ratio)
{
    return isfinite(ratio) ? arena_format(arena, "%+.2f%%", gain_of(ratio)) : "unknown";
}

static void put_caveat(const Document *document, const RunRow *run, const Candidate *candidate)
{
    const char *obstacles = obstacles_text(document->arena, run, candidate);
    if (obstacles != NULL)
        fprintf(document->stream, " /* %s */", obstacles);
    putc('\n', document->stream);
}

static void put_definition(const Document *document, const RunRow *run, const char *name,
                           const PickRow *pick)
{
    fprintf(document->stream, "#define %s \"%s\"", name,
            ordering_text(&pick->candidate.ordering).letters);
    put_caveat(document, run, &pick->candidate);
}

static void put_node(const Document *document, const ReportedConfig *config, size_t index,
                     bool portable, int indent)
{
    const PolicyNode *node = &config->policy.nodes[index];
    if (node->is_leaf) {
        const Candidate *candidate = portable ? &node->portable : &node->candidate;
        fprintf(document->stream, "%*sreturn \"%s\";", indent, "",
                ordering_text(&candidate->ordering).letters);
        put_caveat(document, config->latest->row, candidate);
        return;
    }
    fprintf(document->stream, "%*sif (method->%s <= %u) {\n", indent, "",
            feature_name(node->feature), node->threshold);
    put_node(document, config, node->low, portable, indent + 4);
    fprintf(document->stream, "%*s}\n", indent, "");
    put_node(document, config, node->high, portable, indent);
}

static void put_function(const Document *document, const ReportedConfig *config, bool portable)
{
    fprintf(
        document->stream,
        "static inline const char *lsratune_%sordering_for(const LsratuneFeatures *method)\n{\n",
        portable ? "portable_" : "");
    if (config->policy.node_count == 1)
        fputs("    (void)method;\n", document->stream);
    put_node(document, config, 0, portable, 4);
    fputs("}\n", document->stream);
}

static void put_tree(const Document *document, const ReportedConfig *config)
{
    FILE *stream = document->stream;
    const Policy *policy = &config->policy;
    fputs("\ntypedef struct {\n", stream);
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        fprintf(stream, "    unsigned %s; /* %s */\n", feature_name(feature),
                feature_meaning(feature));
    fputs("} LsratuneFeatures;\n", stream);

    fprintf(stream,
            "\n/* %s\n * Modelled held-out gain over the default: %s; the winner's: %s. */\n",
            policy_finding(policy), ascii_gain(document->arena, policy->tree.holdout),
            ascii_gain(document->arena, policy->single.holdout));
    put_function(document, config, false);
    fprintf(stream, "\n/* The same tree for an unpatched JIT. Its gain: %s. */\n",
            ascii_gain(document->arena, policy->portable.holdout));
    put_function(document, config, true);
}

void write_header_export(const Document *document, const ReportedConfig *config)
{
    FILE *stream = document->stream;
    const ReportedRun *run = config->latest;
    fprintf(stream,
            "/* Orderings that lsratune tuned for %s, in run %zu. Its verdict: %s.\n"
            " * " RELEASE_BUILD_CAVEAT " */\n"
            "#ifndef LSRATUNE_ORDERINGS_H\n#define LSRATUNE_ORDERINGS_H\n\n",
            config->slug, (size_t)run->row->id, run->row->verdict);
    put_definition(document, run->row, "LSRATUNE_ORDERING", run->winner);
    if (usable_pick(run) != NULL) {
        fputs("\n/* The best that an unpatched JIT can use. */\n", stream);
        put_definition(document, run->row, "LSRATUNE_PORTABLE_ORDERING", usable_pick(run));
    }
    if (config->policy.node_count > 0)
        put_tree(document, config);
    fputs("#endif\n", stream);
}
