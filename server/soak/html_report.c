#include "server/soak/html_report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/soak/markup.h"
#include "server/soak/report.h"
#include "server/soak/report_print.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/platform/file.h"

/* ---- Line charts, as inline SVG ---- */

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
typedef double ChartValue(const TimeSample *before, const TimeSample *now);

typedef struct {
    const char *title;
    const char *names[LINES_MAX];
    ChartValue *lines[LINES_MAX];
} LineChart;

static double rate(double change, double span)
{
    return span > 0 ? change / span : 0;
}

static double tick_p50_us(const TimeSample *before, const TimeSample *now)
{
    (void)before;
    return now->tick_p50_us;
}

static double tick_p99_us(const TimeSample *before, const TimeSample *now)
{
    (void)before;
    return now->tick_p99_us;
}

static double memory_mib(const TimeSample *before, const TimeSample *now)
{
    (void)before;
    return now->rss_kib / 1024;
}

static double heap_mib(const TimeSample *before, const TimeSample *now)
{
    (void)before;
    return now->heap_kib / 1024;
}

static double down_bytes_s(const TimeSample *before, const TimeSample *now)
{
    return rate(now->bytes_down - before->bytes_down, now->client_s - before->client_s);
}

static double up_bytes_s(const TimeSample *before, const TimeSample *now)
{
    return rate(now->bytes_up - before->bytes_up, now->client_s - before->client_s);
}

static double prediction_error_mm(const TimeSample *before, const TimeSample *now)
{
    return 1000 * rate(now->prediction_error_sum_m - before->prediction_error_sum_m,
                       now->predictions - before->predictions);
}

static const LineChart charts[] = {
    {"Tick time so far, &micro;s", {"median", "p99"}, {tick_p50_us, tick_p99_us}},
    {"Bytes a second for each client", {"down", "up"}, {down_bytes_s, up_bytes_s}},
    {"Server memory, MiB", {"resident", "heap"}, {memory_mib, heap_mib}},
    {"Prediction error, mm", {"mean"}, {prediction_error_mm}},
};

static double value_at(const TimeSeries *series, int index, ChartValue *reading)
{
    static const TimeSample start;
    return reading(index > 0 ? &series->samples[index - 1] : &start, &series->samples[index]);
}

static double highest_value(const TimeSeries *series, const LineChart *chart)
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

static void write_grid(double top_value, FILE *out)
{
    fprintf(out, "</figcaption>\n<svg role=img viewBox='0 0 %d %d'>", LEFT + WIDTH + MARGIN,
            TOP + HEIGHT + MARGIN);
    for (int i = 0; i <= GRID_LINES; i++) {
        int y = TOP + HEIGHT - HEIGHT * i / GRID_LINES;
        fprintf(out, "<path class=grid d='M%d %dh%d'/>", LEFT, y, WIDTH);
        fprintf(out, "<text x=%d y=%d text-anchor=end>%g</text>", LEFT - 6, y + 4,
                top_value * i / GRID_LINES);
    }
}

static void write_axes(double top_value, double end_s, FILE *out)
{
    write_grid(top_value, out);
    for (int i = 0; i <= GRID_LINES; i++) {
        long seconds = lround(end_s * i / GRID_LINES);
        fprintf(out, "<text x=%d y=%d text-anchor=middle>%ld:%02ld</text>\n",
                LEFT + WIDTH * i / GRID_LINES, TOP + HEIGHT + 18, seconds / 60, seconds % 60);
    }
}

