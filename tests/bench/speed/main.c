/* `sightline-bench [NAME]...` runs those benchmarks, or all of them. */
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

static int find(const char *name)
{
    for (int i = 0; i < COUNT_OF(benchmarks); i++) {
        if (strcmp(benchmarks[i].name, name) == 0) {
            return i;
        }
    }
    (void)fprintf(stderr, "there is no benchmark '%s'. There are:", name);
    for (int i = 0; i < COUNT_OF(benchmarks); i++) {
        (void)fprintf(stderr, " %s", benchmarks[i].name);
    }
    (void)fprintf(stderr, "\n");
    return -1;
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (find(argv[i]) < 0) {
            return 2;
        }
    }
    printf("%-52s %8s %8s %-6s  %s\n", "What", "Measured", "Target", "", "From");
    const int count = argc > 1 ? argc - 1 : COUNT_OF(benchmarks);
    for (int i = 0; i < count; i++) {
        benchmarks[argc > 1 ? find(argv[i + 1]) : i].run();
    }
    return 0;
}
