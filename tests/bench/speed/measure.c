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
    char goal[32] = "";
    const char *verdict = "";
    if (bound != NO_TARGET) {
        (void)snprintf(goal, sizeof goal, "%s %g", bound == AT_LEAST ? ">=" : "<=", target);
        verdict = (bound == AT_LEAST ? value >= target : value <= target) ? "met" : "MISSED";
    }
    printf("%-52s %8.*f %8s %-6s  ", what, value < 10 ? 3 : (value < 1000 ? 1 : 0), value, goal,
           verdict);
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
