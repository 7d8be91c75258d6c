#include "cli/builds.h"

#include <math.h>

#include "lsra/candidate_text.h"

static json_t *count_json(double count)
{
    return isfinite(count) ? json_integer((json_int_t)count) : json_null();
}

static json_t *time_json(TimeRatio time)
{
    return json_pack("{so so so}", "ratio", json_finite(time.ratio), "low", json_finite(time.low),
                     "high", json_finite(time.high));
}

static const char *outcome_of(const MeasuredBuilds *builds, const MeasuredBuild *build)
{
    static const char *const names[VERDICT_COUNT] = {
        [VERDICT_CANDIDATE] = "no worse",
        [VERDICT_INCONCLUSIVE] = "unjudged",
        [VERDICT_KEEP] = "worse",
    };
    return build->failure != NULL ? "failed" : names[build_verdict(builds, build)];
}

json_t *builds_json(Arena *arena, const MeasuredBuilds *builds)
{
    json_t *list = json_array();
    for (size_t i = 0; i < builds->count; i++) {
        const MeasuredBuild *build = &builds->items[i];
        json_t *object = json_pack(
            "{so so so so so so so so so}", "name", json_text(build->name), "failure",
            json_text(build->failure), "log", json_text(build->log), "instructions",
            count_json(build->instructions), "data_references", count_json(build->data_references),
            "code_bytes", count_json(build->code_bytes), "seconds", json_finite(build->seconds),
            "time_to_clang", time_json(build->to_clang), "time_to_incumbent",
            time_json(build->to_incumbent));
        if (i != BUILD_CLANG)
            json_object_update_new(
                object,
                json_pack("{ss ss so so}", "ordering",
                          ordering_text(&build->candidate.ordering).letters, "options",
                          candidate_options_text(&build->candidate).text, "methods",
                          count_json(build->methods), "fallbacks", count_json(build->fallbacks)));
        if (i >= BUILD_FIRST_CANDIDATE)
            json_object_update_new(
                object, json_pack("{ss so}", "outcome", outcome_of(builds, build), "reason",
                                  json_text(build_finding(arena, builds, build))));
        json_array_append_new(list, object);
    }
    return list;
}

void print_builds(Arena *arena, const MeasuredBuilds *builds)
{
    printf("%-12s %15s %16s %11s  %s\n", "build", "instructions", "data references", "code bytes",
           "time (95% interval)");
    for (size_t i = 0; i < builds->count; i++) {
        const MeasuredBuild *build = &builds->items[i];
        BuildCells cells = build_cells(arena, builds, build);
        printf("%-12s %15s %16s %11s  %s\n", build->name, cells.instructions, cells.data_references,
               cells.code_bytes, cells.time);
    }
    for (size_t i = BUILD_INCUMBENT; i < builds->count; i++) {
        const MeasuredBuild *build = &builds->items[i];
        if (i >= BUILD_FIRST_CANDIDATE)
            printf("%s: %s: %s\n", build->name, outcome_of(builds, build),
                   build_finding(arena, builds, build));
        else if (build->failure != NULL)
            printf("%s: %s\n", build->name, build->failure);
        if (build->log != NULL)
            printf("  log: %s\n", build->log);
        if (build->fallbacks > 0)
            printf("%s: %.0f of %.0f functions were left to LLVM\n", build->name, build->fallbacks,
                   build->methods + build->fallbacks);
    }
}
