/* A made-up world of entities that come, go and change at random, sent over a lossy link. */
#include <stdlib.h>
#include <string.h>

#include "protocol/snapshot/frame_delta.h"
#include "protocol/snapshot/snapshot_receiver.h"
#include "protocol/snapshot/snapshot_sender.h"
#include "shared/base/memory.h"
#include "shared/math/rng.h"
#include "tests/support/check.h"

enum {
    SLOTS_MAX = 1000,
    WIDTH_MAX = FIELD_COUNT + 1,
    DATAGRAM_BYTES = 1200,
};

typedef struct {
    EntityId id;
    bool alive;
    int32_t fields[WIDTH_MAX];
} Thing;

typedef struct {
    Rng rng;
    Schema schema;
    Tick tick;
    int slot_count;
    float upheaval;  /* The chance that a thing dies, is born or leaps, on each tick. */
    float stillness; /* And the chance that its row stays exactly as it is. */
    Thing things[SLOTS_MAX];
    uint16_t slots[SLOTS_MAX];
    OwnState own;
    SentEntityCache *history;
    DeltaCache *deltas;
    Frame truth[SNAPSHOT_BASE_AGE_LIMIT];
    SnapshotSender sender;
    SnapshotReceiver *receiver;
    uint8_t bytes[DATAGRAM_BYTES];
    size_t size;
    SnapshotReport report;
    Snapshot snapshot;
} Line;

static Line *line_create(uint64_t seed, int slot_count, float upheaval, Tick first_tick)
{
    Line *line = NEW(Line);
    line->rng = rng_make(seed);
    line->schema = *schema_of_entities();
    line->tick = first_tick;
    line->slot_count = slot_count;
    line->upheaval = upheaval;
    line->history = sent_entity_cache_create(&line->schema);
    line->deltas = delta_cache_create(line->history);
    line->receiver = snapshot_receiver_create();
    snapshot_receiver_restart(line->receiver, first_tick);
    for (int slot = 0; slot < slot_count; slot++) {
        line->things[slot] = (Thing){.id = 1U << 16 | (uint32_t)slot, .alive = true};
        int32_t *fields = line->things[slot].fields;
        fields[FIELD_KIND] = slot < 32 ? KIND_PLAYER : KIND_GUARD;
        fields[FIELD_X] = rng_below(&line->rng, 100000);
        fields[FIELD_Y] = rng_below(&line->rng, 100000);
        fields[FIELD_HEALTH] = 1 + rng_below(&line->rng, 100);
    }
    line->own.body = line->things[0].id;
    return line;
}

static void line_destroy(Line *line)
{
    for (int i = 0; i < COUNT_OF(line->truth); i++) {
        frame_release(&line->truth[i]);
    }
    delta_cache_destroy(line->deltas);
    sent_entity_cache_destroy(line->history);
    snapshot_sender_release(&line->sender);
    snapshot_receiver_destroy(line->receiver);
    free(line);
}

static void stir(Line *line, Thing *thing)
{
    Rng *rng = &line->rng;
    int32_t *fields = thing->fields;
    /* Some stand for longer than the history lasts, and some repeat a row that says they move. */
    if (thing->id != line->own.body && rng_chance(rng, line->stillness)) {
        if (entity_id_slot(thing->id) % 2 == 0) {
            fields[FIELD_STEP_X] = fields[FIELD_STEP_Y] = 0;
        }
        return;
    }
    for (int axis = 0; axis < 2; axis++) {
        fields[FIELD_STEP_X + axis] = rng_below(rng, 201) - 100;
        fields[FIELD_X + axis] =
            (int32_t)((uint32_t)fields[FIELD_X + axis] + (uint32_t)fields[FIELD_STEP_X + axis]);
    }
    if (thing->id == line->own.body) {
        return;
    }
    if (rng_chance(rng, line->upheaval)) {
        fields[rng_below(rng, line->schema.field_count)] =
            (int32_t)((uint32_t)rng_next(rng) >> rng_below(rng, 32));
    }
    fields[FIELD_FACING] = rng_below(rng, 3600);
    fields[FIELD_LAUNCH_TICK] &= 0xFFFF;
    if (rng_chance(rng, line->upheaval)) {
        thing->alive = rng_chance(rng, 0.7F);
        thing->id += 1U << 16;
    }
}

