/* report.h: writes what a database holds as a web page, a summary, tables and exports.
 * docs/tuning.md lists the files. */
#ifndef REPORTS_REPORT_H
#define REPORTS_REPORT_H
#include "base/diag.h"

/* Reads one consistent state of the database, even during a run, and changes nothing in it. Each
 * file appears whole or not at all; the page is `folder`/index.html. */
bool report_write(const char *database_path, const char *folder, Diag *diag);
#endif
