/* What whole programs did when built and run. */
#include "reports/page/sections.h"

void section_measured(const Document *page, const ReportedConfig *config)
{
    const MeasuredBuilds *builds = &config->builds;
    if (builds->count == 0)
        return;
    Arena *arena = page->arena;
    open_section(page, config, "measured", "The whole program, as measured");
    for (size_t i = first_build_to_tell(builds); i < builds->count; i++)
        html(page, "<p><b>%s</b>: %s.</p>\n", builds->items[i].name,
             build_finding(arena, builds, &builds->items[i]));
    open_table(page, "",
               "Build|#Instructions run|#Data references|#Code bytes|#Time (95% interval)");
    for (size_t i = 0; i < builds->count; i++) {
        BuildCells cells = build_cells(arena, builds, &builds->items[i]);
        html(page,
             "<tr><td>%s</td><td class='n'>%s</td><td class='n'>%s</td>"
             "<td class='n'>%s</td><td class='n'>%s</td></tr>\n",
             builds->items[i].name, cells.instructions, cells.data_references, cells.code_bytes,
             cells.time);
    }
    close_table(page);
    html(page, "<p><small>Changes are from clang's build; less is better.</small></p></section>\n");
}
