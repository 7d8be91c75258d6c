/* The CSV files. They hold ratios, as the database does, where the page shows gains.
 * Policies have files of their own, so that a script which reads orderings meets none. */
#include <math.h>

#include "base/csv_writer.h"
#include "base/memory.h"
#include "fitness/aggregate.h"
#include "lsra/candidate_text.h"
#include "reports/outputs.h"
#include "reports/wording.h"

static CsvWriter open_csv(const Document *document, const char *header)
{
    fprintf(document->stream, "%s\n", header);
    return (CsvWriter){.stream = document->stream};
}

static void put_numbers(CsvWriter *csv, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        csv_put_number(csv, numbers[i]);
}

/* Two cells, empty for NULL. */
static void put_candidate(CsvWriter *csv, const Candidate *candidate)
{
    csv_put_text(csv, candidate ? ordering_text(&candidate->ordering).letters : NULL);
    csv_put_text(csv, candidate ? candidate_options_text(candidate).text : NULL);
}

/* NULL if the config has no such answer. */
static const ReportedRun *latest_of(const ReportedConfig *config, bool is_extended)
{
    return is_extended ? latest_policy(config) : config->latest;
}

static void put_verdict(CsvWriter *csv, const ReportedRun *run, const CorpusRow *corpus)
{
    csv_put_text(csv, run->row->config);
    csv_put_count(csv, (size_t)run->row->id);
    csv_put_text(csv, run->row->verdict);
    put_candidate(csv, &run->winner->candidate);
    csv_put_text(csv, corpus->name);
    csv_put_text(csv, corpus->evaluator);
    csv_put_text(csv, corpus->verdict);
    const double ratios[] = {
        corpus->ratio, corpus->ratio_low, corpus->ratio_high,
        corpus->total, corpus->total_low, corpus->total_high,
    };
    put_numbers(csv, ratios, COUNT_OF(ratios));
    const size_t counts[] = {
        corpus->improved,
        corpus->same,
        corpus->regressed,
        corpus->failed,
        corpus->instructions_before,
        corpus->instructions_after,
    };
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        csv_put_count(csv, counts[i]);
    csv_put_text(csv, corpus->reason);
    csv_put_number(csv, corpus->incumbent_to_jit);
    csv_put_number(csv, corpus->winner_to_jit);
    csv_end_row(csv);
}

static void write_verdicts(const Document *document, const Report *report, bool is_extended)
{
    CsvWriter csv = open_csv(document, "config,run,verdict,ordering,options,corpus,evaluator,"
                                       "corpus_verdict,ratio,ratio_low,ratio_high,total,total_low,"
                                       "total_high,improved,same,regressed,failed,"
                                       "instructions_before,instructions_after,reason,"
                                       "incumbent_to_jit,winner_to_jit");
    for (size_t i = 0; i < report->configs.count; i++) {
        const ReportedRun *run = latest_of(&report->configs.items[i], is_extended);
        for (size_t j = 0; run != NULL && j < run->results.corpora.count; j++)
            put_verdict(&csv, run, &run->results.corpora.items[j]);
    }
}

static void put_methods(CsvWriter *csv, const ReportedRun *run, const CorpusRow *corpus)
{
    for (size_t i = 0; i < run->results.methods.count; i++) {
        const MethodRow *method = &run->results.methods.items[i];
        if (method->corpus != corpus->position)
            continue;
        csv_put_text(csv, run->row->config);
        csv_put_count(csv, (size_t)run->row->id);
        csv_put_text(csv, corpus->name);
        csv_put_text(csv, corpus->evaluator);
        csv_put_text(csv, method->name);
        csv_put_text(csv, method->part);
        double ratio = isnan(method_ratio(method))
                           ? (double)NAN
                           : score_ratio(method->winner_score, method->incumbent_score);
        const double numbers[] = {
            method->weight,
            method->default_score,
            method->incumbent_score,
            method->winner_score,
            ratio,
            method->instructions,
            method->spills,
            method->reloads,
            method->folded,
            method->copies,
            method->resolution,
            method->saves,
            method->jit_score,
            method_ratio(method),
        };
        put_numbers(csv, numbers, COUNT_OF(numbers));
        csv_end_row(csv);
    }
}

