/* Figures over the course of a run, in fixed memory: a full series drops every other sample. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SERIES_SAMPLES_MAX = 240 };

/* Each is of the run so far, so that thinning loses nothing but detail. */
typedef struct {
    double game_s;
    double tick_p50_us;
    double tick_p99_us;
    double rss_kib;
    double heap_kib;
    double least_heap_kib; /* Since the sample before. Filled in by series_add. */
    double bytes_down;
    double bytes_up;
    double client_s;
    double prediction_error_sum_m;
    double predictions;
} SeriesSample;

/* All zero is an empty one. */
typedef struct {
    SeriesSample samples[SERIES_SAMPLES_MAX];
    int count;
    int thinnings;
    double least_heap_kib; /* Since the last sample, or 0. */
} Series;

/* Once a second at first, and half as often after each thinning. */
bool series_is_due(const Series *series, double game_s);

/* Between samples, so that a long run still knows how low the heap went. */
void series_note_heap(Series *series, double heap_kib);

void series_add(Series *series, SeriesSample sample);
