#include "tests/fuzz/kit/script.h"

#include <string.h>

enum { MARK_BYTES = sizeof SCRIPT_MARK - 1 };

static void skip(Bytes *bytes, int count)
{
    if (bytes->size > 0) {
        count = min_int(count, bytes->size);
        bytes->data += count;
        bytes->size -= count;
    }
}

bool script_next(Bytes *script, Bytes *part)
{
    if (script->size == 0) {
        return false;
    }
    *part = *script;
    for (int i = 0; i + MARK_BYTES <= script->size; i++) {
        if (script->data[i] == SCRIPT_MARK[0] &&
            memcmp(script->data + i, SCRIPT_MARK, MARK_BYTES) == 0) {
            part->size = i;
            break;
        }
    }
    skip(script, part->size + MARK_BYTES);
    return true;
}

int script_take_byte(Bytes *part)
{
    uint8_t value;
    script_take(part, &value, sizeof value);
    return value;
}

void script_take(Bytes *part, void *value, size_t size)
{
    memset(value, 0, size);
    if (part->size > 0) {
        memcpy(value, part->data, (size_t)min_int((int)size, part->size));
    }
    skip(part, (int)size);
}

void script_begin(Buffer *script, int kind)
{
    if (script->length > 0) {
        script_put(script, SCRIPT_MARK, MARK_BYTES);
    }
    script_put_byte(script, kind);
}

void script_put_byte(Buffer *script, int value)
{
    script_put(script, &(uint8_t){(uint8_t)value}, 1);
}

void script_put(Buffer *script, const void *value, size_t size)
{
    buffer_add(script, value, size);
}

void script_put_message(Buffer *script, const Message *message)
{
    uint8_t bytes[MESSAGE_BYTES_MAX];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    message_write(&writer, message);
    script_put(script, bytes, bits_written_bytes(&writer));
}

Bytes script_bytes(const Buffer *script)
{
    return (Bytes){(const uint8_t *)script->bytes, script->length};
}
