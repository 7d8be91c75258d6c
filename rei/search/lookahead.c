/* The top of the tree of contexts is first cut into tasks, in a fixed order. Workers take them in
 * that order, and the answer of the earliest task wins. */
#include "rei/search/lookahead.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "rei/cpu/kernels.h"
#include "rei/search/holes.h"

enum {
    WORK_PER_THREAD = 300000, /* less does not pay for starting one */
    WORK_BETWEEN_CLOCK_READINGS = 1000000,
    LEAST_PREPARED_OPERANDS = 2, /* to repay preparing their quotients */
    MAX_PLANNED_TASKS = 4096,
    TASK_LANGUAGES = 1 << 20, /* most that a task probes in its own context */
    PLANNED_LEAVES = 3,       /* contexts with fewer letters than this are cut into tasks */
};

/* Steps into a context's hole with some operands; or, for an atom, a probe of these languages. */
typedef struct {
    size_t goal; /* the number of the whole regex's */
    Context context;
    Operator op;
    LanguageRange range;
} Task;

typedef struct Window Window;

/* One worker's place in the tree. Holes and goals are by number of steps. */
typedef struct {
    Window *window;
    size_t worker;
    size_t task;
    size_t goal;
    Context context;
    Hole holes[MAX_STEPS + 1];
    Goal goals[MAX_STEPS + 1];
    BitColumn *scratch;
    uint64_t next_clock_reading; /* as an amount of work */
    Findings findings;
} Walker;

/* One search of a range of costs. */
struct Window {
    const Lookahead *lookahead;
    const Problem *problem;
    Hole root;
    uint64_t step_work;
    Arena arena;
    ARRAY(Task) tasks;
    Walker **walkers;
    atomic_size_t needed_tasks; /* later ones cannot change the outcome */
    atomic_bool timed_out;
};

int64_t lookahead_cost_limit(const Levels *levels)
{
    const RegexCosts *costs = &levels->problem->costs;
    if (levels->language_count == 0)
        return levels->next_cost - 1;
    int64_t by_operands = 2 * levels->next_cost + cheapest_join(costs) - 1;
    /* At least every other step is binary. */
    int64_t by_steps =
        levels->next_cost + (MAX_STEPS / 2 - 2) * (costs->letter + cheapest_join(costs));
    return MIN(by_operands, by_steps);
}

static Walker *walker_of(Window *window, size_t worker)
{
    if (window->walkers[worker] != NULL)
        return window->walkers[worker];
    const Guide *guide = &window->problem->guide;
    Walker *walker = MEMORY_NEW(Walker, 1);
    walker->window = window;
    walker->worker = worker;
    walker->scratch = scratch_block_new(guide);
    size_t goal_limbs = (size_t)GOAL_ROOM_ROWS * guide->width;
    uint64_t *rows = MEMORY_NEW(uint64_t, (MAX_STEPS + 1) * goal_limbs);
    for (size_t i = 0; i <= MAX_STEPS; i++)
        walker->goals[i].rows = rows + i * goal_limbs;
    walker->holes[0] = window->root;
    walker->goal = SIZE_MAX;
    window->walkers[worker] = walker;
    return walker;
}

static void walker_free(Walker *walker)
{
    free(walker->goals[0].rows);
    free(walker->scratch);
    free(walker);
}

static void need_only(Window *window, size_t tasks)
{
    size_t needed = window->needed_tasks;
    while (tasks < needed && !atomic_compare_exchange_weak(&window->needed_tasks, &needed, tasks))
        continue;
}

static bool should_stop(Walker *walker)
{
    Window *window = walker->window;
    const Findings *findings = &walker->findings;
    if (findings->found || findings->failed) {
        need_only(window, findings->failed ? 0 : findings->task + 1);
        return true;
    }
    if (findings->work >= walker->next_clock_reading) {
        walker->next_clock_reading = findings->work + WORK_BETWEEN_CLOCK_READINGS;
        if (clock_seconds() > window->lookahead->deadline) {
            window->timed_out = true;
            need_only(window, 0);
        }
    }
    return walker->task >= atomic_load_explicit(&window->needed_tasks, memory_order_relaxed);
}

static void go_to_root(Walker *walker, size_t goal)
{
    if (walker->goal != goal)
        goal_of_examples(&walker->window->problem->guide, goal, &walker->goals[0]);
    walker->goal = goal;
    walker->context.step_count = 0;
}

