/* assets.h: the files of this folder as strings. make/reports.mk builds them in. */
#ifndef REPORTS_ASSETS_ASSETS_H
#define REPORTS_ASSETS_ASSETS_H

extern const char asset_report_css[];
extern const char asset_report_js[];
extern const char asset_shipping_md[]; /* from docs/ */
#endif
