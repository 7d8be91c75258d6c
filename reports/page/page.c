/* The page's frame: the answer first, then each config in depth. */
#include "base/memory.h"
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
         headline_text(page->arena, report));
    fprintf(page->stream, "<style>\n%s</style></head>\n", asset_report_css);
}

static void put_opening(const Document *page, const Report *report)
{
    html(page, "<header><p class='masthead'><b>lsratune</b>");
    if (report->runs.count > 0) {
        const RunRow *newest = &report->runs.items[report->runs.count - 1];
        if (newest->night != 0)
            html(page, "<span>night %zu</span>", (size_t)newest->night);
        else
            html(page, "<span>run %zu</span>", (size_t)newest->id);
        html(page, "<span>%s</span>", minute_text(page->arena, newest->started));
    }
    html(page, "</p><h1>%s</h1>\n<p class='lede'>%s</p></header>\n",
         headline_text(page->arena, report), gain_meaning(report));
}

static void put_failures(const Document *page, const Report *report)
{
    for (size_t i = 0; i < report->failures.count; i++) {
        const NightFailureRow *failure = &report->failures.items[i];
        html(page, "<div class='notice bad'><b>%s failed on %s.</b><pre>%s</pre></div>\n",
             failure->config, day_text(page->arena, report->last_night->started), failure->error);
    }
}

static void put_tabs(const Document *page, const Report *report)
{
    html(page, "<nav class='tabs' aria-label='Configs'>");
    for (size_t i = 0; i < report->configs.count; i++) {
        const ReportedConfig *config = &report->configs.items[i];
        html(page, "<a href='#%s'>%s</a>", config->slug, config->name);
    }
    html(page, "</nav>\n");
}

static void put_config(const Document *page, const Report *report, const ReportedConfig *config)
{
    html(page, "<article class='config' id='%s'>\n", config->slug);
    section_verdict(page, report, config);
    if (config->latest != NULL) {
        section_evidence(page, report, config);
        section_methods(page, config);
        section_reasons(page, config);
        section_search(page, config);
        section_sets(page, config);
        section_use(page, config);
    }
    section_history(page, config);
    html(page, "</article>\n");
}

static void put_footer(const Document *page)
{
    static const char *const names[] = {
        "summary.md", "verdicts.csv", "methods.csv", "cross.csv", "history.csv",
    };
    html(page, "<footer><span>Beside this page:</span>");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        html(page, "<a href='%s'>%s</a>", names[i], names[i]);
    html(page, "</footer>\n");
}

void write_page(const Document *page, const Report *report)
{
    put_head(page, report);
    html(page, "<body>\n");
    put_opening(page, report);
    html(page, "<main>\n");
    put_failures(page, report);
    for (size_t i = 0; i < report->configs.count; i++)
        section_measured(page, &report->configs.items[i]);
    if (report->configs.count > 1) {
        section_overview(page, report);
        section_cross(page, report);
        put_tabs(page, report);
    }
    for (size_t i = 0; i < report->configs.count; i++)
        put_config(page, report, &report->configs.items[i]);
    html(page, "</main>\n");
    put_footer(page);
    fprintf(page->stream, "<script>\n%s</script></body></html>\n", asset_report_js);
}
