/* The page's frame: the answer first, then each config in depth. */
#include "reports/assets/assets.h"
#include "reports/outputs.h"
#include "reports/page/sections.h"

static void put_head(const Document *page, const Report *report)
{
    html(page,
         "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>\n"
         "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
         "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; img-src data:; "
         "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
         "<link rel='icon' href='data:,'><title>%s · lsratune</title>\n",
         headline_text(page->arena, report, arena_string));
    fprintf(page->stream, "<style>\n%s</style></head>\n", asset_report_css);
}

static void put_opening(const Document *page, const Report *report)
{
    html(page, "<header><p class='masthead'><b>lsratune</b>");
    if (report->runs.count > 0) {
        const RunRow *newest = &report->runs.items[report->runs.count - 1];
        html(page, "<span>%s</span><span>%s</span>", occasion_text(page->arena, newest),
             minute_text(page->arena, newest->started));
    }
    html(page, "</p><h1>%s</h1>\n<p class='lede'>%s</p></header>\n",
         headline_text(page->arena, report, arena_string), gain_meaning(page->arena, report));
}

static void put_failures(const Document *page, const Report *report)
{
    for (size_t i = 0; i < report->failures.count; i++) {
        const NightFailureRow *failure = &report->failures.items[i];
        html(page, "<div class='notice bad'><b>%s failed on %s.</b><pre>%s</pre></div>\n",
             failure->config, day_text(page->arena, report->last_night->started), failure->error);
    }
}

/* It stays in view, so that a reader always knows which config this is. */
static void put_tabs(const Document *page, const Report *report)
{
    html(page, "<nav class='tabs' aria-label='Configs'>");
    for (size_t i = 0; i < report->configs.count; i++)
        html(page, "<a href='#%s'>%s</a>", report->ranked[i]->slug, report->ranked[i]->name);
    html(page, "</nav>\n<p class='notice unsure' id='no.config' hidden>This report has no config "
               "of the name in the address.</p>\n");
}

static void put_ordering(const Document *page, const Report *report, const ReportedConfig *config)
{
    if (config->extended != NULL)
        html(page, "<h2 class='part' id='%s.best'>The best ordering, in depth</h2>\n",
             config->slug);
    if (config->latest != NULL) {
        section_evidence(page, report, config);
        section_methods(page, config);
        section_reasons(page, config);
        section_search(page, config);
        section_sets(page, config);
        section_use(page, config);
    }
    section_history(page, config);
}

static void put_policy(const Document *page, const Report *report, const ReportedConfig *config)
{
    const ReportedConfig *extended = config->extended;
    html(page, "<h2 class='part' id='%s'>The best policy, in depth</h2>\n", extended->slug);
    if (extended->latest != NULL) {
        section_evidence(page, report, extended);
        section_methods(page, extended);
        section_search(page, extended);
        section_policy_use(page, config);
    }
    section_history(page, extended);
}

static void put_config(const Document *page, const Report *report, const ReportedConfig *config)
{
    html(page, "<article class='config' id='%s'>\n", config->slug);
    section_verdict(page, report, config);
    section_measured(page, config);
    if (latest_policy(config) != NULL)
        section_traits(page, config->extended);
    put_ordering(page, report, config);
    if (config->extended != NULL)
        put_policy(page, report, config);
    html(page, "</article>\n");
}

static void put_footer(const Document *page)
{
    html(page, "<footer><span>Beside this page:</span><a href='summary.md'>summary.md</a>");
    for (size_t i = 0; i < CSV_FILE_COUNT; i++)
        html(page, "<a href='%s'>%s</a>", csv_files[i].name, csv_files[i].name);
    html(page, "</footer>\n");
}

void write_page(const Document *page, const Report *report)
{
    put_head(page, report);
    html(page, "<body>\n");
    put_opening(page, report);
    html(page, "<main>\n");
    put_failures(page, report);
    if (report->configs.count > 1) {
        section_overview(page, report);
        section_cross(page, report);
    }
    put_tabs(page, report);
    for (size_t i = 0; i < report->configs.count; i++)
        put_config(page, report, report->ranked[i]);
    html(page, "</main>\n");
    put_footer(page);
    fprintf(page->stream, "<script>\n%s</script></body></html>\n", asset_report_js);
}
