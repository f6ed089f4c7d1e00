/* Records that are sealed, and then delivered in any order, any number of times, with any changes.
 * A part is an action, a record's number, and its text or the bits to flip. Only what was sealed
 * may open, and only once. */
#include "protocol/secure/record.h"
#include "shared/base/require.h"
#include "tests/fuzz/kit/script.h"
#include "tests/fuzz/target.h"

enum { RECORDS_MAX = 128, TEXT_BYTES = 24, RECORD_BYTES = TEXT_BYTES + 20 };
enum { SEAL, DELIVER = CHANNEL_COUNT };

typedef struct {
    Channel channel;
    uint8_t text[TEXT_BYTES];
    uint8_t bytes[RECORD_BYTES];
    size_t size;
    bool opened;
} Record;

static bool deliver(RecordLayer *layer, Channel channel, Record *records, int count, Bytes part)
{
    const Record *chosen = &records[script_take_byte(&part) % count];
    const size_t size = (chosen->size + (size_t)script_take_byte(&part)) % RECORD_BYTES;
    uint8_t bytes[RECORD_BYTES];
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(chosen->bytes[i] ^ script_take_byte(&part));
    }
    uint8_t text[RECORD_BYTES];
    const size_t length = record_open(layer, channel, bytes, size, text);
    bool was_sealed = false;
    for (Record *record = records; record < records + count && length > 0; record++) {
        if (record->channel == channel && record->size == size &&
            memcmp(record->bytes, bytes, size) == 0) {
            REQUIRE(!record->opened && length == TEXT_BYTES &&
                    memcmp(text, record->text, length) == 0);
            was_sealed = record->opened = true;
        }
    }
    REQUIRE(was_sealed == (length > 0));
    return was_sealed;
}

bool target_run(Bytes input)
{
    const uint8_t secret[RECORD_KEY_BYTES] = {0};
    RecordLayer sender;
    RecordLayer receiver;
    record_layer_init(&sender, secret, ROLE_CLIENT);
    record_layer_init(&receiver, secret, ROLE_SERVER);
    Record records[RECORDS_MAX] = {0};
    int count = 0;
    bool opened = false;
    for (Bytes part; script_next(&input, &part);) {
        const int action = script_take_byte(&part);
        const Channel channel = (Channel)(action % CHANNEL_COUNT);
        if ((action & DELIVER) && count > 0) {
            opened |= deliver(&receiver, channel, records, count, part);
        } else if (count < RECORDS_MAX) {
            Record *record = &records[count++];
            script_take(&part, record->text, TEXT_BYTES);
            record->channel = channel;
            record->size = record_seal(&sender, channel, record->text, TEXT_BYTES, record->bytes);
        }
    }
    return opened;
}

void target_make_seeds(SeedSink *sink)
{
    Buffer seed = {0};
    for (int i = 0; i < 8; i++) {
        script_begin(&seed, SEAL + i % CHANNEL_COUNT);
        script_begin(&seed, DELIVER + i % CHANNEL_COUNT);
        script_put_byte(&seed, i);
    }
    sink(script_bytes(&seed));
    buffer_release(&seed);
}
