/* The orderings as a header for C or C++. Of users' text it holds only the config's slug, which can
 * end neither a comment nor a string. */
#include <math.h>
#include <string.h>

#include "reports/outputs.h"
#include "reports/wording.h"

static void put_caveat(const Document *document, const RunRow *run, const Candidate *candidate)
{
    const char *obstacles = obstacles_text(document->arena, run, candidate);
    if (obstacles != NULL)
        fprintf(document->stream, " /* %s */", obstacles);
    putc('\n', document->stream);
}

/* A pick that is no candidate appears only in a comment, and the fallback stands in its place. */
static void put_definition(const Document *document, const RunRow *run, const char *name,
                           const PickRow *pick, const Candidate *fallback)
{
    const Candidate *candidate = pick_is_candidate(pick) ? &pick->candidate : fallback;
    if (candidate == fallback)
        fprintf(document->stream, "/* %s is not a candidate, so nothing changes. */\n",
                ordering_text(&pick->candidate.ordering).letters);
    fprintf(document->stream, "#define %s \"%s\"", name,
            ordering_text(&candidate->ordering).letters);
    put_caveat(document, run, candidate);
}

static void put_set(const Document *document, const OrderingSetRow *set)
{
    FILE *stream = document->stream;
    const TextList members = set_members(document->arena, set);
    if (members.count == 0)
        return;
    fprintf(stream, "\n/* Allocate under each and keep the cheapest code.");
    if (isfinite(set->holdout))
        fprintf(stream, " Modelled held-out gain over the default: %+.2f%%.",
                gain_of(set->holdout));
    fprintf(stream, " */\n#define LSRATUNE_SET_%zu {", set->size);
    for (size_t i = 0; i < members.count; i++) {
        int length = (int)strspn(members.items[i], "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        fprintf(stream, "%s\"%.*s\"%s", i > 0 ? ", " : "", length, members.items[i],
                members.items[i][length] != '\0' ? " /* with the options in the JSON */" : "");
    }
    fputs("}\n", stream);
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
    const Candidate *incumbent = &run->incumbent->candidate;
    put_definition(document, run->row, "LSRATUNE_ORDERING", run->winner, incumbent);
    if (usable_pick(run) != NULL) {
        Candidate baseline = {.ordering = ordering_default(HEURISTIC_COUNT)};
        bool is_usable = obstacles_text(document->arena, run->row, incumbent) == NULL;
        fputs("\n/* The best that an unpatched JIT can use. */\n", stream);
        put_definition(document, run->row, "LSRATUNE_PORTABLE_ORDERING", usable_pick(run),
                       is_usable ? incumbent : &baseline);
    }
    for (size_t i = 0; i < run->results.sets.count; i++)
        put_set(document, &run->results.sets.items[i]);
    fputs("#endif\n", stream);
}
