#include "reports/page/chart.h"

#include <math.h>

enum {
    MOST_STEPS = 5,
    PLANE = 1000, /* the side of the square in which paths are drawn, and then stretched */
};

static const double LEAST_SPAN = 0.01;

Axis axis_covering(double least, double most, const char *unit)
{
    if (!isfinite(least) || !isfinite(most))
        return (Axis){0, 1, 1, unit};
    most = fmax(most, least + LEAST_SPAN);
    double rough = fmax(most - least, LEAST_SPAN) / MOST_STEPS;
    double power = pow(10, floor(log10(rough)));
    double step = 10 * power;
    if (rough <= power)
        step = power;
    else if (rough <= 2 * power)
        step = 2 * power;
    else if (rough <= 5 * power)
        step = 5 * power;
    return (Axis){floor(least / step) * step, ceil(most / step) * step, step, unit};
}

/* Where a value lies, from 0 to 100. Values beyond the axis lie at its ends. */
static double axis_percent(const Axis *axis, double value)
{
    return fmin(fmax(100 * (value - axis->least) / (axis->most - axis->least), 0), 100);
}

static double from_top(const Chart *chart, double y)
{
    return 100 - axis_percent(&chart->y, y);
}

static long tick_count(const Axis *axis)
{
    return axis->step == 0 ? 0 : lround((axis->most - axis->least) / axis->step) + 1;
}

static double tick_value(const Axis *axis, long index)
{
    return (round(axis->least / axis->step) + (double)index) * axis->step;
}

static const char *tick_text(Arena *arena, const Axis *axis, double value)
{
    if (axis->step >= 1000 && value != 0)
        return arena_format(arena, "%gk%s", value / 1000, axis->unit);
    return arena_format(arena, "%s%g%s", value < 0 ? "−" : "", fabs(value), axis->unit);
}

void chart_open(const Chart *chart, const char *description)
{
    const Document *document = chart->document;
    html(document, "<div class='plot'><svg role='img' aria-label='%s'>", description);
    for (long i = 0; i < tick_count(&chart->y); i++) {
        double value = tick_value(&chart->y, i);
        double y = from_top(chart, value);
        html(document, "<line class='%s' x2='100%%' y1='%.1f%%' y2='%.1f%%'/>",
             value == 0 ? "zero" : "grid", y, y);
        html(document, "<text class='y' x='-8' y='%.1f%%'>%s</text>", y,
             tick_text(document->arena, &chart->y, value));
    }
    for (long i = 0; i < tick_count(&chart->x); i++) {
        double value = tick_value(&chart->x, i);
        chart_x_label(chart, value, tick_text(document->arena, &chart->x, value));
    }
}

void chart_close(const Chart *chart)
{
    html(chart->document, "</svg></div>\n");
}

static void open_shape(const Chart *chart, const char *element, const char *class)
{
    html(chart->document,
         "<svg viewBox='0 0 %d %d' preserveAspectRatio='none'><%s class='%s' points='", PLANE,
         PLANE, element, class);
}

static void add_point(const Chart *chart, Point point)
{
    if (isfinite(point.x) && isfinite(point.y))
        html(chart->document, "%.0f,%.0f ", axis_percent(&chart->x, point.x) * PLANE / 100,
             from_top(chart, point.y) * PLANE / 100);
}

void chart_line(const Chart *chart, const Points *points, const char *class)
{
    open_shape(chart, "polyline", class);
    for (size_t i = 0; i < points->count; i++)
        add_point(chart, points->items[i]);
    html(chart->document, "'/></svg>");
}

void chart_band(const Chart *chart, const Points *lows, const Points *highs)
{
    open_shape(chart, "polygon", "band");
    for (size_t i = 0; i < lows->count; i++)
        add_point(chart, lows->items[i]);
    for (size_t i = highs->count; i-- > 0;)
        add_point(chart, highs->items[i]);
    html(chart->document, "'/></svg>");
}

void chart_dot(const Chart *chart, Point point, const char *class, const char *tooltip)
{
    if (!isfinite(point.x) || !isfinite(point.y))
        return;
    html(chart->document,
         "<circle class='%s' cx='%.1f%%' cy='%.1f%%' r='3.5'><title>%s</title></circle>", class,
         axis_percent(&chart->x, point.x), from_top(chart, point.y), tooltip);
}

void chart_bar(const Chart *chart, Point top, const char *class, const char *tooltip)
{
    double left = axis_percent(&chart->x, top.x - 0.42);
    double right = axis_percent(&chart->x, top.x + 0.42);
    double y = from_top(chart, top.y);
    html(chart->document,
         "<rect class='%s' x='%.2f%%' width='%.2f%%' y='%.2f%%' height='%.2f%%' rx='2'>"
         "<title>%s</title></rect>",
         class, left, right - left, y, 100 - y, tooltip);
}

void chart_x_label(const Chart *chart, double x, const char *text)
{
    html(chart->document, "<text class='x' x='%.1f%%' y='100%%' dy='20'>%s</text>",
         axis_percent(&chart->x, x), text);
}

void chart_point_label(const Chart *chart, Point point, const char *text)
{
    html(chart->document, "<text class='x' x='%.1f%%' y='%.1f%%' dy='-5'>%s</text>",
         axis_percent(&chart->x, point.x), from_top(chart, point.y), text);
}

void chart_marker(const Chart *chart, double x, const char *tooltip)
{
    double at = axis_percent(&chart->x, x);
    html(chart->document,
         "<g class='marker'><title>%s</title><line x1='%.1f%%' x2='%.1f%%' y2='100%%'/>"
         "<circle cx='%.1f%%' r='4'/></g>",
         tooltip, at, at, at);
}

void chart_interval(const Document *document, const Axis *axis, double low, double estimate,
                    double high)
{
    if (!isfinite(estimate))
        return;
    const char *class = "neutral";
    if (low > 0)
        class = "good";
    else if (high < 0)
        class = "bad";
    double zero = axis_percent(axis, 0);
    html(document,
         "<svg class='interval %s' aria-hidden='true'>"
         "<line class='grid' x2='100%%' y1='50%%' y2='50%%'/>"
         "<line class='zero' x1='%.1f%%' x2='%.1f%%' y2='100%%'/>",
         class, zero, zero);
    if (isfinite(low) && isfinite(high))
        html(document, "<line class='range' x1='%.1f%%' x2='%.1f%%' y1='50%%' y2='50%%'/>",
             axis_percent(axis, low), axis_percent(axis, high));
    html(document, "<circle cx='%.1f%%' cy='50%%' r='4'/></svg>", axis_percent(axis, estimate));
}
