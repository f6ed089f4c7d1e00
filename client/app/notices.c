#include "client/app/notices.h"

#include <stdarg.h>
#include <stdio.h>

#include "shared/math/scalar.h"

void notices_add(Notices *notices, const char *format, ...)
{
    if (notices->count++ < NOTICES_KEPT) {
        Error raw;
        va_list values;
        va_start(values, format);
        vsnprintf(raw.text, sizeof raw.text, format, values);
        va_end(values);
        error_set(&notices->kept[notices->count - 1], "%s", raw.text);
    }
}

int notices_kept(const Notices *notices)
{
    return min_int(notices->count, NOTICES_KEPT);
}
