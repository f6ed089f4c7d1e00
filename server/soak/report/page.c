#include "server/soak/report/page.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/soak/report/chart.h"
#include "server/soak/report/report.h"
#include "server/soak/report/summary.h"
#include "shared/base/require.h"
#include "shared/platform/file.h"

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

static void write_escaped(const char *text, FILE *out)
{
    for (const char *at = text; *at; at++) {
        if (strchr("<>&\"'", *at)) {
            fprintf(out, "&#%d;", *at);
        } else {
            fputc(*at, out);
        }
    }
}

static FILE *open_text(char **text, size_t *size)
{
    FILE *stream = open_memstream(text, size);
    REQUIRE(stream != NULL);
    return stream;
}

static void write_printed(void (*print)(const json_t *, FILE *), const json_t *report, FILE *out)
{
    char *text;
    size_t size;
    FILE *stream = open_text(&text, &size);
    print(report, stream);
    fclose(stream);
    write_escaped(text, out);
    free(text);
}

static void write_tiles(const Plot *plot, Tile tile, const char *style, FILE *out)
{
    fprintf(out, "<path class=%s d='", style);
    for (int y = 0; y < plot->height; y++) {
        for (int x = 0; x < plot->width; x++) {
            int start = x;
            while (x < plot->width && plot->cells[y][x].tile == tile) {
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

static void write_plot(const Plot *plot, FILE *out)
{
    uint32_t most = 6; /* So that a lone mark is smaller than a tile. */
    for (int i = 0; i < plot->width * plot->height; i++) {
        const PlotCell *cell = &plot->cells[i / plot->width][i % plot->width];
        most = cell->deaths > most ? cell->deaths : most;
        most = cell->detections > most ? cell->detections : most;
    }
    fputs("<h2>On ", out);
    write_escaped(plot->map_name, out);
    fputs("</h2>\n<figure><figcaption>Where the bots were <span class=series0>&#9675; detected"
          "</span> <span class=series1>&#9679; killed</span></figcaption>\n",
          out);
    fprintf(out, "<svg class=map role=img viewBox='0 0 %d %d'>", plot->width, plot->height);
    write_tiles(plot, TILE_WALL, "wall", out);
    write_tiles(plot, TILE_LOW_WALL, "low", out);
    for (int y = 0; y < plot->height; y++) {
        for (int x = 0; x < plot->width; x++) {
            write_mark(x, y, plot->cells[y][x].deaths, most, 1, out);
            write_mark(x, y, plot->cells[y][x].detections, most, 0, out);
        }
    }
    fputs("</svg></figure>\n", out);
}

static void write_body(const json_t *report, const Results *results, FILE *out)
{
    const char *verdict = results->findings.total == 0 ? "passed" : "failed";
    fprintf(out, "<h1>Sightline soak: <span class=%s>%s</span></h1>\n<p><code>", verdict, verdict);
    write_escaped(report_string(report, "repeat"), out);
    fputs("</code></p>\n<pre class=verdict>", out);
    write_printed(summary_print_verdict, report, out);
    fputs("</pre>\n<h2>Figures</h2>\n<pre>", out);
    write_printed(summary_print_figures, report, out);
    fprintf(out, "</pre>\n<h2>Over game time%s</h2>\n<div class=charts>\n",
            results->totals.runs > 1 ? ", in the first run" : "");
    charts_write(&results->series, out);
    fputs("</div>\n", out);
    if (results->plot.cell_tiles > 0) {
        write_plot(&results->plot, out);
    }
}

bool page_write(const char *path, const json_t *report, const Results *results, Error *error)
{
    char *text;
    size_t size;
    FILE *stream = open_text(&text, &size);
    fputs(head, stream);
    write_body(report, results, stream);
    fclose(stream);
    bool written = file_write_atomically(path, text, size, error);
    free(text);
    return written;
}
