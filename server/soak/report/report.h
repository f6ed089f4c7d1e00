/* The report, as JSON. The summary, the page and --max all read this one form. */
#pragma once

#include <jansson.h>

#include "server/soak/plan/settings.h"
#include "server/soak/report/results.h"

json_t *report_make(const Settings *settings, const Results *results);

/* Every figure that a report can hold, as zero. */
json_t *report_blank_figures(void);

/* By a path such as "tick_us.p99". NULL if there is none. */
const json_t *report_find(const json_t *report, const char *path);

/* 0, or an empty string, if there is none. */
double report_number(const json_t *report, const char *path);
const char *report_string(const json_t *report, const char *path);

/* One line, with its newline, which the caller frees. */
char *report_text(const json_t *report);
