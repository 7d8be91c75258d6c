/* sections.h: the sections of the page, in order. One that has nothing to show writes nothing.
 * Those that take a config, but for its verdict and its history, need its latest run. */
#ifndef REPORTS_PAGE_SECTIONS_H
#define REPORTS_PAGE_SECTIONS_H
#include "reports/page/parts.h"

void section_measured(const Document *page, const ReportedConfig *config);
void section_overview(const Document *page, const Report *report);
void section_cross(const Document *page, const Report *report);

void section_verdict(const Document *page, const Report *report, const ReportedConfig *config);
void section_traits(const Document *page, const ReportedConfig *extended);
void section_evidence(const Document *page, const Report *report, const ReportedConfig *config);
void section_methods(const Document *page, const ReportedConfig *config);
void section_reasons(const Document *page, const ReportedConfig *config);
void section_search(const Document *page, const ReportedConfig *config);
void section_sets(const Document *page, const ReportedConfig *config);
void section_use(const Document *page, const ReportedConfig *config);
void section_policy_use(const Document *page, const ReportedConfig *config);
void section_history(const Document *page, const ReportedConfig *config);

/* Pieces of those that have files of their own. */
void put_listing(const Document *page, const char *text, const char *before, const char *after);
void put_positions(const Document *page, const ReportedConfig *config);
#endif
