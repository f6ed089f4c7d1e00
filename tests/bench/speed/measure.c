#include "tests/bench/speed/measure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

double measure_cpu_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static int ascending(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

double measure_median(double *samples, int count)
{
    qsort(samples, (size_t)count, sizeof *samples, ascending);
    return samples[count / 2];
}

void measure_row(const char *what, double value, Bound bound, double target, const char *figures,
                 ...)
{
    static const char *const comparisons[] = {
        [AT_LEAST] = ">=", [AT_MOST] = "<=", [NO_TARGET] = "-"};
    printf("%s\t%g\t%s\t%g\t", what, value, comparisons[bound], target);
    va_list arguments;
    va_start(arguments, figures);
    vprintf(figures, arguments);
    va_end(arguments);
    printf("\n");
    (void)fflush(stdout);
}

void measure_fail(const char *why)
{
    (void)fprintf(stderr, "benchmark failed: %s\n", why);
    exit(EXIT_FAILURE);
}