/* Steps the world, and writes the snapshot of what is in view. */
static void line_send(Line *line)
{
    sent_entity_cache_begin(line->history, ++line->tick);
    Frame *frame = &line->truth[line->tick % COUNT_OF(line->truth)];
    frame_reset(frame, line->tick, line->schema.field_count);
    int slot_count = 0;
    for (int slot = 0; slot < line->slot_count; slot++) {
        Thing *thing = &line->things[slot];
        stir(line, thing);
        if (thing->alive) {
            frame_add(frame, thing->id, thing->fields);
            sent_entity_cache_add(line->history, thing->id, thing->fields);
        }
        if (slot == 0 || !rng_chance(&line->rng, line->upheaval)) {
            line->slots[slot_count++] = (uint16_t)slot;
        }
    }
    line->own.pawn.x_mm = rng_below(&line->rng, 100000);
    line->own.pawn.weapons[WEAPON_DECOY].spent_ticks = rng_below(&line->rng, 3);
    ChosenEntity entities[SNAPSHOT_ENTITIES_MAX];
    const SnapshotContent content = {entities,
                                     snapshot_choose(&line->sender, line->history, line->slots,
                                                     slot_count, &line->own, entities),
                                     .own = line->own};
    BitWriter writer = bit_writer(line->bytes, sizeof line->bytes);
    line->report = snapshot_send(&line->sender, line->deltas, &content, &writer);
    line->size = bits_written_bytes(&writer);
    line->slots[slot_count] = UINT16_MAX;
}

static SnapshotResult line_receive(Line *line)
{
    return snapshot_receive(line->receiver, line->bytes, line->size, &line->snapshot);
}

static void line_acknowledge(Line *line)
{
    Tick tick;
    if (snapshot_receiver_newest(line->receiver, &tick)) {
        baseline_history_acknowledge(&line->sender.baselines, tick);
    } else {
        baseline_history_disown(&line->sender.baselines, tick);
    }
}

/* Each entity is exactly as it was on the tick that it claims to date from, and is in view. */
static void assert_true_to_the_world(const Line *line)
{
    const Frame *frame = line->snapshot.frame;
    assert_int_equal(frame->tick, line->tick);
    assert_memory_equal(&line->snapshot.own, &line->own, sizeof line->own);
    const uint16_t *in_view = line->slots;
    for (int i = 0; i < frame->count; i++) {
        FrameEntry entry = frame->entries[i];
        const Frame *truth = &line->truth[(frame->tick - entry.age) % COUNT_OF(line->truth)];
        int index = frame_find(truth, entry.id);
        assert_true(index >= 0);
        assert_memory_equal(frame_row(frame, i), frame_row(truth, index),
                            (size_t)truth->width * sizeof(int32_t));
        while (*in_view < entity_id_slot(entry.id)) {
            in_view++;
        }
        assert_int_equal(*in_view, entity_id_slot(entry.id));
    }
}

static int count_in_view(const Line *line)
{
    int count = 0;
    for (const uint16_t *slot = line->slots; *slot != UINT16_MAX; slot++) {
        count += line->things[*slot].alive;
    }
    return count;
}

static void run_lossy(Line *line, int ticks, float loss, float lost_acknowledgements)
{
    for (int tick = 0; tick < ticks; tick++) {
        line_send(line);
        if (!rng_chance(&line->rng, loss)) {
            assert_int_equal(line_receive(line), SNAPSHOT_ACCEPTED);
            assert_true_to_the_world(line);
            assert_true(line->snapshot.partial || line->report.deferred > 0 ||
                        line->snapshot.frame->count == count_in_view(line));
        }
        if (!rng_chance(&line->rng, lost_acknowledgements)) {
            line_acknowledge(line);
        }
    }
}