/* Takes the step, unless nothing could then fill the hole. Undo it with `leave`. */
static bool enter(Walker *walker, RegexStep step, const Quotients *quotients)
{
    const Window *window = walker->window;
    const Lookahead *lookahead = window->lookahead;
    size_t depth = walker->context.step_count;
    const uint64_t *operand =
        lookahead->operand_rows + (size_t)step.operand * window->problem->guide.width;
    walker->findings.work += window->step_work;
    if (!goal_inside(window->problem, &walker->goals[depth], step.op, operand, quotients,
                     &walker->goals[depth + 1]))
        return false;
    walker->holes[depth + 1] = hole_inside(lookahead->levels, &walker->holes[depth], step);
    walker->context.steps[walker->context.step_count++] = step;
    return true;
}

static void leave(Walker *walker)
{
    walker->context.step_count--;
}

static const Hole *current_hole(const Walker *walker)
{
    return &walker->holes[walker->context.step_count];
}

static LanguageRange cached_fillers(const Walker *walker)
{
    const Hole *hole = current_hole(walker);
    return levels_between(walker->window->lookahead->levels, hole->least, hole->most);
}

static void probe_inside(Walker *walker, LanguageRange languages, RegexStep inner,
                         bool repeats_context)
{
    const Lookahead *lookahead = walker->window->lookahead;
    if (range_size(languages) == 0)
        return;
    Probe probe = {
        .context = &walker->context,
        .operand_rows = lookahead->operand_rows,
        .goal = &walker->goals[walker->context.step_count],
        .languages = languages,
        .task = walker->task,
        .inner = inner,
        .repeats_context = repeats_context,
    };
    lookahead->backend->probe(lookahead->backend, walker->worker, &probe, &walker->findings);
}

static void probe_cache(Walker *walker, LanguageRange languages)
{
    probe_inside(walker, languages, (RegexStep){OPERATOR_ATOM, 0}, false);
}

static void explore_operands(Walker *walker, Operator op, LanguageRange operands);

static void explore_step(Walker *walker, RegexStep step, const Quotients *quotients)
{
    if (!enter(walker, step, quotients))
        return;
    const Levels *levels = walker->window->lookahead->levels;
    probe_cache(walker, cached_fillers(walker));
    if (current_hole(walker)->most >= levels->next_cost) {
        for (Operator op = OPERATOR_QUESTION; op <= OPERATOR_UNION; op++)
            explore_operands(walker, op, hole_operands(levels, current_hole(walker), op));
    }
    leave(walker);
}

/* Operands of one level, after which only cached languages are left to try. */
typedef struct {
    LanguageRange operands;
    LanguageRange fillers;
    bool are_last;
    bool has_probed;
} Siblings;

static void probe_on_host(Walker *walker, RegexStep step, const Quotients *quotients,
                          LanguageRange fillers)
{
    const Window *window = walker->window;
    const Guide *guide = &window->problem->guide;
    Goal *goal = &walker->goals[walker->context.step_count];
    walker->findings.work += window->step_work;
    if (range_size(fillers) == 0)
        return;
    const uint64_t *operand = window->lookahead->operand_rows + (size_t)step.operand * guide->width;
    goal_of_factor(guide, goal, step.op, operand, quotients, goal + 1);
    walker->context.steps[walker->context.step_count++] = step;
    probe_cache(walker, fillers);
    leave(walker);
}

/* Most concatenations are the last step of their context, and need no hole of their own. */
static void explore_factor(Walker *walker, RegexStep step, const Quotients *quotients,
                           Siblings *siblings)
{
    const Lookahead *lookahead = walker->window->lookahead;
    const Levels *levels = lookahead->levels;
    if (step.operand >= siblings->operands.end) {
        Hole hole = hole_inside(levels, current_hole(walker), step);
        *siblings = (Siblings){.operands = levels_find(levels, step.operand)->languages,
                               .fillers = levels_between(levels, hole.least, hole.most),
                               .are_last = hole.most < levels->next_cost};
    }
    if (!siblings->are_last) {
        explore_step(walker, step, quotients);
    } else if (lookahead->backend->takes_inner_steps) {
        probe_inside(walker, siblings->fillers, step, siblings->has_probed);
        siblings->has_probed = true;
    } else {
        probe_on_host(walker, step, quotients, siblings->fillers);
    }
}

