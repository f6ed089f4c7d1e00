#include "client/platform/sdl/json_salvage.h"
#include <stddef.h>

#include <ctype.h>
#include <stdbool.h>

enum {
    DEPTH_MAX = 16,
    VALUE_BYTES_MAX = 4096, /* Bounds the work on a value that never ends. */
};

typedef struct {
    const char *at;
    const char *end;
} Cursor;

/* Passes over spaces, and then over `wanted` if that comes next. */
static bool take(Cursor *cursor, char wanted)
{
    while (cursor->at < cursor->end && isspace((unsigned char)*cursor->at)) {
        cursor->at++;
    }
    bool found = cursor->at < cursor->end && *cursor->at == wanted;
    cursor->at += found;
    return found;
}

/* NULL, with the cursor left where it was, if no value starts there. */
static json_t *take_value(Cursor *cursor)
{
    size_t size = (size_t)(cursor->end - cursor->at);
    json_error_t place;
    json_t *value = json_loadb(cursor->at, size < VALUE_BYTES_MAX ? size : VALUE_BYTES_MAX,
                               JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &place);
    cursor->at += value != NULL ? place.position : 0;
    return value;
}

static void take_members(Cursor *cursor, json_t *object, int depth);

static void take_member(Cursor *cursor, json_t *object, int depth)
{
    Cursor ahead = *cursor;
    json_t *key = take_value(&ahead);
    if (key == NULL || !take(&ahead, ':')) {
        cursor->at++; /* The quote may have been a closing one. */
    } else if (depth < DEPTH_MAX && take(&ahead, '{')) {
        json_t *inner = json_object();
        take_members(&ahead, inner, depth + 1);
        json_object_set_new(object, json_string_value(key), inner);
        *cursor = ahead;
    } else {
        json_object_set_new(object, json_string_value(key), take_value(&ahead));
        *cursor = ahead;
    }
    json_decref(key);
}

static void take_members(Cursor *cursor, json_t *object, int depth)
{
    while (cursor->at < cursor->end) {
        if (*cursor->at == '"') {
            take_member(cursor, object, depth);
        } else if (*cursor->at++ == '}' && depth > 0) {
            return;
        }
    }
}

json_t *json_salvage(const char *text, size_t size)
{
    json_t *object = json_object();
    take_members(&(Cursor){text, text + size}, object, 0);
    return object;
}
