#include "shared/game/map/notes.h"

#include <stdarg.h>
#include <stdio.h>

#include "shared/base/text.h"

void notes_add(Notes *notes, const char *format, ...)
{
    if (++notes->total > NOTES_KEPT_MAX) {
        snprintf(notes->lines[NOTES_KEPT_MAX - 1], NOTE_BYTES, "and %d more",
                 notes->total - NOTES_KEPT_MAX + 1);
        return;
    }
    char text[NOTE_BYTES + TEXT_CHARACTER_BYTES_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_copy(notes->lines[notes->count++], NOTE_BYTES, text);
}
