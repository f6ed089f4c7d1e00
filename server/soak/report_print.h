/* A report as text for a person. */
#pragma once

#include <jansson.h>
#include <stdio.h>

/* The figures and breakdowns. */
void report_print_figures(const json_t *report, FILE *out);

/* Each violation with the command that repeats it, what was skipped, and the verdict. */
void report_print_verdict(const json_t *report, FILE *out);
