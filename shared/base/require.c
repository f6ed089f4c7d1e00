#include "shared/base/require.h"

#include <stdio.h>
#include <stdlib.h>

void require_fail(const char *condition, const char *file, int line)
{
    (void)fprintf(stderr, "%s:%d: internal error: expected %s\n", file, line, condition);
    abort();
}