static void write_methods(const Document *document, const Report *report, bool is_extended)
{
    CsvWriter csv = open_csv(document, "config,run,corpus,evaluator,method,part,weight,default,"
                                       "incumbent,winner,ratio,instructions,spills,reloads,folded,"
                                       "copies,resolution,saves,jit,counted_ratio");
    for (size_t i = 0; i < report->configs.count; i++) {
        const ReportedRun *run = latest_of(&report->configs.items[i], is_extended);
        for (size_t j = 0; run != NULL && j < run->results.corpora.count; j++)
            put_methods(&csv, run, &run->results.corpora.items[j]);
    }
}

static void write_cross(const Document *document, const Report *report, bool is_extended)
{
    (void)is_extended; /* only orderings are tried across configs */
    CsvWriter csv = open_csv(
        document, "tuned_on,scored_on,ordering,options,train,holdout,holdout_to_incumbent");
    for (size_t i = 0; i < report->crossed.cross_scores.count; i++) {
        const CrossScoreRow *score = &report->crossed.cross_scores.items[i];
        csv_put_text(&csv, report_config_of(report, score->source));
        csv_put_text(&csv, report_config_of(report, score->run));
        put_candidate(&csv, &score->candidate);
        const double ratios[] = {score->train, score->holdout, score->holdout_to_incumbent};
        put_numbers(&csv, ratios, COUNT_OF(ratios));
        csv_end_row(&csv);
    }
}

static void put_past_run(CsvWriter *csv, const ReportedRun *run)
{
    const RunRow *row = run->row;
    const CorpusRow none = {.ratio = NAN, .ratio_low = NAN, .ratio_high = NAN};
    const CorpusRow *corpus = run->weakest != NULL ? run->weakest : &none;
    csv_put_text(csv, row->config);
    csv_put_count(csv, (size_t)row->id);
    csv_put_number(csv, row->night != 0 ? (double)row->night : (double)NAN);
    csv_put_text(csv, row->started);
    csv_put_text(csv, run_state_names[run->state]);
    csv_put_text(csv, row->verdict);
    put_candidate(csv, run->winner != NULL ? &run->winner->candidate : NULL);
    const double ratios[] = {corpus->ratio, corpus->ratio_low, corpus->ratio_high};
    put_numbers(csv, ratios, COUNT_OF(ratios));
    csv_put_count(csv, row->evaluations);
    csv_put_text(csv, row->corpus_hash);
    csv_put_text(csv, row->target_hash);
    csv_put_count(csv, row->allocator_version);
    csv_put_text(csv, row->command);
    csv_end_row(csv);
}

static void write_history(const Document *document, const Report *report, bool is_extended)
{
    CsvWriter csv = open_csv(document, "config,run,night,started,state,verdict,ordering,options,"
                                       "ratio,ratio_low,ratio_high,evaluations,corpus_hash,"
                                       "target_hash,allocator_version,command");
    for (size_t i = 0; i < report->configs.count; i++) {
        const ReportedConfig *config = &report->configs.items[i];
        config = is_extended ? config->extended : config;
        for (size_t j = 0; config != NULL && j < config->runs.count; j++)
            put_past_run(&csv, &config->runs.items[j]);
    }
}

static void write_traits(const Document *document, const Report *report, bool is_extended)
{
    CsvWriter csv = open_csv(
        document, "config,run,name,kind,alone,left_out,worst,seconds,regressed,method,summary");
    for (size_t i = 0; i < report->configs.count; i++) {
        const ReportedRun *run = latest_of(&report->configs.items[i], is_extended);
        for (size_t j = 0; run != NULL && j < run->results.traits.count; j++) {
            const TraitRow *trait = &run->results.traits.items[j];
            csv_put_text(&csv, run->row->config);
            csv_put_count(&csv, (size_t)run->row->id);
            csv_put_text(&csv, trait->name);
            csv_put_text(&csv, trait->kind);
            const double numbers[] = {trait->alone, trait->left_out, trait->worst, trait->seconds};
            put_numbers(&csv, numbers, COUNT_OF(numbers));
            csv_put_count(&csv, trait->regressed);
            csv_put_text(&csv, trait->method);
            csv_put_text(&csv, trait->summary);
            csv_end_row(&csv);
        }
    }
}

const CsvFile csv_files[CSV_FILE_COUNT] = {
    {"verdicts.csv", write_verdicts, false},
    {"methods.csv", write_methods, false},
    {"cross.csv", write_cross, false},
    {"history.csv", write_history, false},
    {"extended-verdicts.csv", write_verdicts, true},
    {"extended-methods.csv", write_methods, true},
    {"extended-history.csv", write_history, true},
    {"traits.csv", write_traits, true},
};
