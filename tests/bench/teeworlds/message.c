#include "tests/bench/teeworlds/message.h"

#include "shared/base/require.h"

/* An integer's first byte has a sign and its lowest six bits. Each further byte has seven. */
enum { MORE = 0x80, NEGATIVE = 0x40 };

void message_put_byte(Message *message, int byte)
{
    REQUIRE(message->size < MESSAGE_BYTES_MAX);
    message->data[message->size++] = (uint8_t)byte;
}

void message_put_int(Message *message, int value)
{
    const int magnitude = value < 0 ? ~value : value;
    int byte = (value < 0 ? NEGATIVE : 0) | magnitude % NEGATIVE;
    for (int rest = magnitude / NEGATIVE; rest > 0; rest /= MORE) {
        message_put_byte(message, byte | MORE);
        byte = rest % MORE;
    }
    message_put_byte(message, byte);
}

void message_put_text(Message *message, const char *text)
{
    do {
        message_put_byte(message, *text);
    } while (*text++ != '\0');
}

int message_take_byte(Message *message)
{
    message->overrun |= message->bytes_read == message->size;
    return message->overrun ? 0 : message->data[message->bytes_read++];
}

int message_take_int(Message *message)
{
    const int first = message_take_byte(message);
    uint32_t magnitude = (uint32_t)(first % NEGATIVE);
    for (int byte = first, shift = 6; byte >= MORE && shift < 32; shift += 7) {
        byte = message_take_byte(message);
        magnitude |= (uint32_t)(byte % MORE) << shift;
    }
    return (int)(first & NEGATIVE ? ~magnitude : magnitude);
}
