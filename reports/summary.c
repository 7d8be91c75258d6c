/* summary.md: the verdicts, short enough for a pull request's comment. */
#include <string.h>

#include "reports/outputs.h"
#include "reports/wording.h"

enum {
    MOST_QUOTED_BYTES = 200,
};

/* The first line of a text that may be long, as a code span. */
static const char *quoted(Arena *arena, const char *text)
{
    size_t length = strcspn(text, "\n");
    if (length <= MOST_QUOTED_BYTES)
        return markdown_code(arena, arena_substring(arena, text, length));
    length = MOST_QUOTED_BYTES;
    while (length > 0 && (text[length] & 0xC0) == 0x80) /* within a UTF-8 character */
        length--;
    return markdown_code(arena, arena_format(arena, "%.*s…", (int)length, text));
}

static void put_row(const Document *document, const ReportedConfig *config, const CorpusRow *corpus)
{
    Arena *arena = document->arena;
    const ReportedRun *run = config->latest;
    fprintf(document->stream, "| %s", markdown_cell(arena, config->name));
    if (run->results.corpora.count > 1)
        fprintf(document->stream, " on %s (%s)", markdown_cell(arena, corpus->name),
                markdown_text(arena, corpus->verdict));
    fprintf(document->stream, " | **%s** | `%s` | %s %s | %s | %zu / %zu / %zu |\n",
            markdown_text(arena, run->row->verdict),
            ordering_text(&run->winner->candidate.ordering).letters,
            gain_text(arena, corpus->ratio), gain_kind(corpus->evaluator),
            interval_text(arena, corpus->ratio_low, corpus->ratio_high), corpus->improved,
            corpus->same, corpus->regressed);
}

static void put_table(const Document *document, const Report *report)
{
    const char *head = "| Config | Verdict | Winner | Held-out gain | 95% interval "
                       "| Improved / same / regressed |\n|---|---|---|--:|--:|--:|\n";
    for (size_t i = 0; i < report->configs.count; i++) {
        const ReportedRun *run = report->configs.items[i].latest;
        for (size_t j = 0; run != NULL && j < run->results.corpora.count; j++) {
            if (!corpus_decides(run, &run->results.corpora.items[j]))
                continue;
            fputs(head, document->stream);
            head = "";
            put_row(document, &report->configs.items[i], &run->results.corpora.items[j]);
        }
    }
}

static const MethodRow *worst_method(const ReportedRun *run)
{
    const MethodRow *worst = NULL;
    for (size_t i = 0; i < run->results.corpora.count; i++) {
        const CorpusRow *corpus = &run->results.corpora.items[i];
        if (!corpus_decides(run, corpus))
            continue;
        for (size_t j = 0; j < run->results.methods.count; j++) {
            const MethodRow *method = &run->results.methods.items[j];
            if (method->corpus == corpus->position &&
                method_ratio(method) > (worst != NULL ? method_ratio(worst) : 1))
                worst = method;
        }
    }
    return worst;
}

static void put_findings(const Document *document, const ReportedConfig *config)
{
    Arena *arena = document->arena;
    FILE *stream = document->stream;
    const ReportedRun *run = config->latest;
    const MethodRow *worst = worst_method(run);
    const RuleRow *rule = explanation_rule(&config->explanation, RULE_WINNERS);
    const char *obstacles = obstacles_text(arena, run->row, &run->winner->candidate);
    const char *next_step = run->row->next;
    if (run->row->reason != NULL)
        fprintf(stream, "- Reason: %s\n", markdown_text(arena, run->row->reason));
    if (next_step != NULL)
        fprintf(stream, "- Next: %s\n", markdown_text(arena, next_step));
    if (config->previous != NULL)
        fprintf(stream, "- Since run %zu: %s.\n", (size_t)config->previous->row->id,
                markdown_text(arena, news_text(arena, config)));
    if (worst != NULL)
        fprintf(stream, "- Worst regression: %s, %s.\n", quoted(arena, worst->name),
                gain_text(arena, method_ratio(worst)));
    if (rule != NULL)
        fprintf(stream, "- Winners match %s (%s accurate on fresh orderings).\n",
                quoted(arena, rule->regex), share_text(arena, rule->accuracy));
    if (obstacles != NULL)
        fprintf(stream, "- The winner %s.", obstacles);
    if (obstacles != NULL && run->portable != NULL)
        fprintf(stream, " `%s` does not, and gains %s over the default.",
                ordering_text(&run->portable->candidate.ordering).letters,
                gain_text(arena, run->portable->holdout));
    fprintf(stream, "%s- Checker %s. %s.\n", obstacles != NULL ? "\n" : "", checker_word(run),
            real_jit_text(run));
}

static void put_troubles(const Document *document, const Report *report)
{
    Arena *arena = document->arena;
    for (size_t i = 0; i < report->failures.count; i++) {
        const NightFailureRow *failure = &report->failures.items[i];
        fprintf(document->stream, "**Failed:** %s: %s\n\n", quoted(arena, failure->config),
                quoted(arena, failure->error));
    }
    for (size_t i = 0; i < report->configs.count; i++) {
        const char *unfinished = unfinished_text(arena, &report->configs.items[i]);
        if (unfinished != NULL)
            fprintf(document->stream, "**Unfinished:** %s: %s\n\n",
                    quoted(arena, report->configs.items[i].name), quoted(arena, unfinished));
    }
}

static void put_measured(const Document *document, const ReportedConfig *config)
{
    Arena *arena = document->arena;
    const MeasuredBuilds *builds = &config->builds;
    if (builds->count == 0)
        return;
    fprintf(document->stream,
            "| %s, as measured | Instructions run | Data references | Code bytes "
            "| Time (95%% interval) |\n|---|--:|--:|--:|--:|\n",
            markdown_cell(arena, config->name));
    for (size_t i = 0; i < builds->count; i++) {
        BuildCells cells = build_cells(arena, builds, &builds->items[i]);
        fprintf(document->stream, "| %s | %s | %s | %s | %s |\n",
                markdown_text(arena, builds->items[i].name), cells.instructions,
                cells.data_references, cells.code_bytes, cells.time);
    }
    fputs("\nChanges are from clang's build; less is better.\n\n", document->stream);
}

void write_summary(const Document *document, const Report *report)
{
    FILE *stream = document->stream;
    fprintf(stream, "## lsratune: %s\n\n", headline_text(document->arena, report));
    put_troubles(document, report);
    for (size_t i = 0; i < report->configs.count; i++)
        put_measured(document, &report->configs.items[i]);
    put_table(document, report);
    fprintf(stream, "\n%s\n", gain_meaning(report));

    bool is_folded = report->configs.count > 1;
    if (is_folded)
        fputs("\n<details><summary>Each config</summary>\n", stream);
    for (size_t i = 0; i < report->configs.count; i++) {
        const ReportedConfig *config = &report->configs.items[i];
        if (config->latest == NULL)
            continue;
        fprintf(stream, "\n%s, run %zu of %s:\n\n", quoted(document->arena, config->name),
                (size_t)config->latest->row->id,
                markdown_text(document->arena,
                              day_text(document->arena, config->latest->row->started)));
        put_findings(document, config);
    }
    if (is_folded)
        fputs("\n</details>\n", stream);
}
