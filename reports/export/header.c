/* The winner as a header for C or C++. Of users' text it holds only the
 * config's slug, which can end neither a comment nor a string. */
#include <math.h>

#include "reports/outputs.h"
#include "reports/wording.h"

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
    fputs("#endif\n", stream);
}
