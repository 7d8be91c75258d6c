/* outputs.h: one function for each file of a report. */
#ifndef REPORTS_OUTPUTS_H
#define REPORTS_OUTPUTS_H
#include "reports/markup.h"
#include "reports/model.h"

#define EXPORT_FOLDER "exports"
#define SHIPPING_PAGE "shipping.md"
#define SHIPPING_OPENING "<!-- A copy from the manual of lsratune. -->\n"

void write_page(const Document *page, const Report *report);
void write_summary(const Document *document, const Report *report);

typedef struct {
    const char *name;
    void (*write)(const Document *document, const Report *report, bool is_extended);
    bool is_extended; /* it is of policies */
} CsvFile;

enum {
    CSV_FILE_COUNT = 8,
};

extern const CsvFile csv_files[CSV_FILE_COUNT];

/* These need the config's latest run. */
void write_header_export(const Document *document, const ReportedConfig *config);
void write_json_export(const Document *document, const ReportedConfig *config);
void write_environment_export(const Document *document, const ReportedConfig *config);
void write_policy_export(const Document *document, const ReportedConfig *config);
#endif
