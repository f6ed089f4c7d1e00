/* Comparing points, with both coordinates reported. */
#pragma once

#include "shared/math/vec2.h"
#include "tests/support/check.h"

#define assert_vec2(actual, x, y, tolerance) \
    check_vec2(actual, x, y, tolerance, #actual, __FILE__, __LINE__)

static inline void check_vec2(Vec2 actual, double x, double y, double tolerance, const char *text,
                              const char *file, int line)
{
    if (!(fabs(actual.x - x) <= tolerance && fabs(actual.y - y) <= tolerance)) {
        print_error("%s is (%.7g, %.7g), not (%.7g, %.7g) within %g\n", text, actual.x, actual.y, x,
                    y, tolerance);
        _fail(file, line);
    }
}
