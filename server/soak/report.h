/* The report as JSON, which its other forms and --max read too. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "server/soak/command_line.h"
#include "server/soak/results.h"

#define THRESHOLD_PREFIX "limit_" /* Of the invariants that judge a whole report. */

/* The Totals that the report's figures show only as ratios. It keeps them under `raw`. */
#define RAW_COUNTS(ROW) \
    ROW(bytes_down)     \
    ROW(bytes_up)       \
    ROW(client_us) ROW(frames_interpolated) ROW(frames_extrapolated) ROW(frames_frozen)

/* As keys of the report. */
extern const char *const stat_names[BOT_STAT_COUNT];
extern const char *const churn_names[CHURN_KIND_COUNT];

json_t *report_make(const SoakSettings *settings, const Results *results);

/* One that was saved. NULL, with an error that names the file, if it is no such thing. */
json_t *report_load(const char *path, Error *error);

/* The values of `repeat` and `scenario`. */
json_t *report_repeat(const SoakSettings *settings, uint64_t seed, int seeds);
json_t *report_scenario(const SoakSettings *settings);

/* Every figure that a report can hold, as zero. */
json_t *report_blank_figures(void);

/* By a path such as "tick_us.p99". NULL if there is none. */
const json_t *report_find(const json_t *report, const char *path);

/* 0, or an empty string, if there is none. */
double report_number(const json_t *report, const char *path);
const char *report_string(const json_t *report, const char *path);

/* One line, with its newline, which the caller frees. */
char *report_text(const json_t *report);
