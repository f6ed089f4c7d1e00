/* Times as files and reports write them: 2030-12-31T23:00:00Z. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char text[sizeof "2030-12-31T23:00:00Z"];
} UtcText;

/* Of seconds since 1970. Empty past the year 9999. */
UtcText utc_text(int64_t time_s);

bool utc_parse(const char *text, int64_t *time_s);
