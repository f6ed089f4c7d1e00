#include "shared/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "shared/base/text.h"

bool error_set(Error *error, const char *format, ...)
{
    /* The slack lets text_clean, not vsnprintf, choose where a long message is cut. */
    char raw[sizeof error->text + TEXT_CHARACTER_BYTES_MAX];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    text_clean(error->text, sizeof error->text, raw, strlen(raw));
    return false;
}
