#include "tests/soak/report/series.h"

bool series_is_due(const Series *series, double game_s)
{
    return game_s >= (double)((uint64_t)(series->count + 1) << series->thinnings);
}

void series_add(Series *series, SeriesSample sample)
{
    series->samples[series->count++] = sample;
    if (series->count == SERIES_SAMPLES_MAX) {
        series->count /= 2;
        series->thinnings++;
        for (int i = 0; i < series->count; i++) {
            series->samples[i] = series->samples[2 * i + 1];
        }
    }
}
