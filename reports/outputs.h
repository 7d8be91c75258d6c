/* outputs.h: one function for each file of a report. */
#ifndef REPORTS_OUTPUTS_H
#define REPORTS_OUTPUTS_H
#include "reports/markup.h"
#include "reports/model.h"

#define EXPORT_FOLDER "exports"

void write_page(const Document *page, const Report *report);
void write_summary(const Document *document, const Report *report);

void write_verdicts_csv(const Document *document, const Report *report);
void write_methods_csv(const Document *document, const Report *report);
void write_cross_csv(const Document *document, const Report *report);
void write_history_csv(const Document *document, const Report *report);

/* These need the config's latest run. */
void write_header_export(const Document *document, const ReportedConfig *config);
void write_json_export(const Document *document, const ReportedConfig *config);
void write_environment_export(const Document *document, const ReportedConfig *config);
void write_policy_export(const Document *document, const ReportedConfig *config);
#endif
