/* A handshake between two honest ends, where each part of the input changes one message on its way,
 * by XOR. A part's first byte adds to its length. Any change must keep the ends from agreeing. */
#include "protocol/secure/handshake.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "tests/fuzz/kit/script.h"
#include "tests/fuzz/target.h"
#include <stdlib.h>

bool target_run(Bytes input)
{
    if (input.size == 0) {
        return false;
    }
    Handshake ends[2];
    const char *password = input.size % 2 == 0 ? "secret" : "";
    handshake_begin(&ends[ROLE_SERVER], ROLE_SERVER, password);
    HandshakeMessage message = handshake_begin(&ends[ROLE_CLIENT], ROLE_CLIENT, password);
    bool changed = false;
    for (int step = 0; message.size > 0; step++) {
        Bytes part = {0};
        script_next(&input, &part);
        const size_t size = (uint8_t)(message.size + (size_t)script_take_byte(&part));
        uint8_t *bytes = NEW_ARRAY(uint8_t, size);
        changed |= size != message.size;
        for (size_t i = 0; i < size; i++) {
            const int flips = script_take_byte(&part);
            bytes[i] = (uint8_t)((i < message.size ? message.bytes[i] : 0) ^ flips);
            changed |= flips != 0;
        }
        message = handshake_take(&ends[step % 2 == 0 ? ROLE_SERVER : ROLE_CLIENT], bytes, size);
        free(bytes);
    }
    REQUIRE((ends[ROLE_CLIENT].step == HANDSHAKE_DONE) == !changed);
    return !changed;
}

void target_make_seeds(SeedSink *sink)
{
    Buffer seed = {0};
    for (int step = 0; step < 4; step++) {
        script_begin(&seed, 0);
        script_put(&seed, (uint8_t[HANDSHAKE_MESSAGE_BYTES_MAX]){0}, HANDSHAKE_MESSAGE_BYTES_MAX);
    }
    sink(script_bytes(&seed));
    buffer_release(&seed);
}
