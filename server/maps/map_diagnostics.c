#include "server/maps/map_diagnostics.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

/* The first letter must match, or "wall" would pass for "ball". */
bool spelling_is_near(const char *word, const char *meant)
{
    int edits_most = strlen(meant) > 4 ? 2 : 1;
    return tolower((unsigned char)word[0]) == meant[0] && text_distance(word, meant) <= edits_most;
}

Advice spelling_advise(const char *word, const char *const *words, int count, const char *lead)
{
    const char *nearest = NULL;
    for (int i = 0; i < count; i++) {
        if (spelling_is_near(word, words[i]) &&
            (!nearest || text_distance(word, words[i]) < text_distance(word, nearest))) {
            nearest = words[i];
        }
    }
    Advice advice;
    if (nearest) {
        snprintf(advice.text, sizeof advice.text, "did you mean %s?", nearest);
        return advice;
    }
    size_t length = snprintf(advice.text, sizeof advice.text, "%s", lead);
    for (int i = 0; i < count && length < sizeof advice.text; i++) {
        length += snprintf(advice.text + length, sizeof advice.text - length, "%s %s",
                           i > 0 ? "," : "", words[i]);
    }
    return advice;
}

MapLabel map_label(const MapObject *object)
{
    MapLabel label;
    const char *name = object->keys.name;
    snprintf(label.text, sizeof label.text, "%s%s%s%s at (%.1f, %.1f)", map_object_class(object),
             *name ? " \"" : "", name, *name ? "\"" : "", object->position.x, object->position.y);
    return label;
}

/* Whole numbers name a cell, which is marked at its centre. */
static const char *read_coordinate(const char *text, char closer, float *value)
{
    char *end = NULL;
    *value = strtof(text, &end);
    *value += memchr(text, '.', (size_t)(end - text)) == NULL ? 0.5F : 0;
    return end > text && *end == closer && isfinite(*value) ? end + 1 : NULL;
}

bool note_next_place(const char **text, Vec2 *place)
{
    for (const char *at = *text; *at != '\0'; at++) {
        const char *closing_quote = *at == '"' ? strchr(at + 1, '"') : NULL;
        at = closing_quote != NULL ? closing_quote : at;
        const char *rest = *at == '(' ? read_coordinate(at + 1, ',', &place->x) : NULL;
        rest = rest != NULL ? read_coordinate(rest, ')', &place->y) : NULL;
        if (rest != NULL) {
            *text = rest;
            return true;
        }
    }
    return false;
}
