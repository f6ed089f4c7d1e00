#include "server/io/utc.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

UtcText utc_text(int64_t time_s)
{
    const time_t when = (time_t)time_s;
    struct tm parts;
    UtcText utc;
    if (gmtime_r(&when, &parts) == NULL ||
        strftime(utc.text, sizeof utc.text, "%Y-%m-%dT%H:%M:%SZ", &parts) == 0) {
        utc.text[0] = '\0';
    }
    return utc;
}

static int number_at(const char *text, int offset)
{
    return (int)(strtoul(text + offset, NULL, 10) % 10000);
}

bool utc_parse(const char *text, int64_t *time_s)
{
    if (strlen(text) != sizeof(UtcText) - 1) {
        return false;
    }
    struct tm parts = {.tm_year = number_at(text, 0) - 1900,
                       .tm_mon = number_at(text, 5) - 1,
                       .tm_mday = number_at(text, 8),
                       .tm_hour = number_at(text, 11),
                       .tm_min = number_at(text, 14),
                       .tm_sec = number_at(text, 17)};
    *time_s = timegm(&parts);
    return strcmp(utc_text(*time_s).text, text) == 0; /* Which refuses a 30th of February. */
}
