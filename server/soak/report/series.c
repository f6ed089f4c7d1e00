#include "server/soak/report/series.h"

#include <math.h>

bool series_is_due(const Series *series, double game_s)
{
    return game_s >= (double)((uint64_t)(series->count + 1) << series->thinnings);
}

void series_note_heap(Series *series, double heap_kib)
{
    if (series->least_heap_kib == 0 || heap_kib < series->least_heap_kib) {
        series->least_heap_kib = heap_kib;
    }
}

void series_add(Series *series, SeriesSample sample)
{
    series_note_heap(series, sample.heap_kib);
    sample.least_heap_kib = series->least_heap_kib;
    series->least_heap_kib = 0;
    series->samples[series->count++] = sample;
    if (series->count == SERIES_SAMPLES_MAX) {
        series->count /= 2;
        series->thinnings++;
        for (int i = 0; i < series->count; i++) {
            const SeriesSample *pair = &series->samples[2 * i];
            double least_heap_kib = fmin(pair[0].least_heap_kib, pair[1].least_heap_kib);
            series->samples[i] = pair[1];
            series->samples[i].least_heap_kib = least_heap_kib;
        }
    }
}
