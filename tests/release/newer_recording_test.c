/* A recording by a server with one more entity field, kind, event, message, part of a tick and kind
 * of block. It is put together here as that server would. */
#include "protocol/recording/stored_map.h"
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/replay/replay.h"
#include "protocol/messages/message.h"
#include "protocol/recording/block.h"
#include "protocol/recording/reader.h"
#include "protocol/recording/tick_parts.h"
#include "protocol/snapshot/frame_delta.h"
#include "shared/platform/file_source.h"
#include "tests/support/check.h"

enum {
    TICKS = 30,
    GUARD = 1 << 16,
    DRAGON = 1 << 16 | 1,
    LENGTH_ORDER = 7,
    PART_BYTES = 1024,
};

static void write_block(FILE *file, BlockHeader header, const void *plain, size_t plain_bytes)
{
    header.plain_bytes = (uint32_t)plain_bytes;
    size_t size = 0;
    uint8_t *packed = block_pack(header, plain, &size);
    assert_int_equal(fwrite(packed, 1, size, file), size);
    free(packed);
}

static void write_with_length(BitWriter *writer, const void *bytes, size_t size)
{
    bits_write_unsigned(writer, (uint32_t)size, LENGTH_ORDER);
    bits_write_bytes(writer, bytes, size);
}

static void write_messages(BitWriter *part, const Schema *schema, Tick tick)
{
    bits_write_unsigned(part, MESSAGE_KIND_COUNT, LENGTH_ORDER);
    write_with_length(part, "news", 4);
    if (tick == 1) {
        message_write(part, &(Message){.kind = MESSAGE_ENTITY_SCHEMA, .schema = *schema});
        message_write(part,
                      &(Message){.kind = MESSAGE_OWN_SCHEMA, .schema = *schema_of_own_state()});
        message_write(part, &(Message){.kind = MESSAGE_TUNING, .tuning = {"dragon.wingspan", 12}});
    }
    for (int known = 0; known <= 1; known++) {
        Event event = {.kind = known ? EVENT_ALARM : EVENT_KIND_COUNT, .tick = tick};
        message_write(part, &(Message){.kind = MESSAGE_EVENT, .event = event});
    }
}

/* A guard walks east at 3 m/s, beside a creature of an unknown kind. */
static void write_tick(BitWriter *block, const Schema *schema, Frame *known, int tick)
{
    int32_t guard[FIELD_COUNT + 1] = {[FIELD_KIND] = KIND_GUARD,
                                      [FIELD_X] = 1000 + 50 * tick,
                                      [FIELD_Y] = 5000,
                                      [FIELD_STEP_X] = 50,
                                      [FIELD_COUNT] = tick};
    int32_t dragon[FIELD_COUNT + 1] = {[FIELD_KIND] = KIND_COUNT, [FIELD_COUNT] = -tick * tick};
    Frame frame = {.tick = (Tick)tick, .width = schema->field_count};
    frame_add(&frame, GUARD, guard);
    frame_add(&frame, DRAGON, dragon);

    uint8_t bytes[PART_COUNT][PART_BYTES];
    BitWriter parts[PART_COUNT];
    for (int part = 0; part < PART_COUNT; part++) {
        parts[part] = bit_writer(bytes[part], PART_BYTES);
    }
    write_messages(&parts[PART_MESSAGES], schema, frame.tick);
    frame_delta_write(&parts[PART_ENTITIES], schema, known, &frame);
    frame_delta_write_end(&parts[PART_PLAYERS]);
    bits_write_unsigned(block, PART_COUNT + 1, LENGTH_ORDER);
    for (int part = 0; part < PART_COUNT; part++) {
        write_with_length(block, bytes[part], bits_written_bytes(&parts[part]));
    }
    write_with_length(block, "weather", 7);
    frame_release(known);
    *known = frame;
}

static void write_recording(FILE *file, int field_count)
{
    uint8_t bytes[TICKS * PART_BYTES];
    recording_header_write(bytes);
    assert_int_equal(fwrite(bytes, RECORDING_HEADER_BYTES, 1, file), 1);
    Map *map = map_create("yard", 20, 20);
    MapBlob blob = stored_map_pack(map);
    write_block(file, (BlockHeader){.kind = BLOCK_MAP}, blob.data, blob.size);
    map_blob_release(&blob);
    map_destroy(map);
    write_block(file, (BlockHeader){.kind = BLOCK_MAP_COPY + 1}, "commentary", 10);

    Schema schema = *schema_of_entities();
    schema.fields[FIELD_COUNT] = (FieldCoding){PREDICT_SAME, 0, true, 2, 2};
    schema.field_count = field_count;
    BitWriter block = bit_writer(bytes, sizeof bytes);
    Frame known = {0};
    for (int tick = 1; tick <= TICKS; tick++) {
        write_tick(&block, &schema, &known, tick);
    }
    BlockHeader header = {.kind = BLOCK_KEY_TICKS,
                          .tick_count = TICKS,
                          .first_tick = 1,
                          .frame_checksum = frame_checksum(&known)};
    write_block(file, header, bytes, bits_written_bytes(&block));
    write_block(file, (BlockHeader){.kind = BLOCK_END}, NULL, 0);
    frame_release(&known);
}

static void assert_plays_with(int field_count)
{
    char path[] = "/tmp/sightline-newer-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "wb");
    write_recording(file, field_count);
    assert_int_equal(fclose(file), 0);
    RecordingSummary summary;
    Error error;
    assert_true(recording_check(file_source_open(path, &error), &summary, &error));
    assert_true(summary.ticks == TICKS && !summary.truncated);

    Replay *replay = replay_open(file_source_open(path, &error), &error);
    replay_view(replay);
    for (int tick = 2; tick <= TICKS; tick++) {
        replay_advance(replay, 1.0001 / TICK_HZ);
        const View *view = replay_view(replay);
        assert_near(view_find(view, GUARD)->position.x, 1 + 0.05 * tick, 0.001);
        assert_near(view_find(view, GUARD)->facing_deg, 0, 0);
        assert_int_equal(view_find(view, DRAGON)->kind, KIND_COUNT);
        assert_true(view->event_count == 1 && view->events[0].kind == EVENT_ALARM);
    }
    replay_close(replay);
    unlink(path);
}

TEST(it_is_whole_and_shows_all_that_we_know_of)
{
    assert_plays_with(FIELD_COUNT + 1);
}

TEST(fields_that_its_writer_did_not_have_are_zero)
{
    assert_plays_with(FIELD_FACING);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_whole_and_shows_all_that_we_know_of),
        cmocka_unit_test(fields_that_its_writer_did_not_have_are_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
