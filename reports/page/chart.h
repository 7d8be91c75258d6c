/* chart.h: inline SVG charts. Positions are percentages of the chart's box, so that a chart fits
 * any width while its text and strokes keep their size. Classes are those of assets/report.css. */
#ifndef REPORTS_PAGE_CHART_H
#define REPORTS_PAGE_CHART_H
#include "reports/markup.h"

typedef struct {
    double least;
    double most;
    double step; /* between ticks; 0 for none */
    const char *unit;
} Axis;

/* An axis with round ticks that covers both values. */
Axis axis_covering(double least, double most, const char *unit);

typedef struct {
    double x;
    double y;
} Point;

typedef ARRAY(Point) Points;

typedef struct {
    const Document *document;
    Axis x;
    Axis y;
} Chart;

/* Opening draws the grid and the ticks. The description is for screen readers. */
void chart_open(const Chart *chart, const char *description);
void chart_close(const Chart *chart);

/* These leave out points that are not finite. */
void chart_line(const Chart *chart, const Points *points, const char *class);
void chart_band(const Chart *chart, const Points *lows, const Points *highs);
void chart_dot(const Chart *chart, Point point, const char *class, const char *tooltip);

/* A bar from the bottom of the chart up to `top`, nearly one unit of x wide. */
void chart_bar(const Chart *chart, Point top, const char *class, const char *tooltip);

/* Text under the chart, text above a point, and a dashed line across the chart. */
void chart_x_label(const Chart *chart, double x, const char *text);
void chart_point_label(const Chart *chart, Point point, const char *text);
void chart_marker(const Chart *chart, double x, const char *tooltip);

/* A small chart of its own: an estimate within its interval, beside a line at zero. */
void chart_interval(const Document *document, const Axis *axis, double low, double estimate,
                    double high);
#endif