TEST(what_is_decoded_is_what_the_world_held)
{
    static const Tick STARTS[] = {0, (1 << 16) - 100, UINT32_MAX - 100};
    for (int seed = 0; seed < 18; seed++) {
        Line *line = line_create((uint64_t)seed, 5 + seed * seed, 0.05F, STARTS[seed % 3]);
        run_lossy(line, 200, 0.1F * (float)(seed % 5), seed % 2 == 0 ? 0.3F : 0.95F);
        line_destroy(line);
    }
}

TEST(things_that_stand_still_stay_true_however_long_they_stand)
{
    for (int seed = 0; seed < 6; seed++) {
        Line *line = line_create((uint64_t)seed, 60, 0.02F, UINT32_MAX - 300);
        line->stillness = seed % 2 == 0 ? 0.995F : 0.7F;
        run_lossy(line, 5 * SNAPSHOT_BASE_AGE_LIMIT, 0.1F, seed < 3 ? 0.2F : 0.985F);
        line_destroy(line);
    }
}

TEST(more_entities_than_a_client_may_hold_still_make_one_datagram)
{
    Line *line = line_create(1, SLOTS_MAX - 1, 0.001F, 0);
    run_lossy(line, 150, 0.05F, 0.5F);
    assert_true(line->report.deferred >= SLOTS_MAX - 50 - SNAPSHOT_ENTITIES_MAX);
    line_destroy(line);
}

TEST(with_32_players_and_100_creatures_nothing_waits_over_6_ticks)
{
    Line *line = line_create(2, 132, 0, 0);
    Tick sent_tick[132] = {0};
    int deferred = 0;
    for (int tick = 0; tick < 200; tick++) {
        line_send(line);
        deferred += line->report.deferred;
        assert_int_equal(line_receive(line), SNAPSHOT_ACCEPTED);
        const Frame *frame = line->snapshot.frame;
        for (int i = 0; i < frame->count; i++) {
            Tick *sent = &sent_tick[entity_id_slot(frame->entries[i].id)];
            *sent = frame->entries[i].age == 0 ? frame->tick : *sent;
        }
        for (int slot = 0; slot < 132; slot++) {
            assert_true(frame->tick - sent_tick[slot] <= 6);
        }
        assert_true(line->report.longest_wait_ticks <= 6);
        if (tick % 12 == 11) {
            line_acknowledge(line);
        }
    }
    assert_true(deferred > 0);
    line_destroy(line);
}

TEST(a_repeated_or_overtaken_snapshot_is_ignored)
{
    Line *line = line_create(3, 10, 0.05F, 0);
    run_lossy(line, 5, 0, 0);
    line_send(line);
    uint8_t overtaken[DATAGRAM_BYTES];
    size_t size = line->size;
    memcpy(overtaken, line->bytes, size);
    line_send(line);
    assert_int_equal(line_receive(line), SNAPSHOT_ACCEPTED);
    assert_int_equal(line_receive(line), SNAPSHOT_IGNORED);
    assert_int_equal(snapshot_receive(line->receiver, overtaken, size, &line->snapshot),
                     SNAPSHOT_IGNORED);
    run_lossy(line, 5, 0, 0);
    line_destroy(line);
}

TEST(a_base_two_seconds_old_gives_way_to_a_full_snapshot)
{
    Line *line = line_create(4, 10, 0.05F, 0);
    run_lossy(line, 5, 0, 0);
    run_lossy(line, SNAPSHOT_BASE_AGE_LIMIT - 1, 0, 1);
    assert_false(line->report.full);
    run_lossy(line, 1, 0, 1);
    assert_true(line->report.full);
    line_destroy(line);
}

