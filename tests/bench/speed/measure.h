/* Timing for benchmarks, and the row that each prints. */
#pragma once

#include <stdbool.h>

/* This thread's CPU time, which other processes do not add to. */
double measure_cpu_us(void);

/* Reorders the samples. */
double measure_median(double *samples, int count);

typedef enum { AT_LEAST, AT_MOST, NO_TARGET } Bound;

/* A row for table.sh to lay out. `figures` says what `value` was worked out from. */
__attribute__((format(printf, 5, 6))) void measure_row(const char *what, double value, Bound bound,
                                                       double target, const char *figures, ...);

/* Ends the program: two sides that disagree did not do the same work. */
_Noreturn void measure_fail(const char *why);
