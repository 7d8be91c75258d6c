/* score.c: scores a list of candidates against the default, on every method of a corpus. */
#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/csv_writer.h"
#include "base/memory.h"
#include "base/text.h"
#include "lsra/candidate_text.h"
#include "tune/tune.h"

enum {
    ORDERINGS_FILE_MAX_BYTES = 64 << 20,
    ORDERINGS_FILE_MAX_COUNT = 1000000,
};

typedef struct {
    Arena *arena;
    const ScoreRequest *request;
    ScoreSheet *sheet;
    Stage *stage;
    size_t batch_start;
    CsvWriter csv;
} Scoring;

static void write_csv_header(CsvWriter *csv)
{
    static const char *const columns[] = {"ordering", "options", "method", "weight",
                                          "default",  "score",   "ratio"};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        csv_put_text(csv, columns[i]);
    csv_end_row(csv);
}

static void write_csv_rows(CsvWriter *csv, const Scores *scores, size_t row)
{
    const Candidate *candidate = &scores->rows[row].candidate;
    OrderingText ordering = ordering_text(&candidate->ordering);
    CandidateText options = candidate_options_text(candidate);
    for (size_t i = 0; i < scores->methods.count; i++) {
        const ScoredMethod *method = &method_set_at(&scores->methods, i)->about;
        double baseline = scores->rows[ROW_DEFAULT].scores[i];
        double score = scores->rows[row].scores[i];
        csv_put_text(csv, ordering.letters);
        csv_put_text(csv, options.text);
        csv_put_text(csv, method->name);
        csv_put_number(csv, method->weight);
        csv_put_number(csv, baseline);
        csv_put_number(csv, scores->rows[row].raw[i]);
        csv_put_number(csv, isnan(score) ? score : score_ratio(score, baseline));
        csv_end_row(csv);
    }
}

static ScoredCandidate result_of(Arena *arena, const Scores *scores, size_t row)
{
    Pairing pairing = pairing_of(scores, row, ROW_DEFAULT, 0);
    const char *failure = scores->rows[row].failure;
    Summary summary = summarize(&pairing);
    pairing.after = scores->rows[row].raw;
    summary.total = summarize(&pairing).total;
    return (ScoredCandidate){summary, failure != NULL ? arena_string(arena, failure) : NULL};
}

/* Shows one batch's progress as part of the whole. */
static void show_progress(void *context, const char *stage, size_t done, size_t total,
                          const char *detail)
{
    (void)total;
    const Scoring *scoring = context;
    progress_step(scoring->request->progress, stage, scoring->batch_start + done,
                  scoring->request->candidates.count, detail);
}

static bool score_batch(Scoring *scoring, Arena *scratch, size_t count, Diag *diag)
{
    StageRequest request = {
        .candidates = scoring->request->candidates.items + scoring->batch_start,
        .count = count,
        .methods = METHODS_ALL,
        .check = scoring->request->check,
        .progress = &(Progress){.step = show_progress, .context = scoring},
    };
    ScoreSheet *sheet = scoring->sheet;
    double start = clock_seconds();
    const Scores *scores = stage_score(scratch, scoring->stage, &request, diag);
    sheet->seconds += clock_seconds() - start;
    if (scores == NULL)
        return false;
    sheet->baseline = result_of(scoring->arena, scores, ROW_DEFAULT);
    for (size_t i = 0; i < count; i++) {
        sheet->by_candidate[scoring->batch_start + i] =
            result_of(scoring->arena, scores, ROW_FIRST + i);
        if (scoring->csv.stream != NULL)
            write_csv_rows(&scoring->csv, scores, ROW_FIRST + i);
    }
    return true;
}

static bool score_in_batches(Scoring *scoring, Diag *diag)
{
    size_t count = scoring->request->candidates.count;
    size_t most = stage_batch_size(scoring->stage, METHODS_ALL);
    bool is_scored = true;
    for (; is_scored && scoring->batch_start < count; scoring->batch_start += most) {
        Arena scratch = {0};
        size_t left = count - scoring->batch_start;
        is_scored = score_batch(scoring, &scratch, left < most ? left : most, diag);
        arena_free(&scratch);
    }
    progress_step(scoring->request->progress, "scoring", count, count, NULL);
    return is_scored;
}

bool score_candidates(Arena *arena, const ScoreRequest *request, ScoreSheet *sheet, Diag *diag)
{
    Scoring scoring = {
        .arena = arena,
        .request = request,
        .sheet = sheet,
        .stage = stage_open_corpus(
            request->corpus, &(Resources){request->jobs, .progress = request->progress}, diag),
        .csv.stream = request->csv,
    };
    if (scoring.stage == NULL)
        return false;
    if (request->csv != NULL)
        write_csv_header(&scoring.csv);
    *sheet = (ScoreSheet){
        .by_candidate = ARENA_NEW(arena, ScoredCandidate, request->candidates.count),
    };
    bool is_scored = score_in_batches(&scoring, diag);
    stage_close(scoring.stage);
    return is_scored;
}

typedef struct {
    const char *text;
    SourcePosition position;
} OrderingLine;

typedef ARRAY(OrderingLine) OrderingLines;

/* A candidate is far larger than its line, so lines are counted before any is parsed. */
static bool find_lines(Arena *arena, LineReader reader, OrderingLines *lines, Diag *diag)
{
    for (char *line = text_next_line(&reader); line != NULL; line = text_next_line(&reader)) {
        line[strcspn(line, "#")] = '\0';
        line = text_trim(line);
        if (line[0] == '\0')
            continue;
        if (lines->count == ORDERINGS_FILE_MAX_COUNT) {
            diag_error(diag, reader.position, "this is past the limit of %d orderings",
                       ORDERINGS_FILE_MAX_COUNT);
            diag_help(diag, "split the file, and score each part");
            return false;
        }
        ARRAY_PUSH(arena, lines, (OrderingLine){line, reader.position});
    }
    if (lines->count > 0)
        return true;
    diag_error(diag, IN_FILE(reader.position.path), "the file lists no ordering");
    diag_help(diag, "write one a line, such as ABCDEFGHIJKLMNOPQ");
    return false;
}

bool orderings_file_read(Arena *arena, const char *path, Candidate base, Candidates *list,
                         Diag *diag)
{
    char *text = text_read_file(arena, path, ORDERINGS_FILE_MAX_BYTES, diag);
    OrderingLines lines = {0};
    if (text == NULL ||
        !find_lines(arena, (LineReader){.rest = text, .position.path = path}, &lines, diag))
        return false;
    for (size_t i = 0; i < lines.count; i++) {
        Candidate candidate = base;
        if (!candidate_parse_any(lines.items[i].text, lines.items[i].position, &candidate, diag))
            return false;
        ARRAY_PUSH(arena, list, candidate);
    }
    return true;
}