static void write_chart(const TimeSeries *series, const LineChart *chart, double highest, FILE *out)
{
    double top_value = GRID_LINES * round_step(highest / GRID_LINES);
    double end_s = series->samples[series->count - 1].game_s;
    fprintf(out, "<figure><figcaption>%s", chart->title);
    for (int line = 0; line < LINES_MAX && chart->lines[line]; line++) {
        fprintf(out, " <span class=series%d>%s</span>", line, chart->names[line]);
    }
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

/* Leaves out any that was not measured. */
static void write_charts(const TimeSeries *series, FILE *out)
{
    for (int i = 0; i < COUNT_OF(charts); i++) {
        double highest = highest_value(series, &charts[i]);
        if (highest > 0) {
            write_chart(series, &charts[i], highest, out);
        }
    }
}

/* ---- A ramp's figures against its bots ---- */

typedef struct {
    const char *title;
    const char *names[LINES_MAX];
    const char *keys[LINES_MAX];
} StepChart;

static const StepChart step_charts[] = {
    {"Tick time, &micro;s", {"median", "p99"}, {"tick_us.p50", "tick_us.p99"}},
    {"Snapshots lost, %", {"lost"}, {"loss_percent"}},
    {"Bytes a second for each client",
     {"down", "up"},
     {"down_bytes_per_client_s", "up_bytes_per_client_s"}},
};

static void write_step_chart(const json_t *steps, const StepChart *chart, FILE *out)
{
    size_t count = json_array_size(steps);
    double highest = 1;
    fprintf(out, "<figure><figcaption>%s", chart->title);
    for (int line = 0; line < LINES_MAX && chart->keys[line]; line++) {
        fprintf(out, " <span class=series%d>%s</span>", line, chart->names[line]);
        for (size_t i = 0; i < count; i++) {
            highest = fmax(highest, report_number(json_array_get(steps, i), chart->keys[line]));
        }
    }
    double top_value = GRID_LINES * round_step(highest / GRID_LINES);
    double bots_per_line =
        ceil(report_number(json_array_get(steps, count - 1), "bots") / GRID_LINES);
    write_grid(top_value, out);
    for (int i = 0; i <= GRID_LINES; i++) {
        fprintf(out, "<text x=%d y=%d text-anchor=middle>%.0f</text>\n",
                LEFT + WIDTH * i / GRID_LINES, TOP + HEIGHT + 18, bots_per_line * i);
    }
    for (int line = 0; line < LINES_MAX && chart->keys[line]; line++) {
        fprintf(out, "<polyline class='series%d' stroke-linecap=round points='", line);
        for (size_t i = 0; i < (count > 1 ? count : 2); i++) { /* A lone step shows as a dot. */
            const json_t *step = json_array_get(steps, count > 1 ? i : 0);
            fprintf(out, "%.1f,%.1f ",
                    LEFT + WIDTH * report_number(step, "bots") / (bots_per_line * GRID_LINES),
                    TOP + HEIGHT * (1 - report_number(step, chart->keys[line]) / top_value));
        }
        fputs("'/>\n", out);
    }
    fputs("</svg></figure>\n", out);
}

static void write_step_charts(const json_t *steps, FILE *out)
{
    if (!steps) {
        return;
    }
    fputs("<h2>Against the number of bots</h2>\n<div class=charts>\n", out);
    for (int i = 0; i < COUNT_OF(step_charts); i++) {
        if (report_find(json_array_get(steps, 0), step_charts[i].keys[0])) {
            write_step_chart(steps, &step_charts[i], out);
        }
    }
    fputs("</div>\n", out);
}

/* ---- The page ---- */

static const char head[] =
    "<!doctype html>\n<html lang=en><meta charset=utf-8>\n"
    "<meta name=viewport content='width=device-width,initial-scale=1'>\n"
    "<title>Sightline soak report</title>\n<style>\n"
    ":root{color-scheme:light dark}\n"
    "body{font:15px/1.45 system-ui,sans-serif;max-width:62em;margin:2em auto;padding:0 1em}\n"
    "pre{overflow-x:auto;padding:.8em;background:#8881;border-radius:4px}\n"
    ".verdict{white-space:pre-wrap}.passed{color:#23934d}.failed{color:#d63a3a}\n"
    ".charts{display:grid;grid-template-columns:repeat(auto-fit,minmax(22em,1fr));gap:1.5em}\n"
    "figure{margin:0}figcaption{font-weight:600}figcaption span{margin-left:.6em}\n"
    "svg text{font-size:11px;fill:currentColor}.grid{stroke:#8884}\n"
    "polyline{fill:none;stroke:currentColor;stroke-width:1.6}\n"
    ".series0{color:#2f7fd8}.series1{color:#d9730d}\n"
    ".map{display:block;width:100%;max-height:44em}.wall{fill:#777}.low{fill:#7776}\n"
    "circle{stroke:currentColor;stroke-width:.12;fill:none}\n"
    "circle.series1{fill:currentColor;fill-opacity:.55}\n"
    "</style>\n";

static void write_tiles(const HeatMap *heat_map, Tile tile, const char *style, FILE *out)
{
    fprintf(out, "<path class=%s d='", style);
    for (int y = 0; y < heat_map->height; y++) {
        for (int x = 0; x < heat_map->width; x++) {
            int start = x;
            while (x < heat_map->width && heat_map->cells[y][x].tile == tile) {
                x++;
            }
            if (x > start) {
                fprintf(out, "M%d %dH%dv1H%dz", start, y, x, start);
            }
        }
    }
    fputs("'/>\n", out);
}

/* Its area is in proportion to the count. */
static void write_mark(int x, int y, uint32_t count, uint32_t most, int series, FILE *out)
{
    if (count > 0) {
        fprintf(out, "<circle class=series%d cx=%d.5 cy=%d.5 r=%.2f><title>%u</title></circle>\n",
                series, x, y, 1.2 * sqrt((double)count / most), count);
    }
}

static void write_heat_map(const HeatMap *heat_map, FILE *out)
{
    uint32_t most = 6; /* So that a lone mark is smaller than a tile. */
    for (int i = 0; i < heat_map->width * heat_map->height; i++) {
        const HeatMapCell *cell = &heat_map->cells[i / heat_map->width][i % heat_map->width];
        most = cell->deaths > most ? cell->deaths : most;
        most = cell->detections > most ? cell->detections : most;
    }
    fputs("<h2>On ", out);
    markup_write_text(heat_map->map_name, out);
    fputs("</h2>\n<figure><figcaption>Where the bots were <span class=series0>&#9675; detected"
          "</span> <span class=series1>&#9679; killed</span></figcaption>\n",
          out);
    fprintf(out, "<svg class=map role=img viewBox='0 0 %d %d'>", heat_map->width, heat_map->height);
    write_tiles(heat_map, TILE_WALL, "wall", out);
    write_tiles(heat_map, TILE_LOW_WALL, "low", out);
    for (int y = 0; y < heat_map->height; y++) {
        for (int x = 0; x < heat_map->width; x++) {
            write_mark(x, y, heat_map->cells[y][x].deaths, most, 1, out);
            write_mark(x, y, heat_map->cells[y][x].detections, most, 0, out);
        }
    }
    fputs("</svg></figure>\n", out);
}

static void write_body(const json_t *report, const Results *results, FILE *out)
{
    const char *verdict = results->violations.total == 0 ? "passed" : "failed";
    fprintf(out, "<h1>Sightline soak: <span class=%s>%s</span></h1>\n<p><code>", verdict, verdict);
    markup_write_text(report_string(report, "repeat"), out);
    fputs("</code></p>\n<pre class=verdict>", out);
    markup_write_printed(report_print_verdict, report, out);
    fputs("</pre>\n<h2>Figures</h2>\n<pre>", out);
    markup_write_printed(report_print_figures, report, out);
    fputs("</pre>\n", out);
    write_step_charts(json_object_get(report, "steps"), out);
    if (results->series.count > 0) {
        fprintf(out, "<h2>Over game time%s</h2>\n<div class=charts>\n",
                results->totals.runs > 1 ? ", in the first run" : "");
        write_charts(&results->series, out);
        fputs("</div>\n", out);
    }
    if (results->heat_map.cell_tiles > 0) {
        write_heat_map(&results->heat_map, out);
    }
}

bool html_report_write(const char *path, const json_t *report, const Results *results, Error *error)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    REQUIRE(stream != NULL);
    fputs(head, stream);
    write_body(report, results, stream);
    fclose(stream);
    bool written = file_write_atomically(path, text, size, error);
    free(text);
    return written;
}
