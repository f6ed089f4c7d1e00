/* Cuts short what is slow on purpose or by request, and has nothing to do with parsing. */
#include <string.h>

#include "server/maps/generator/generator.h"
#include "tests/support/wrap.h"

enum { GENERATED_SIDE_MAX = 24 };

WRAP(Map *, map_generate_empty, int side)
{
    return REAL(map_generate_empty)(min_int(side, GENERATED_SIDE_MAX));
}

WRAP(Map *, map_generate_random, int side, uint64_t seed, int enemies, const Tuning *tuning,
     Error *error)
{
    return REAL(map_generate_random)(min_int(side, GENERATED_SIDE_MAX), seed, enemies, tuning,
                                     error);
}
