#include "tests/fuzz/seeds/session.h"

#include <string.h>

#include "protocol/messages/wire.h"
#include "protocol/snapshot/own_row.h"
#include "shared/base/memory.h"
#include "tests/fuzz/kit/venue.h"
#include "tests/fuzz/target.h"
#include "tests/support/puppet/puppet.h"

enum { SEED_TICKS = 18 };

static void put_message(Buffer *seed, Message message)
{
    script_begin(seed, SEND_RELIABLE);
    script_put_message(seed, &message);
}

/* Most of a briefing is tuning, of which a little is enough. */
static void put_messages(Buffer *seed, BitReader reader)
{
    for (Message message; message_read(&reader, &message);) {
        if (message.kind != MESSAGE_TUNING || strncmp(message.tuning.key, "world", 5) == 0) {
            put_message(seed, message);
        }
    }
}

static void put_packet(void *seed, Channel channel, const uint8_t *data, size_t size)
{
    if (channel == CHANNEL_RELIABLE) {
        put_messages(seed, bit_reader(data, size));
    } else {
        script_begin(seed, SEND_UNRELIABLE);
        script_put(seed, data, size);
    }
}

static void put_state(Buffer *seed, const World *world, int seat)
{
    Tick tick = world_tick(world);
    OwnState own = world_own_state(world, seat);
    EntityState state;
    bool has_body = world_capture(world, entity_id_slot(own.body), &state);
    int32_t own_row[OWN_FIELD_COUNT];
    own_row_pack(own_row, &own, has_body ? state.fields : NULL);
    script_begin(seed, SEND_STATE);
    script_put(seed, &tick, sizeof tick);
    script_put(seed, own_row, sizeof own_row);
    for (int slot = 0; slot < world_slot_count(world); slot++) {
        if (world_capture(world, slot, &state)) {
            script_put(seed, &state, sizeof state);
        }
    }
}

static void put_map(Buffer *seed, const Map *map)
{
    MapBlob blob = map_blob_pack(map);
    script_begin(seed, SEND_MAP);
    script_put(seed, blob.data, blob.size);
    map_blob_release(&blob);
}

static void put_map_and_states(Buffer *seed, Venue *venue, int seat)
{
    put_map(seed, world_map(match_world(venue->match)));
    for (int i = 0; i < 2; i++) {
        venue_tick(venue);
        put_state(seed, match_world(venue->match), seat);
        script_begin(seed, WAIT);
        script_put_byte(seed, 3);
    }
}

/* What a real server sends, as deltas. */
static void overhear(Buffer *seed, Venue *venue, Puppet *listener)
{
    for (int i = 0; i < SEED_TICKS; i++) {
        Tick tick = world_tick(match_world(venue->match));
        puppet_update(listener, venue->now_ns);
        if (listener->snapshots > 0) {
            InputPacket packet = {true, tick, tick + 2, .count = 1};
            packet.inputs[0] = (Input){.move_x = 90, .buttons = BUTTON_WEAPON(WEAPON_BLASTER)};
            puppet_send_inputs(listener, &packet);
        }
        venue_tick(venue);
    }
    match_say(venue->match, "hello");
    match_set_paused(venue->match, true);
    match_poll(venue->match, venue->now_ns);
    match_set_paused(venue->match, false);
    match_poll(venue->match, venue->now_ns);
    puppet_update(listener, venue->now_ns);
    put_message(seed, (Message){.kind = MESSAGE_BALLOT, .ballot.open = true});
}

