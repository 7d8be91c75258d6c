/* opening.c: the trial runs that show a program's methods, its noise, and that it is listening. */
#include <math.h>
#include <string.h>
#include <xxhash.h>

#include "base/text.h"
#include "fitness/program/evaluator.h"

#define TRIAL_STAGE "trying the program"

typedef struct {
    Arena *arena;
    Arena scratch;
    OutsideProgram *program;
    const Progress *progress;
    size_t trials_done;
    Fingerprint named_before; /* the named files, before the trial runs */
    Diag *diag;
} Opening;

static bool choose_corpus(Opening *opening, const char *const *corpus, size_t count)
{
    ProgramCall *call = &opening->program->call;
    bool is_wanted = program_mentions(call->settings, CORPUS_MARK);
    if (count == (is_wanted ? 1 : 0)) {
        call->corpus = is_wanted ? program_absolute_path(opening->arena, corpus[0]) : NULL;
        return true;
    }
    if (is_wanted) {
        diag_error(opening->diag, call->settings->position,
                   "the program takes one path for each corpus, not %zu", count);
        diag_help(opening->diag, "list each file or folder as a corpus of its own, in 'corpora'");
    } else {
        diag_error(opening->diag, call->settings->position,
                   "the config has a corpus, but the command is never told its path");
        diag_help(opening->diag, "add \"" CORPUS_MARK "\" to 'run', or remove 'corpora'");
    }
    return false;
}

/* Inputs count by content, so that a copy of the program elsewhere finds the stored scores. */
static void hash_words(Fingerprint *fingerprint, const TextList *words, const TextList *inputs)
{
    for (size_t i = 0; i < words->count; i++) {
        bool is_input = false;
        for (size_t j = 0; j < inputs->count; j++)
            is_input |= text_equals(words->items[i], inputs->items[j]);
        fingerprint_add_text(fingerprint, is_input ? "" : words->items[i]);
    }
}

static bool take_fingerprint(Opening *opening, const TextList *named_files)
{
    const ProgramCall *call = &opening->program->call;
    const ProgramSettings *settings = call->settings;
    TextList inputs = {0};
    text_list_add(&opening->scratch, &inputs, settings->inputs.items, settings->inputs.count);
    text_list_add(&opening->scratch, &inputs, named_files->items, named_files->count);

    Fingerprint *fingerprint = &opening->program->fingerprint;
    *fingerprint = (Fingerprint){.arena = opening->arena, .hash = settings->letter_count};
    hash_words(fingerprint, &settings->arguments, &inputs);
    hash_words(fingerprint, &settings->environment, &inputs);
    for (size_t i = 0; i < inputs.count; i++) {
        if (!fingerprint_add_path(fingerprint, inputs.items[i], opening->diag))
            return false;
    }
    return call->corpus == NULL || fingerprint_add_path(fingerprint, call->corpus, opening->diag);
}

static bool stamp_files(Opening *opening, const TextList *paths)
{
    for (size_t i = 0; i < paths->count; i++) {
        if (!fingerprint_add_path(&opening->named_before, paths->items[i], opening->diag))
            return false;
    }
    return true;
}

/* A file that the trial runs changed, as in --log=run.log, is no input. */
static TextList unchanged_of(Opening *opening, const TextList *paths)
{
    TextList unchanged = {0};
    for (size_t i = 0; i < paths->count; i++) {
        if (!fingerprint_has_changed(&opening->named_before, paths->items[i]))
            ARRAY_PUSH(&opening->scratch, &unchanged, paths->items[i]);
    }
    return unchanged;
}

static bool adopt_named_files(Opening *opening)
{
    const ProgramSettings *settings = opening->program->call.settings;
    TextList named = unchanged_of(opening, &settings->named_files);
    if (named.count > 0 && !take_fingerprint(opening, &named))
        return false;
    Fingerprint *fingerprint = &opening->program->fingerprint;
    size_t watched_count = fingerprint->stamps.count;
    TextList mentioned = unchanged_of(opening, &settings->mentioned_files);
    for (size_t i = 0; i < mentioned.count; i++) {
        if (!fingerprint_add_path(fingerprint, mentioned.items[i], opening->diag))
            return false;
    }
    fingerprint->stamps.count = watched_count;
    return true;
}

static bool run_trial(Opening *opening, const Ordering *ordering, ProgramRun *run)
{
    const OutsideProgram *program = opening->program;
    size_t total = program->call.settings->driver->probe != NULL ? 3 : 2;
    progress_step(opening->progress, TRIAL_STAGE, opening->trials_done, total, NULL);
    if (!program_run_patiently(&opening->scratch, program, ordering, run, opening->diag))
        return false;
    progress_step(opening->progress, TRIAL_STAGE, ++opening->trials_done, total, NULL);
    if (run->failure == NULL)
        return true;
    diag_failure(opening->diag, "%s",
                 program_describe(&opening->scratch, program, ordering, run->failure, run));
    diag_help(opening->diag, "docs/measuring.md says what the program must do");
    return false;
}

static bool have_same_methods(const ScoreRows *first, const ScoreRows *second, Diag *diag)
{
    bool are_same = first->count == second->count;
    for (size_t i = 0; are_same && i < first->count; i++)
        are_same = text_equals(first->items[i].key, second->items[i].key);
    if (!are_same) {
        diag_failure(diag, "two runs of the default ordering gave different methods, %zu and %zu",
                     first->count, second->count);
        diag_help(diag, "make the program write a row for each method every time");
    }
    return are_same;
}

