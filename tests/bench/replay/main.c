/* Times opening a recording, and seeking to places all through it. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <uv.h>

#include "client/replay/replay.h"
#include "shared/math/rng.h"
#include "shared/platform/file_source.h"
#include "shared/platform/histogram.h"
#include "shared/platform/program.h"

enum { SEEKS = 1000 };

static uint64_t microseconds_since(uint64_t start_ns)
{
    return (uv_hrtime() - start_ns) / 1000;
}

static void print_times(const char *kind, const Histogram *times_us)
{
    printf("%d seeks, %s time: median %.1f ms, p99 %.1f ms, slowest %.1f ms\n", SEEKS, kind,
           (double)histogram_quantile(times_us, 0.5) / 1000,
           (double)histogram_quantile(times_us, 0.99) / 1000, (double)times_us->max / 1000);
}

/* A seek is done when its picture is ready to draw. */
static void time_seeks(Replay *replay)
{
    static Histogram wall_us;
    static Histogram cpu_us;
    Rng rng = rng_make(1);
    for (int i = 0; i < SEEKS; i++) {
        double position_s = rng_range(&rng, 0, 1) * replay_status(replay).duration_s;
        uint64_t start_ns = uv_hrtime();
        clock_t start_cpu = clock();
        replay_seek(replay, position_s);
        replay_view(replay);
        histogram_add(&cpu_us, (uint64_t)(clock() - start_cpu) * 1000000 / CLOCKS_PER_SEC);
        histogram_add(&wall_us, microseconds_since(start_ns));
    }
    print_times("wall", &wall_us);
    print_times("CPU", &cpu_us);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: replay-bench RECORDING\n", stderr);
        return EXIT_USAGE;
    }
    Error error;
    uint64_t start_ns = uv_hrtime();
    Replay *replay = replay_open(file_source_open(argv[1], &error), &error);
    if (!replay) {
        fprintf(stderr, "%s\n", error.text);
        return EXIT_FAILURE;
    }
    printf("opened %.0f s of play in %.1f ms\n", replay_status(replay).duration_s,
           (double)microseconds_since(start_ns) / 1000);
    time_seeks(replay);
    replay_close(replay);
    return EXIT_SUCCESS;
}