/* Marks the block's operands with which something may still fill the hole, and counts them. */
static int select_operands(Walker *walker, Operator op, LanguageRange operands, uint32_t block,
                           BitColumn *selected)
{
    const Slices *slices = &walker->window->lookahead->operands;
    for (uint32_t limb = 0; limb < COLUMN_LIMBS; limb++)
        selected->limbs[limb] = range_mask(operands, block * BLOCK_LANGUAGES + limb * LIMB_BITS);
    slices->kernels->select_operands(slices->guide, &walker->goals[walker->context.step_count], op,
                                     slices_block(slices, block), walker->scratch, selected);
    walker->findings.work += walker->window->step_work;
    int count = 0;
    for (uint32_t limb = 0; limb < COLUMN_LIMBS; limb++)
        count += selected->limbs[limb] != 0 ? __builtin_popcountll(selected->limbs[limb]) : 0;
    return count;
}

static void explore_block(Walker *walker, Operator op, uint32_t block, const BitColumn *selected,
                          const Quotients *quotients)
{
    Siblings siblings = {0};
    for (uint32_t limb = 0; limb < COLUMN_LIMBS; limb++) {
        uint64_t bits = selected->limbs[limb];
        for (; bits != 0 && !should_stop(walker); bits &= bits - 1) {
            RegexStep step = {op, block * BLOCK_LANGUAGES + lowest_word(limb, bits)};
            if (op == OPERATOR_UNION)
                explore_step(walker, step, NULL);
            else
                explore_factor(walker, step, quotients, &siblings);
        }
    }
}

static void explore_operands(Walker *walker, Operator op, LanguageRange operands)
{
    if (range_size(operands) == 0)
        return;
    if (op == OPERATOR_QUESTION || op == OPERATOR_STAR) {
        explore_step(walker, (RegexStep){op, 0}, NULL);
        return;
    }
    const Lookahead *lookahead = walker->window->lookahead;
    bool stays_on_host =
        !lookahead->backend->takes_inner_steps ||
        hole_inside(lookahead->levels, current_hole(walker), (RegexStep){op, operands.begin})
                .most >= lookahead->levels->next_cost;
    bool divides = stays_on_host && op != OPERATOR_UNION;
    bool is_prepared = false;
    Quotients quotients;
    uint32_t block = operands.begin / BLOCK_LANGUAGES;
    for (; block * BLOCK_LANGUAGES < operands.end && !should_stop(walker); block++) {
        BitColumn selected;
        int count = select_operands(walker, op, operands, block, &selected);
        if (divides && !is_prepared && count >= LEAST_PREPARED_OPERANDS)
            is_prepared =
                quotients_prepare(&walker->window->problem->guide,
                                  &walker->goals[walker->context.step_count], op, &quotients);
        explore_block(walker, op, block, &selected, is_prepared ? &quotients : NULL);
    }
}

static void run_task(void *context, size_t index, size_t worker)
{
    Window *window = context;
    const Task *task = &window->tasks.items[index];
    Walker *walker = walker_of(window, worker);
    walker->task = index;
    if (should_stop(walker))
        return;

    go_to_root(walker, task->goal);
    for (size_t i = 0; i < task->context.step_count; i++)
        enter(walker, task->context.steps[i], NULL);
    if (task->op == OPERATOR_ATOM)
        probe_cache(walker, task->range);
    else
        explore_operands(walker, task->op, task->range);
    should_stop(walker);
}

/* Cheap operands leave the most to explore, so tasks take more operands as they go on. */
static void add_tasks(Walker *walker, Operator op, LanguageRange range)
{
    Window *window = walker->window;
    while (range.begin < range.end) {
        uint32_t size = op == OPERATOR_ATOM ? TASK_LANGUAGES : 16 + range.begin / 8;
        LanguageRange taken = {range.begin,
                               range_size(range) > size ? range.begin + size : range.end};
        ARRAY_PUSH(&window->arena, &window->tasks,
                   (Task){walker->goal, walker->context, op, taken});
        range.begin = taken.end;
    }
}

