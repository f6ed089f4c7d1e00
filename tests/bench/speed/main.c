/* `sightline-bench NAME` runs one of the benchmarks that need no other process. */
#include <stdio.h>
#include <string.h>

#include "shared/base/memory.h"
#include "tests/bench/speed/benchmarks.h"

static const struct {
    const char *name;
    void (*run)(void);
} benchmarks[] = {
    {"vision", bench_vision},
    {"bodies", bench_bodies},
};

int main(int argc, char **argv)
{
    for (int i = 0; argc == 2 && i < COUNT_OF(benchmarks); i++) {
        if (strcmp(benchmarks[i].name, argv[1]) == 0) {
            benchmarks[i].run();
            return 0;
        }
    }
    (void)fprintf(stderr, "usage: sightline-bench vision | bodies\n");
    return 2;
}
