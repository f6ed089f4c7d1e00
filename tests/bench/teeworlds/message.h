/* The fields of a Teeworlds message: integers of variable length, and terminated text. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MESSAGE_BYTES_MAX = 1400 };

typedef struct {
    uint8_t data[MESSAGE_BYTES_MAX];
    int size;
    int bytes_read;
    bool overrun; /* A read went past the end, and gave 0. */
} Message;

void message_put_byte(Message *message, int byte);

void message_put_int(Message *message, int value);

void message_put_text(Message *message, const char *text);

int message_take_byte(Message *message);

int message_take_int(Message *message);
