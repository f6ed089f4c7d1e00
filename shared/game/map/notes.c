#include "shared/game/map/notes.h"

#include <stdarg.h>
#include <stdio.h>

#include "shared/base/text.h"
#include "shared/math/scalar.h"

void notes_add(Notes *notes, const char *format, ...)
{
    if (!notes_are_full(notes)) {
        char text[NOTE_BYTES + TEXT_CHARACTER_BYTES_MAX];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(text, sizeof text, format, arguments);
        va_end(arguments);
        notes->count = min_int(notes->count + 1, NOTES_KEPT_MAX);
        text_copy(notes->lines[notes->count - 1], NOTE_BYTES, text);
        if (notes->listener) {
            notes->listener(notes->context, notes->lines[notes->count - 1]);
        }
    }
    if (++notes->total > NOTES_KEPT_MAX) {
        snprintf(notes->lines[NOTES_KEPT_MAX - 1], NOTE_BYTES,
                 "and %d more, which --check-map lists", notes->total - NOTES_KEPT_MAX + 1);
    }
}