TEST(a_flipped_bit_is_caught_and_answered_with_a_full_snapshot)
{
    Line *line = line_create(5, 20, 0.05F, 0);
    for (int round = 0; round < 300; round++) {
        run_lossy(line, 2, 0, 0);
        line_send(line);
        /* Within the entities: after the head, and before the checksum. */
        int bit = 48 + rng_below(&line->rng, (int)line->size * 8 - 48 - 32);
        line->bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_int_equal(line_receive(line), SNAPSHOT_MISMATCHED);
        line_acknowledge(line);
        run_lossy(line, 1, 0, 0);
        assert_true(line->report.full);
    }
    line_destroy(line);
}

TEST(a_cut_snapshot_is_never_accepted)
{
    Line *line = line_create(6, 20, 0.05F, 0);
    line_send(line);
    for (size_t size = 0; size < line->size; size++) {
        assert_int_not_equal(snapshot_receive(line->receiver, line->bytes, size, &line->snapshot),
                             SNAPSHOT_ACCEPTED);
    }
    assert_int_equal(line_receive(line), SNAPSHOT_ACCEPTED);
    line_destroy(line);
}

TEST(a_motion_that_follows_a_motion_is_no_schema)
{
    Schema schema = *schema_of_entities();
    assert_true(schema_is_valid(&schema) && schema_is_valid(schema_of_own_state()));
    schema.fields[FIELD_X].source = FIELD_Y;
    assert_false(schema_is_valid(&schema));
}

TEST(steady_motion_costs_one_bit)
{
    EntityState before = {.x_mm = 5000, .step_x_mm = 73, .step_y_mm = -20, .action_ticks = 4};
    EntityState after = {.x_mm = 5730, .y_mm = -200, .step_x_mm = 73, .step_y_mm = -20};
    uint8_t bytes[64];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    RowCodec codec = row_codec(schema_of_entities());
    frame_delta_write_update(&writer, &codec, (RowBase){before.fields, 10, 99}, after.fields);
    assert_int_equal(writer.bit_count, 1);
}

TEST(whole_frames_come_back_from_their_deltas)
{
    Line *line = line_create(8, 300, 0.2F, 0);
    Frame decoded[2] = {{0}};
    for (int i = 1; i < 50; i++) {
        line_send(line);
        const Frame *base = &decoded[i % 2];
        const Frame *frame = &line->truth[line->tick % COUNT_OF(line->truth)];
        size_t capacity = frame_delta_bytes_max(base, frame);
        BitWriter writer = bit_writer(NEW_ARRAY(uint8_t, capacity), capacity);
        frame_delta_write(&writer, &line->schema, base, frame);
        BitReader reader = bit_reader(writer.data, bits_written_bytes(&writer));
        Frame *got = &decoded[1 - i % 2];
        assert_true(frame_delta_read(&reader, sent_entity_cache_codec(line->history), base,
                                     frame->tick, got));
        assert_int_equal(got->count, frame->count);
        assert_memory_equal(got->entries, frame->entries, (size_t)got->count * sizeof(FrameEntry));
        assert_memory_equal(got->fields, frame->fields,
                            (size_t)got->count * sizeof(int32_t[FIELD_COUNT]));
        free(writer.data);
    }
    frame_release(&decoded[0]);
    frame_release(&decoded[1]);
    line_destroy(line);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_decoded_is_what_the_world_held),
        cmocka_unit_test(things_that_stand_still_stay_true_however_long_they_stand),
        cmocka_unit_test(more_entities_than_a_client_may_hold_still_make_one_datagram),
        cmocka_unit_test(with_32_players_and_100_creatures_nothing_waits_over_6_ticks),
        cmocka_unit_test(a_repeated_or_overtaken_snapshot_is_ignored),
        cmocka_unit_test(a_base_two_seconds_old_gives_way_to_a_full_snapshot),
        cmocka_unit_test(a_flipped_bit_is_caught_and_answered_with_a_full_snapshot),
        cmocka_unit_test(a_cut_snapshot_is_never_accepted),
        cmocka_unit_test(a_motion_that_follows_a_motion_is_no_schema),
        cmocka_unit_test(steady_motion_costs_one_bit),
        cmocka_unit_test(whole_frames_come_back_from_their_deltas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
