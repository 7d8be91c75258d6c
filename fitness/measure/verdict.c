/* verdict.c: what a measurement says of a candidate, and its figures in words. */
#include <math.h>

#include "fitness/measure.h"

/* Counts differ by a few instructions between runs, and where code lands alone moves a time. */
static const double most_instructions = 1.0001;
static const double most_time = 1.02;

static double instructions_over(const MeasuredBuilds *builds, const MeasuredBuild *build,
                                size_t reference)
{
    return build->instructions / builds->items[reference].instructions;
}

Verdict build_verdict(const MeasuredBuilds *builds, const MeasuredBuild *build)
{
    if (build->failure != NULL)
        return VERDICT_KEEP;
    if (builds->items[BUILD_INCUMBENT].failure != NULL)
        return VERDICT_INCONCLUSIVE;
    bool is_worse = instructions_over(builds, build, BUILD_INCUMBENT) > most_instructions ||
                    build->to_incumbent.low > most_time;
    return is_worse ? VERDICT_KEEP : VERDICT_CANDIDATE;
}

static const char *count_text(Arena *arena, double ratio)
{
    double percent = 100 * fabs(ratio - 1);
    if (percent < 0.005)
        return "as many instructions as";
    return arena_format(arena, "%.2f%% %s instructions than", percent,
                        ratio < 1 ? "fewer" : "more");
}

const char *build_finding(Arena *arena, const MeasuredBuilds *builds, const MeasuredBuild *build)
{
    const MeasuredBuild *incumbent = &builds->items[BUILD_INCUMBENT];
    if (build->failure != NULL)
        return arena_format(arena, "in its build, %s", build->failure);
    if (incumbent->failure != NULL)
        return arena_format(arena, "in the incumbent's build, %s", incumbent->failure);
    const char *to_clang = count_text(arena, instructions_over(builds, build, BUILD_CLANG));
    if (build == incumbent)
        return arena_format(arena, "it runs %s clang's build", to_clang);
    TimeRatio time = build->to_incumbent;
    const char *slowness =
        time.low > most_time
            ? arena_format(arena, ", and takes %.1f%% to %.1f%% longer than the incumbent",
                           100 * (time.low - 1), 100 * (time.high - 1))
            : "";
    return arena_format(arena, "it runs %s the incumbent and %s clang's build%s",
                        count_text(arena, instructions_over(builds, build, BUILD_INCUMBENT)),
                        to_clang, slowness);
}

static const char *count_cell(Arena *arena, bool is_clang, double count, double clang)
{
    if (!isfinite(count / clang))
        return "-";
    return is_clang ? arena_format(arena, "%.0f", count)
                    : arena_format(arena, "%+.2f%%", 100 * (count / clang - 1));
}

BuildCells build_cells(Arena *arena, const MeasuredBuilds *builds, const MeasuredBuild *build)
{
    const MeasuredBuild *clang = &builds->items[BUILD_CLANG];
    bool is_clang = build == clang;
    BuildCells cells = {
        count_cell(arena, is_clang, build->instructions, clang->instructions),
        count_cell(arena, is_clang, build->data_references, clang->data_references),
        count_cell(arena, is_clang, build->code_bytes, clang->code_bytes),
        "-",
    };
    TimeRatio time = build->to_clang;
    if (is_clang)
        cells.time = arena_format(arena, "%.3g s", build->seconds);
    else if (isfinite(time.ratio))
        cells.time = arena_format(arena, "%+.1f%% (%+.1f%% to %+.1f%%)", 100 * (time.ratio - 1),
                                  100 * (time.low - 1), 100 * (time.high - 1));
    return cells;
}