/* A method that fails under the default has nothing to be compared to. */
static void adopt_methods(Opening *opening, const ScoreRows *first, const ScoreRows *second)
{
    Arena *arena = opening->arena;
    OutsideProgram *program = opening->program;
    ScoredMethod *methods = ARENA_NEW(arena, ScoredMethod, first->count);
    double *baseline = ARENA_NEW(arena, double, first->count);
    for (size_t i = 0; i < first->count; i++) {
        const ScoreRow *row = &first->items[i];
        if (isnan(row->score) || isnan(second->items[i].score))
            continue;
        size_t index = key_table_add_string(&program->keys, row->key);
        methods[index] = row->method;
        methods[index].name = arena_string(arena, row->method.name);
        methods[index].source_name = arena_string(arena, row->method.source_name);
        baseline[index] = row->score;
        program->evaluator.is_noisy |= row->score != second->items[i].score;
        fingerprint_add_text(&program->fingerprint, row->key);
        fingerprint_add_text(&program->fingerprint, row->method.source_name);
    }
    program->baseline = baseline;
    program->evaluator.methods = methods;
    program->evaluator.method_count = program->keys.keys.count;
}

/* The default's scores give away most changes to what the fingerprint cannot see, such as a
 * compiler that the user's script calls. */
static uint64_t identity_of(const OutsideProgram *program)
{
    size_t count = program->evaluator.is_noisy ? 0 : program->evaluator.method_count;
    return XXH3_64bits_withSeed(program->baseline, count * sizeof(double),
                                program->fingerprint.hash);
}

static bool learn_methods(Opening *opening)
{
    OutsideProgram *program = opening->program;
    Ordering ordering = ordering_default(program->evaluator.letter_count);
    ProgramRun first;
    ProgramRun second;
    if (!run_trial(opening, &ordering, &first) || !run_trial(opening, &ordering, &second) ||
        !have_same_methods(&first.rows, &second.rows, opening->diag) || !adopt_named_files(opening))
        return false;
    adopt_methods(opening, &first.rows, &second.rows);
    program->evaluator.inputs_hash = program->fingerprint.hash;
    program->evaluator.identity = identity_of(program);

    size_t left_out = first.rows.count - program->evaluator.method_count;
    if (program->evaluator.method_count == 0) {
        const ProgramSettings *settings = program->call.settings;
        diag_error(
            opening->diag, settings->position, "%s",
            program_describe(&opening->scratch, program, &ordering, "scored no method", &first));
        diag_help(opening->diag, "%s", settings->driver->help);
        return false;
    }
    if (left_out > 0)
        progress_note(opening->progress,
                      "%zu of %zu methods have no score under the default, and are left out",
                      left_out, first.rows.count);
    if (program->evaluator.is_noisy)
        progress_note(opening->progress,
                      "two runs of the default gave different scores, so runs will be repeated");
    return true;
}

static bool check_listening(Opening *opening)
{
    const OutsideProgram *program = opening->program;
    const ProgramSettings *settings = program->call.settings;
    Ordering probe;
    ProgramRun run;
    if (settings->driver->probe == NULL)
        return true;
    if (!ordering_parse(settings->driver->probe, settings->letter_count, NO_POSITION, &probe,
                        opening->diag) ||
        !run_trial(opening, &probe, &run))
        return false;
    const double *scores = program_scores(&opening->scratch, program, &run);
    for (size_t i = 0; i < program->evaluator.method_count; i++) {
        if (!isnan(scores[i]) && scores[i] != program->baseline[i])
            return true;
    }
    diag_error(opening->diag, settings->position,
               "the JIT ignores the ordering: under %s no method's score changes",
               settings->driver->probe);
    diag_help(opening->diag, "%s", settings->driver->help);
    return false;
}

/* All that a program holds is in the arena. */
static void close_program(Evaluator *evaluator)
{
    (void)evaluator;
}

Evaluator *program_evaluator_open(Arena *arena, const ProgramSettings *settings,
                                  const char *const *corpus, size_t corpus_count, size_t jobs,
                                  const Progress *progress, Diag *diag)
{
    OutsideProgram *program = ARENA_NEW(arena, OutsideProgram, 1);
    *program = (OutsideProgram){
        .evaluator.letter_count = settings->letter_count,
        .evaluator.is_dear = true,
        .evaluator.evaluate = program_evaluate,
        .evaluator.close = close_program,
        .call.settings = settings,
        .call.jobs = jobs < settings->driver->most_jobs ? jobs : settings->driver->most_jobs,
        .keys.arena = arena,
    };
    Opening opening = {.arena = arena, .program = program, .progress = progress, .diag = diag};
    if (settings->caveat != NULL)
        progress_note(progress, "%s", settings->caveat);
    opening.named_before.arena = &opening.scratch;
    bool is_open = choose_corpus(&opening, corpus, corpus_count) &&
                   take_fingerprint(&opening, &(TextList){0}) &&
                   stamp_files(&opening, &settings->named_files) &&
                   stamp_files(&opening, &settings->mentioned_files) && learn_methods(&opening) &&
                   check_listening(&opening);
    arena_free(&opening.scratch);
    return is_open ? &program->evaluator : NULL;
}
