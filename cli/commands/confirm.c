/* confirm.c: `lsratune confirm`. */
#include "base/interrupt.h"
#include "base/memory.h"
#include "cli/candidates.h"
#include "cli/tuning.h"
#include "lsra/candidate_text.h"
#include "lsra/options.h"

static const Flag flags[] = {
    FLAG_CORPUS, FLAG_OPTION, FLAG_DB, FLAG_JOBS, FLAG_JSON,
};

static bool read_candidate(const Invocation *invocation, const Config *config, Candidate *candidate)
{
    const Arguments *arguments = invocation->arguments;
    Diag *diag = invocation->diag;
    *candidate = (Candidate){.toggles = config->toggles};
    if (!candidate_parse(arguments->operands.items[1], config->first.letter_count, NO_POSITION,
                         candidate, diag))
        return false;
    if (!option_parse_each(*arguments_all(arguments, "--option"), candidate, diag))
        return false;
    if (candidate->toggles != 0 && !config_has_options(config)) {
        diag_error(diag, IN_FILE(config->path),
                   "only the built-in evaluator has allocator options");
        diag_help(diag, "give the ordering alone");
        return false;
    }
    return true;
}

static void print_confirmation(const Invocation *invocation, const Config *config,
                               const Candidate *candidate, const Confirmation *confirmation)
{
    if (arguments_has(invocation->arguments, "--json")) {
        json_t *object = candidate_json(candidate, config_has_options(config));
        json_object_set_new(object, "verdict", json_string(verdict_names[confirmation->verdict]));
        json_object_set_new(object, "reason", text_json(confirmation->reason));
        json_object_set_new(object, "consultations",
                            json_integer((json_int_t)confirmation->consultations));
        json_object_set_new(object, "corpora", corpora_json(&confirmation->results));
        print_json(object);
        return;
    }
    printf("ordering   %s\n", candidate_text(candidate).text);
    printf("incumbent  %s\n", candidate_text(&config->incumbent).text);
    print_corpora(invocation->arena, &confirmation->results, "sealed");
    printf("verdict    %s: %s\n", verdict_names[confirmation->verdict], confirmation->reason);
    print_caution(config, candidate);
    if (confirmation->consultations == 1)
        printf("The sealed methods have now been consulted once.\n");
    else
        printf("The sealed methods have now been consulted %zu times; each look makes a pass by "
               "luck likelier.\n",
               confirmation->consultations);
}

static CommandResult confirm_on(const Invocation *invocation, const Config *config, Stage *stage,
                                const Candidate *candidate)
{
    Diag *diag = invocation->diag;
    stage->db =
        db_open(arguments_text(invocation->arguments, "--db", DEFAULT_DATABASE), DB_CREATE, diag);
    Confirmation confirmation;
    bool confirmed = stage->db != NULL && confirm_candidate(invocation->arena, config, stage,
                                                            candidate, &confirmation, diag);
    db_close(stage->db);
    if (!confirmed)
        return COMMAND_FAILED;
    print_confirmation(invocation, config, candidate, &confirmation);
    return confirmation.verdict == VERDICT_CANDIDATE ? COMMAND_DONE : COMMAND_NEGATIVE;
}

static CommandResult run_confirm(const Invocation *invocation)
{
    Diag *diag = invocation->diag;
    Config *config = config_load(invocation->arena, invocation->arguments->operands.items[0], diag);
    Candidate candidate;
    Resources resources = {.progress = invocation->progress};
    if (config == NULL || !read_candidate(invocation, config, &candidate) ||
        !arguments_jobs(invocation->arguments, &resources.jobs, diag))
        return COMMAND_FAILED;
    apply_corpus_flags(invocation, config);
    if (config->has_second && config->corpus_paths.count > 0)
        progress_note(invocation->progress,
                      "--corpus is for the first stage, and confirm uses only the second");

    interrupt_catch();
    const StageConfig *settings = config->has_second ? &config->second : &config->first;
    Stage *stage = stage_open(config, settings, &resources, diag);
    CommandResult result =
        stage != NULL ? confirm_on(invocation, config, stage, &candidate) : COMMAND_FAILED;
    stage_close(stage);
    return result;
}

const Command confirm_command = {
    .name = "confirm",
    .operands = "CONFIG ORDERING",
    .summary = "Judge one ordering against the incumbent, on the sealed methods",
    .example = "lsratune confirm linux-x64 HDGAECNIPLBOFKJMQ",
    .least_operands = 2,
    .most_operands = 2,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run_confirm,
};