/* Cuts up the contexts whose holes may still cost `fine` or more. */
static void plan(Walker *walker, int64_t fine)
{
    const Levels *levels = walker->window->lookahead->levels;
    const Hole *hole = current_hole(walker);
    add_tasks(walker, OPERATOR_ATOM, cached_fillers(walker));
    for (Operator op = OPERATOR_QUESTION; op <= OPERATOR_UNION; op++) {
        LanguageRange operands = hole_operands(levels, hole, op);
        for (; operands.begin < operands.end; operands.begin++) {
            RegexStep step = {op, operands.begin};
            if (hole_inside(levels, hole, step).most < fine ||
                walker->window->tasks.count > MAX_PLANNED_TASKS)
                break;
            if (enter(walker, step, NULL)) {
                plan(walker, fine);
                leave(walker);
            }
        }
        add_tasks(walker, op, operands);
    }
}

static bool copy_operands(Lookahead *lookahead, int64_t most, Diag *diag)
{
    const Levels *levels = lookahead->levels;
    const Guide *guide = &levels->problem->guide;
    Slices *operands = &lookahead->operands;
    int64_t dearest = (most - cheapest_join(&levels->problem->costs)) / 2;
    LanguageRange wanted = {operands->count, levels_between(levels, 0, dearest).end};
    if (lookahead->operand_rows != NULL && range_size(wanted) == 0)
        return true;

    operands->guide = guide;
    operands->kernels = vector_kernels(0);
    uint64_t *rows =
        realloc(lookahead->operand_rows, ((size_t)wanted.end + 1) * guide->width * sizeof *rows);
    if (rows != NULL) {
        lookahead->operand_rows = rows;
        rows += (size_t)wanted.begin * guide->width;
        if (!lookahead->backend->read_rows(lookahead->backend, wanted, rows, diag))
            return false;
        if (slices_append(operands, rows, range_size(wanted)))
            return true;
    }
    diag_failure(diag, "out of memory");
    return false;
}

static LookaheadOutcome collect(Lookahead *lookahead, Window *window, Answer *answer, Diag *diag)
{
    const Findings *first = NULL;
    uint64_t work = 0;
    for (size_t worker = 0; worker < lookahead->jobs; worker++) {
        if (window->walkers[worker] == NULL)
            continue;
        Findings *findings = &window->walkers[worker]->findings;
        lookahead->backend->flush(lookahead->backend, worker, findings);
        if (findings->failed) {
            *diag = findings->diag;
            return LOOKAHEAD_FAILED;
        }
        if (findings->found && (first == NULL || findings->task < first->task))
            first = findings;
        work += findings->work;
    }

    if (window->timed_out)
        return LOOKAHEAD_TIMED_OUT;
    if (first == NULL) {
        lookahead->last_work = work;
        return LOOKAHEAD_NONE;
    }
    *answer = first->answer;
    return LOOKAHEAD_FOUND;
}

LookaheadOutcome lookahead_search(Lookahead *lookahead, int64_t least, int64_t most, Answer *answer,
                                  Diag *diag)
{
    const Levels *levels = lookahead->levels;
    const Problem *problem = levels->problem;
    if (!copy_operands(lookahead, most < levels->next_cost ? 0 : most, diag))
        return LOOKAHEAD_FAILED;

    Window window = {
        .lookahead = lookahead,
        .problem = problem,
        .root = {.least = least, .most = most},
        .step_work = 50 + problem->guide.first_split[problem->guide.size],
        .needed_tasks = SIZE_MAX,
    };
    window.walkers = ARENA_NEW(&window.arena, Walker *, lookahead->jobs);
    size_t useful_threads = 1 + lookahead->last_work / WORK_PER_THREAD;
    int64_t fine = most - PLANNED_LEAVES * (problem->costs.letter + cheapest_join(&problem->costs));
    fine = MAX(fine, levels->next_cost);
    Walker *planner = walker_of(&window, 0);
    for (size_t goal = 0; goal < goal_count(&problem->guide); goal++) {
        go_to_root(planner, goal);
        plan(planner, useful_threads > 1 ? fine : most);
    }
    parallel_for(window.tasks.count, MIN(useful_threads, lookahead->jobs), run_task, &window);

    LookaheadOutcome outcome = collect(lookahead, &window, answer, diag);
    for (size_t worker = 0; worker < lookahead->jobs; worker++) {
        if (window.walkers[worker] != NULL)
            walker_free(window.walkers[worker]);
    }
    arena_free(&window.arena);
    return outcome;
}

void lookahead_free(Lookahead *lookahead)
{
    free(lookahead->operand_rows);
    slices_free(&lookahead->operands);
}
