#include "client/input/text_field.h"

#include <string.h>

#include "shared/base/require.h"
#include "shared/base/text.h"

static bool is_printable(const char *character, size_t length)
{
    char cleaned[TEXT_CHARACTER_BYTES_MAX + 1];
    return *character == ' ' || text_clean(cleaned, sizeof cleaned, character, length) == length;
}

/* At the caret. It stops at the first character that does not fit. */
static void insert(TextField *field, const char *text)
{
    const char *end = text + strlen(text);
    while (text < end) {
        uint32_t code_point;
        size_t length = text_decode(text, (size_t)(end - text), &code_point);
        if (length > 0 && is_printable(text, length)) {
            if (strlen(field->text) + length >= field->capacity) {
                return;
            }
            char *caret = field->text + field->caret;
            memmove(caret + length, caret, strlen(caret) + 1);
            memcpy(caret, text, length);
            field->caret += length;
        }
        text += length > 0 ? length : 1;
    }
}

TextField text_field_make(const char *text, size_t capacity)
{
    REQUIRE(capacity > 0 && capacity <= TEXT_FIELD_BYTES);
    TextField field = {.capacity = capacity};
    insert(&field, text);
    return field;
}

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static size_t before_caret(const TextField *field)
{
    size_t at = field->caret;
    while (at > 0 && is_continuation(field->text[--at])) {
    }
    return at;
}

static size_t after_caret(const TextField *field)
{
    size_t at = field->caret;
    while (field->text[at] != '\0' && is_continuation(field->text[++at])) {
    }
    return at;
}

static void erase(TextField *field, size_t from, size_t to)
{
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->caret = from;
}

static bool handle_key(TextField *field, Key key, bool command)
{
    if (key == KEY_BACKSPACE) {
        erase(field, command ? 0 : before_caret(field), field->caret);
    } else if (key == KEY_DELETE) {
        erase(field, field->caret, after_caret(field));
    } else if (key == KEY_LEFT) {
        field->caret = before_caret(field);
    } else if (key == KEY_RIGHT) {
        field->caret = after_caret(field);
    } else if (key == KEY_HOME) {
        field->caret = 0;
    } else if (key == KEY_END) {
        field->caret = strlen(field->text);
    } else {
        return false;
    }
    return true;
}

bool text_field_handle_event(TextField *field, const PlatformEvent *event)
{
    if (event->kind == PLATFORM_TEXT) {
        insert(field, event->text);
        return true;
    }
    return handle_key(field, platform_event_symbol(event), event->command);
}
