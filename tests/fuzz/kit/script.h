/* A fuzz input as a list of parts. They are set apart by a mark rather than by lengths, so that a
 * mutation that adds or removes bytes spoils only one. */
#pragma once

#include "protocol/messages/message.h"
#include "shared/platform/buffer.h"

#define SCRIPT_MARK "\n~~\n"

/* Takes the next part off the front. False when nothing is left. */
bool script_next(Bytes *script, Bytes *part);

/* These take from the front of a part. What is missing reads as zeros. */
int script_take_byte(Bytes *part);
void script_take(Bytes *part, void *value, size_t size);

/* Starts a part with a byte that says what kind it is. */
void script_begin(Buffer *script, int kind);
void script_put_byte(Buffer *script, int value);
void script_put(Buffer *script, const void *value, size_t size);
void script_put_message(Buffer *script, const Message *message);

Bytes script_bytes(const Buffer *script);
