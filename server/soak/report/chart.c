#include "server/soak/report/chart.h"

#include <math.h>

#include "shared/base/memory.h"

enum {
    LINES_MAX = 2,
    GRID_LINES = 4,
    /* In the SVG's own units. */
    LEFT = 52,
    TOP = 10,
    WIDTH = 400,
    HEIGHT = 160,
    MARGIN = 28,
};

/* The value over the time from one sample to the next. */
typedef double Reading(const SeriesSample *before, const SeriesSample *now);

typedef struct {
    const char *title;
    const char *names[LINES_MAX];
    Reading *lines[LINES_MAX];
} Chart;

static double rate(double change, double span)
{
    return span > 0 ? change / span : 0;
}

static double tick_p50_us(const SeriesSample *before, const SeriesSample *now)
{
    (void)before;
    return now->tick_p50_us;
}

static double tick_p99_us(const SeriesSample *before, const SeriesSample *now)
{
    (void)before;
    return now->tick_p99_us;
}

static double memory_mib(const SeriesSample *before, const SeriesSample *now)
{
    (void)before;
    return now->rss_kib / 1024;
}

static double heap_mib(const SeriesSample *before, const SeriesSample *now)
{
    (void)before;
    return now->heap_kib / 1024;
}

static double down_bytes_s(const SeriesSample *before, const SeriesSample *now)
{
    return rate(now->bytes_down - before->bytes_down, now->client_s - before->client_s);
}

static double up_bytes_s(const SeriesSample *before, const SeriesSample *now)
{
    return rate(now->bytes_up - before->bytes_up, now->client_s - before->client_s);
}

static double prediction_error_mm(const SeriesSample *before, const SeriesSample *now)
{
    return 1000 * rate(now->prediction_error_sum_m - before->prediction_error_sum_m,
                       now->predictions - before->predictions);
}

static const Chart charts[] = {
    {"Tick time so far, &micro;s", {"median", "p99"}, {tick_p50_us, tick_p99_us}},
    {"Bytes a second for each client", {"down", "up"}, {down_bytes_s, up_bytes_s}},
    {"Server memory, MiB", {"resident", "heap"}, {memory_mib, heap_mib}},
    {"Prediction error, mm", {"mean"}, {prediction_error_mm}},
};

static double value_at(const Series *series, int index, Reading *reading)
{
    static const SeriesSample start;
    return reading(index > 0 ? &series->samples[index - 1] : &start, &series->samples[index]);
}

static double highest_value(const Series *series, const Chart *chart)
{
    double highest = 0;
    for (int line = 0; line < LINES_MAX && chart->lines[line]; line++) {
        for (int i = 0; i < series->count; i++) {
            highest = fmax(highest, value_at(series, i, chart->lines[line]));
        }
    }
    return highest;
}

/* The least of 1, 2, 2.5 and 5 times a power of ten that is at least `value`. */
static double round_step(double value)
{
    double power = pow(10, floor(log10(value)));
    double leading = value / power;
    return power * (leading <= 1     ? 1
                    : leading <= 2   ? 2
                    : leading <= 2.5 ? 2.5
                    : leading <= 5   ? 5
                                     : 10);
}

static void write_axes(double top_value, double end_s, FILE *out)
{
    for (int i = 0; i <= GRID_LINES; i++) {
        int y = TOP + HEIGHT - HEIGHT * i / GRID_LINES;
        long seconds = lround(end_s * i / GRID_LINES);
        fprintf(out, "<path class=grid d='M%d %dh%d'/>", LEFT, y, WIDTH);
        fprintf(out, "<text x=%d y=%d text-anchor=end>%g</text>", LEFT - 6, y + 4,
                top_value * i / GRID_LINES);
        fprintf(out, "<text x=%d y=%d text-anchor=middle>%ld:%02ld</text>\n",
                LEFT + WIDTH * i / GRID_LINES, TOP + HEIGHT + 18, seconds / 60, seconds % 60);
    }
}

static void write_chart(const Series *series, const Chart *chart, double highest, FILE *out)
{
    double top_value = GRID_LINES * round_step(highest / GRID_LINES);
    double end_s = series->samples[series->count - 1].game_s;
    fprintf(out, "<figure><figcaption>%s", chart->title);
    for (int line = 0; line < LINES_MAX && chart->lines[line]; line++) {
        fprintf(out, " <span class=series%d>%s</span>", line, chart->names[line]);
    }
    fprintf(out, "</figcaption>\n<svg role=img viewBox='0 0 %d %d'>", LEFT + WIDTH + MARGIN,
            TOP + HEIGHT + MARGIN);
    write_axes(top_value, end_s, out);
    for (int line = 0; line < LINES_MAX && chart->lines[line]; line++) {
        fprintf(out, "<polyline class=series%d points='", line);
        for (int i = 0; i < series->count; i++) {
            fprintf(out, "%.1f,%.1f ", LEFT + WIDTH * series->samples[i].game_s / end_s,
                    TOP + HEIGHT * (1 - value_at(series, i, chart->lines[line]) / top_value));
        }
        fputs("'/>\n", out);
    }
    fputs("</svg></figure>\n", out);
}

void charts_write(const Series *series, FILE *out)
{
    for (int i = 0; i < COUNT_OF(charts); i++) {
        double highest = highest_value(series, &charts[i]);
        if (highest > 0) {
            write_chart(series, &charts[i], highest, out);
        }
    }
}
