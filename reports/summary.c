/* summary.md: the verdicts, short enough for a pull request's comment. */
#include <math.h>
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

/* A line for each corpus that decides. */
static void put_answer_cell(const Document *document, const ReportedRun *run)
{
    Arena *arena = document->arena;
    FILE *stream = document->stream;
    if (run == NULL) {
        fputs(" – |", stream);
        return;
    }
    fprintf(stream, " **%s**", markdown_text(arena, verdict_words(run->row->verdict)));
    if (isfinite(run->measured))
        fprintf(stream, "<br>%s measured, in instructions run", gain_text(arena, run->measured));
    for (size_t i = 0; i < run->results.corpora.count; i++) {
        const CorpusRow *corpus = &run->results.corpora.items[i];
        if (!corpus_decides(run, corpus))
            continue;
        fprintf(stream, "<br>%s %s (%s)", gain_text(arena, corpus->ratio),
                gain_kind(corpus->evaluator),
                interval_text(arena, corpus->ratio_low, corpus->ratio_high));
        if (run->results.corpora.count > 1)
            fprintf(stream, " on %s", markdown_cell(arena, corpus->name));
    }
    fputs(" |", stream);
}

static void put_table(const Document *document, const Report *report)
{
    const char *head = "| Config | Best ordering: gain (95% interval) "
                       "| Best policy: gain (95% interval) |\n|---|---|---|\n";
    for (size_t i = 0; i < report->configs.count; i++) {
        const ReportedConfig *config = report->ranked[i];
        if (config->latest == NULL)
            continue;
        fprintf(document->stream, "%s| %s |", head, markdown_cell(document->arena, config->name));
        head = "";
        put_answer_cell(document, config->latest);
        put_answer_cell(document, latest_policy(config));
        putc('\n', document->stream);
    }
}

/* Those of candidates stay in view, and the others go with their findings. */
static void put_next_step(const Document *document, const Report *report, const char *title,
                          const RunRow *run)
{
    Arena *arena = document->arena;
    const char *step = next_step_text(arena, run, report->database);
    if (step != NULL)
        fprintf(document->stream, "- %s: %s\n", title,
                is_command(step) ? markdown_code(arena, step) : markdown_text(arena, step));
}

static void put_candidates(const Document *document, const Report *report)
{
    for (size_t i = 0; i < report->configs.count; i++) {
        for (const ReportedConfig *answer = report->ranked[i]; answer; answer = answer->extended) {
            if (!run_is_candidate(answer->latest))
                continue;
            const RunRow *run = answer->latest->row;
            put_next_step(document, report,
                          arena_format(document->arena, "Next for the %s of %s", answer_noun(run),
                                       quoted(document->arena, answer->name)),
                          run);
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

static void put_corpora(const Document *document, const ReportedRun *run)
{
    Arena *arena = document->arena;
    for (size_t i = 0; i < run->results.corpora.count; i++) {
        const CorpusRow *corpus = &run->results.corpora.items[i];
        if (!corpus_decides(run, corpus))
            continue;
        fprintf(document->stream, "- Held-out methods of %s: %zu improved, %zu same, %zu regressed",
                quoted(arena, corpus->name), corpus->improved, corpus->same, corpus->regressed);
        if (own_jit_text(arena, corpus) != NULL)
            fprintf(document->stream, ". %s", own_jit_text(arena, corpus));
        fputs(".\n", document->stream);
    }
}

static void put_findings(const Document *document, const Report *report,
                         const ReportedConfig *answer)
{
    Arena *arena = document->arena;
    FILE *stream = document->stream;
    const ReportedRun *run = answer->latest;
    const MethodRow *worst = worst_method(run);
    const RuleRow *rule = explanation_rule(&answer->explanation, RULE_WINNERS);
    const char *obstacles = obstacles_text(arena, run->row, &run->winner->candidate);
    fprintf(stream, "\n%s, best %s `%s`, run %zu of %s:\n\n", quoted(arena, answer->name),
            answer_noun(run->row), ordering_text(&run->winner->candidate.ordering).letters,
            (size_t)run->row->id, markdown_text(arena, day_text(arena, run->row->started)));
    fprintf(stream, "- Verdict %s: %s.\n", markdown_code(arena, run->row->verdict),
            markdown_text(arena, run->row->reason != NULL ? run->row->reason : ""));
    if (!run_is_candidate(run))
        put_next_step(document, report, "Next", run->row);
    if (run->results.traits.count > 0)
        fprintf(stream, "- To build it: %s.\n",
                markdown_text(arena, first_trait_text(arena, &run->results.traits)));
    put_corpora(document, run);
    if (answer->previous != NULL)
        fprintf(stream, "- Since %s: %s.\n", occasion_text(arena, answer->previous->row),
                markdown_text(arena, news_text(arena, answer)));
    if (worst != NULL)
        fprintf(stream, "- Worst regression from the incumbent: %s, %s.\n",
                quoted(arena, short_method_name(arena, worst->name)),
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
        for (const ReportedConfig *answer = report->ranked[i]; answer; answer = answer->extended) {
            const char *unfinished = unfinished_text(arena, answer);
            if (unfinished != NULL)
                fprintf(document->stream, "**Unfinished:** %s: %s\n\n", quoted(arena, answer->name),
                        quoted(arena, unfinished));
        }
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
    fprintf(stream, "## lsratune: %s\n\n", headline_text(document->arena, report, markdown_code));
    put_troubles(document, report);
    put_table(document, report);
    fprintf(stream, "\n%s\n\n", gain_meaning(document->arena, report));
    for (size_t i = 0; i < report->configs.count; i++)
        put_measured(document, report->ranked[i]);
    put_candidates(document, report);

    bool is_folded = report->configs.count > 1;
    if (is_folded)
        fputs("\n<details><summary>Each config</summary>\n", stream);
    for (size_t i = 0; i < report->configs.count; i++) {
        for (const ReportedConfig *answer = report->ranked[i]; answer; answer = answer->extended) {
            if (answer->latest != NULL)
                put_findings(document, report, answer);
        }
    }
    if (is_folded)
        fputs("\n</details>\n", stream);
}