static void make_overheard_seeds(SeedSink *sink)
{
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        MatchOptions options = venue_options();
        options.bots = 2;
        options.password = mode == MODE_TEAMS ? "secret" : NULL;
        options.rotation[0] =
            (RoundSetup){mode_info(mode)->needs != 0 ? "random:16" : "empty:16", true, mode};
        Venue venue = venue_open(&options);
        if (mode_info(mode)->needs == 0) {
            venue_populate(&venue);
        }
        Buffer seed = {0};
        Puppet listener = {venue_create_client_transport(&venue),
                           PUPPET_JOINS,
                           puppet_hello("Ann"),
                           options.password,
                           .tap = put_packet,
                           .tap_context = &seed};
        puppet_connect(&listener, transport_address(venue.transport), venue.now_ns);
        overhear(&seed, &venue, &listener);
        sink(script_bytes(&seed));
        put_map_and_states(&seed, &venue, listener.welcome.seat);
        sink(script_bytes(&seed));
        buffer_release(&seed);
        transport_destroy(listener.transport);
        venue_close(&venue);
    }
}

static void put_extreme_state(Buffer *seed, Tick tick, EntityKind kind, int32_t value)
{
    EntityState states[] = {{.id = 1 << 16}, {.id = 1 << 16 | 1}};
    for (int i = 0; i < COUNT_OF(states); i++) {
        for (int field = 0; field < FIELD_COUNT; field++) {
            states[i].fields[field] = value;
        }
    }
    states[0].kind = KIND_PLAYER;
    states[0].flags = 0;
    states[1].kind = (int32_t)kind;
    int32_t own_row[OWN_FIELD_COUNT] = {
        [OWN_BODY] = (int32_t)states[0].id, [OWN_PUSH_X] = value, [OWN_PUSH_Y] = value};
    script_begin(seed, SEND_STATE);
    script_put(seed, &tick, sizeof tick);
    script_put(seed, own_row, sizeof own_row);
    script_put(seed, states, sizeof states);
    script_begin(seed, WAIT);
    script_put_byte(seed, 1);
}

/* Objects of every role, far outside the map or far too large or small. */
static Map *create_extreme_map(float value)
{
    Map *map = map_create("extreme", 16, 16);
    for (MapRole role = 0; role < MAP_ROLE_COUNT; role++) {
        for (int i = 0; i < 3; i++) {
            MapObject *object =
                map_add_object(map, role, i == 0 ? vec2(5, 5) : vec2(value, -value));
            object->kind = i == 2 ? KIND_BARREL : KIND_CRATE;
            object->size = i == 1 ? vec2(1, 1) : vec2(fabsf(value), fabsf(value));
            object->facing_deg = value;
        }
    }
    return map;
}

static void put_extreme_briefing(Buffer *seed, ModeId mode, float value)
{
    Welcome welcome = {.seat_count = 1};
    put_message(seed, (Message){.kind = MESSAGE_WELCOME, .welcome = welcome});
    Map *map = create_extreme_map(value);
    put_map(seed, map);
    map_destroy(map);
    Round round = {mode, PHASE_PLAY, .phase_end_tick = WIRE_TICK_MAX - 1, .wind = {value, value}};
    put_message(seed, (Message){.kind = MESSAGE_ROUND, .round = round});
    put_message(seed, (Message){.kind = MESSAGE_PLAYER_INFO, .seat.standing.taken = true});
}

/* For each kind, and one that is unknown, every field leaps from end to end of its range. */
static void make_extreme_seeds(SeedSink *sink)
{
    static const int32_t fields[] = {5000, INT32_MAX, INT32_MIN, INT32_MAX, -1, 5000, 5000};
    static const float numbers[] = {0, 1e-38F, WIRE_FLOAT_MAX};
    for (EntityKind kind = KIND_NONE; kind <= KIND_COUNT; kind++) {
        Buffer seed = {0};
        put_extreme_briefing(&seed, (ModeId)(kind % (MODE_COUNT + 1)),
                             numbers[kind % COUNT_OF(numbers)]);
        for (int i = 0; i < COUNT_OF(fields); i++) {
            put_extreme_state(&seed, 100 + 3 * (Tick)i, kind, fields[i]);
        }
        put_extreme_state(&seed, WIRE_TICK_MAX - 1, kind, fields[0]);
        sink(script_bytes(&seed));
        buffer_release(&seed);
    }
}

void target_make_seeds(SeedSink *sink)
{
    make_overheard_seeds(sink);
    make_extreme_seeds(sink);
}
