/* confirm.c: `lsratune confirm`. */
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/candidates.h"
#include "cli/tuning.h"
#include "lsra/candidate_text.h"
#include "lsra/orderings.h"
#include "lsra/policy_file.h"

static const Flag flags[] = {
    FLAG_POLICY, FLAG_CORPUS, FLAG_OPTION, FLAG_DB, FLAG_JOBS, FLAG_JSON,
};

static bool read_winner(const Invocation *invocation, const Config *config, bool is_extended,
                        Candidate *winner)
{
    const char *path = arguments_database(invocation->arguments);
    Database *db = db_open(path, DB_READ, invocation->diag);
    bool is_read = db != NULL && confirm_find_winner(invocation->arena, db, config, is_extended,
                                                     winner, invocation->diag);
    db_close(db);
    return is_read;
}

static bool read_named(const Invocation *invocation, const Config *config, Candidate *candidate)
{
    const TextList *operands = &invocation->arguments->operands;
    const char *policy = arguments_text(invocation->arguments, "--policy", NULL);
    Diag *diag = invocation->diag;
    if ((policy != NULL) == (operands->count == 2)) {
        diag_error(diag, NO_POSITION, "confirm judges one candidate");
        diag_help(diag, "after the config, give an ordering, 'best', 'extended' or --policy FILE");
        return false;
    }
    if (policy != NULL)
        return policy_read(invocation->arena, policy, candidate, NULL, diag);
    const char *word = operands->items[1];
    if (text_equals(word, "best") || text_equals(word, "extended"))
        return read_winner(invocation, config, text_equals(word, "extended"), candidate);
    *candidate = (Candidate){.toggles = config->toggles};
    return config_parse_candidate(config, word, NO_POSITION, candidate, diag);
}

static bool needs_allocator(const Config *config, const Candidate *candidate)
{
    return candidate_has_genes(candidate) ||
           candidate->ordering.length != config_baseline(config).ordering.length;
}

static bool read_candidate(const Invocation *invocation, const Config *config, Candidate *candidate)
{
    Diag *diag = invocation->diag;
    if (!read_named(invocation, config, candidate) ||
        !option_parse_each(*arguments_all(invocation->arguments, "--option"), candidate, diag))
        return false;
    if (config->first.program == NULL || !needs_allocator(config, candidate))
        return true;
    diag_error(diag, IN_FILE(config->path),
               "only the built-in evaluator has allocator options, and runs policies");
    diag_help(diag, "give the ordering alone");
    return false;
}

static void print_caution(const Config *config, const Candidate *candidate)
{
    if (config->first.orders_heuristics && candidate->ordering.length == HEURISTIC_COUNT &&
        ordering_asserts_in_ryujit(&candidate->ordering))
        printf("caution    %s would assert in an unpatched RyuJIT, which needs A before M and Q, "
               "and M before N and P\n",
               ordering_text(&candidate->ordering).letters);
}

static void print_confirmation(const Invocation *invocation, const Config *config,
                               const Candidate *candidate, const Confirmation *confirmation)
{
    if (arguments_has(invocation->arguments, "--json")) {
        json_t *object = candidate_json(candidate, config_has_options(config));
        json_object_set_new(object, "verdict", json_string(verdict_names[confirmation->verdict]));
        json_object_set_new(object, "reason", json_text(confirmation->reason));
        json_object_set_new(object, "consultations",
                            json_integer((json_int_t)confirmation->consultations));
        json_object_set_new(object, "corpora", corpora_json(&confirmation->results));
        print_json(object);
        return;
    }
    if (candidate->ordering.length > config_baseline(config).ordering.length)
        printf("policy     %s, with its genes\n", ordering_text(&candidate->ordering).letters);
    else
        printf("ordering   %s\n", candidate_text(candidate).text);
    printf("incumbent  %s\n", candidate_text(&config->incumbent).text);
    print_corpora(invocation->arena, &confirmation->results, "sealed");
    printf("verdict    %s: %s\n", verdict_names[confirmation->verdict], confirmation->reason);
    print_caution(config, candidate);
    if (confirmation->consultations == 1)
        printf("The sealed methods have now been consulted once.\n");
    else
        printf("The sealed methods have now been consulted %zu times; each new candidate must pass "
               "by a wider margin.\n",
               confirmation->consultations);
}

static CommandResult confirm_on(const Invocation *invocation, const Config *config, Stage *stage,
                                const Candidate *candidate)
{
    Diag *diag = invocation->diag;
    stage->db = db_open(arguments_database(invocation->arguments), DB_CREATE, diag);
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
    /* No program can run a policy, so that is judged where it was found. */
    if (config->second.program != NULL && needs_allocator(config, &candidate)) {
        progress_note(invocation->progress,
                      "the second stage cannot run this, so the first judges it");
        config->has_second = false;
    }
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
    .operands = "CONFIG [ORDERING|best|extended]",
    .summary = "Judge an ordering or a policy against the incumbent, on the sealed methods",
    .example = "lsratune confirm linux-x64 HDGAECNIPLBOFKJMQ",
    .least_operands = 1,
    .most_operands = 2,
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run_confirm,
};
