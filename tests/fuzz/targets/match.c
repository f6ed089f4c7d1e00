/* A whole server core, with bad clients and one honest session that must come to no harm. The first
 * part chooses the match. Each other is an action, the number of a client, and the action's data.
 */
#include <string.h>

#include "protocol/session/session.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "tests/fuzz/kit/expect.h"
#include "tests/fuzz/kit/venue.h"
#include "tests/fuzz/target.h"
#include "tests/support/puppet/puppet.h"

typedef enum {
    CONNECT, /* In place of any earlier connection, which falls silent. */
    SEND_RELIABLE,
    SEND_UNRELIABLE,
    PLAY,
    HANG_UP,
    WAIT,
    ADMINISTER,
    ACTION_COUNT
} Action;

enum {
    PUPPETS = 4,
    TURNS_MAX = 200,
    JOIN_TURNS = 9,
    WAIT_TURN_TICKS = 24,
};

#define PASSWORD "secret"

typedef struct {
    Venue venue;
    const char *password;
    Transport *witness_transport;
    Session *witness;
    Puppet puppets[PUPPETS];
    int turns;
    int snapshots;
} Rig;

static void update_witness(Rig *rig)
{
    session_update(rig->witness, rig->venue.now_ns, (Input){0});
    REQUIRE(session_status(rig->witness)->phase != SESSION_ENDED);
    SessionStats stats = session_stats(rig->witness);
    REQUIRE(stats.snapshots_mismatched == 0 && stats.reconnections == 0);
    for (ChatLine line; session_take_chat(rig->witness, &line);) {
        expect_clean_text(line.text);
    }
}

static void take_turn(Rig *rig)
{
    Venue *venue = &rig->venue;
    update_witness(rig);
    for (int i = 0; i < PUPPETS; i++) {
        Puppet *puppet = &rig->puppets[i];
        if (puppet->transport != NULL) {
            puppet_update(puppet, venue->now_ns);
            rig->snapshots = max_int(rig->snapshots, puppet->snapshots);
        }
    }
    if (match_is_paused(venue->match)) {
        match_poll(venue->match, venue->now_ns += TICK_NS);
    } else {
        venue_tick(venue);
        expect_sound_world(match_world(venue->match));
    }
    rig->turns++;
}

static void take_turns(Rig *rig, int count)
{
    for (int i = 0; i < count; i++) {
        take_turn(rig);
    }
}

static void connect_puppet(Rig *rig, Puppet *puppet, Bytes part)
{
    int traits = script_take_byte(&part);
    Token token = rig->puppets[script_take_byte(&part) % PUPPETS].welcome.token;
    transport_destroy(puppet->transport);
    *puppet = (Puppet){venue_create_client_transport(&rig->venue),
                       (PuppetManners)min_int(traits & 3, PUPPET_JOINS), puppet_hello(""),
                       .password = traits & 4 ? "wrong" : rig->password};
    puppet->hello.spectate = (traits & 8) != 0;
    puppet->hello.token = token;
    script_take(&part, puppet->hello.name, NAME_BYTES - 1);
    puppet_connect(puppet, transport_address(rig->venue.transport), rig->venue.now_ns);
    take_turns(rig, JOIN_TURNS);
}

/* Well-formed inputs, for ticks near enough to count. */
static void play(Rig *rig, Puppet *puppet, Bytes part)
{
    int turns = script_take_byte(&part) % 32;
    Tick lead = (Tick)script_take_byte(&part);
    Tick snapshot_age = (Tick)script_take_byte(&part);
    InputPacket packet = {.has_snapshot = snapshot_age < UINT8_MAX, .count = 1};
    script_take(&part, &packet.inputs[0], sizeof(Input));
    for (int i = 0; i < turns; i++) {
        Tick now = world_tick(match_world(rig->venue.match));
        packet.first_tick = now + lead;
        packet.snapshot_tick = now > snapshot_age ? now - snapshot_age : 0;
        puppet_send_inputs(puppet, &packet);
        take_turn(rig);
    }
}

static void wait_long(Rig *rig, int turns)
{
    for (int i = 0; i < turns; i++) {
        rig->venue.now_ns += WAIT_TURN_TICKS * TICK_NS;
        take_turn(rig);
    }
}

static void administer(Match *match, int order, int value)
{
    Error error;
    if (order == 0) {
        match_set_paused(match, value % 2 != 0);
    } else if (order == 1) {
        match_set_bots(match, value % 5, &error);
    } else if (order == 2) {
        match_change_map(match, &(RoundSetup){"empty:17", true, (ModeId)(value % MODE_COUNT)},
                         (Completion){0});
    } else {
        match_restart(match, (Completion){0});
    }
}

static void act(Rig *rig, Bytes part)
{
    Action action = (Action)(script_take_byte(&part) % ACTION_COUNT);
    int number = script_take_byte(&part) % PUPPETS;
    Puppet *puppet = &rig->puppets[number];
    if (action == WAIT) {
        wait_long(rig, script_take_byte(&part) % 32);
    } else if (action == ADMINISTER) {
        administer(rig->venue.match, number, script_take_byte(&part));
    } else if (action == CONNECT || puppet->transport == NULL) {
        connect_puppet(rig, puppet, part);
    } else if (action == PLAY) {
        play(rig, puppet, part);
    } else if (action == HANG_UP) {
        puppet_disconnect(puppet, 1 + (uint32_t)script_take_byte(&part));
    } else {
        Channel channel = action == SEND_RELIABLE ? CHANNEL_RELIABLE : CHANNEL_UNRELIABLE;
        puppet_send_bytes(puppet, channel, part.data, (size_t)part.size);
    }
    take_turn(rig);
}

static bool forbid_command(void *context, const AdminCaller *caller, const char *line)
{
    (void)context;
    (void)caller;
    REQUIRE(line == NULL);
    return false;
}

static void forbid_login(void *context, const AdminCaller *caller, const Refusal *failure)
{
    (void)context;
    (void)caller;
    REQUIRE(failure != NULL);
}

static MatchOptions take_options(Bytes part)
{
    int traits = script_take_byte(&part);
    MatchOptions options = venue_options();
    options.rotation[0].mode = traits & 1 ? MODE_TEAMS : MODE_DEATHMATCH;
    options.password = traits & 2 ? PASSWORD : NULL;
    options.admin_password = traits & 16 ? NULL : "no puppet knows this";
    options.hooks.on_admin_command = forbid_command;
    options.hooks.on_admin_login = forbid_login;
    options.allow_spectators = (traits & 4) == 0;
    options.first_tick = traits & 8 ? UINT32_MAX - 20 : 0;
    return options;
}

static void expect_sound_roll(Match *match, int max_clients)
{
    MatchCounters counters = match_counters(match);
    REQUIRE(counters.held_seats >= 0 && counters.clients + counters.held_seats <= max_clients);
    int count;
    const MatchPlayer *players = match_players(match, &count);
    REQUIRE(count == counters.clients + counters.held_seats + counters.bots);
    for (int i = 0; i < count; i++) {
        expect_clean_text(players[i].name);
        for (int other = 0; other < i; other++) {
            REQUIRE(strcmp(players[i].name, players[other].name) != 0);
        }
    }
}

bool target_run(Bytes input)
{
    Bytes part = input;
    script_next(&input, &part);
    MatchOptions options = take_options(part);
    Rig rig = {.venue = venue_open(&options)};
    venue_populate(&rig.venue);
    rig.witness_transport = venue_create_client_transport(&rig.venue);
    rig.password = options.password;
    SessionOptions joining = {transport_address(rig.venue.transport), "Ann",
                              .password = rig.password};
    rig.witness = session_create(&joining, rig.witness_transport, rig.venue.now_ns);
    take_turns(&rig, JOIN_TURNS);

    while (rig.turns < TURNS_MAX && script_next(&input, &part)) {
        act(&rig, part);
        expect_sound_roll(rig.venue.match, options.max_clients);
    }

    for (int i = 0; i < PUPPETS; i++) {
        transport_destroy(rig.puppets[i].transport);
    }
    session_destroy(rig.witness);
    transport_destroy(rig.witness_transport);
    venue_close(&rig.venue);
    return rig.snapshots > 0;
}

static void put_action(Buffer *seed, Action action, int number, const char *data)
{
    script_begin(seed, action);
    script_put_byte(seed, number);
    script_put(seed, data, strlen(data));
}

static void put_messages(Buffer *seed)
{
    static const uint8_t guess[HANDSHAKE_MESSAGE_BYTES_MAX] = "quit";
    static const uint8_t opening[3 + HANDSHAKE_NONCE_BYTES] = {PROTOCOL_VERSION, 0, 1};
    const Message messages[] = {
        {.kind = MESSAGE_ADMIN_LOGIN, .bytes = {opening, sizeof opening}},
        {.kind = MESSAGE_ADMIN_RECORD, .bytes = {guess, sizeof guess}},
        {.kind = MESSAGE_ADMIN_LOGIN, .bytes = {opening, sizeof opening}},
        {.kind = MESSAGE_ADMIN_STEP, .bytes = {guess, sizeof guess}},
        {.kind = MESSAGE_SWITCH_TEAM},
        {.kind = MESSAGE_SAY, .chat = {.scope = CHAT_TEAM, .text = "left"}},
        {.kind = MESSAGE_PING, .ping = {3, 4}},
        {.kind = MESSAGE_VOTE, .vote = 1},
        {.kind = MESSAGE_READY, .ready_serial = 1},
    };
    for (int i = 0; i < COUNT_OF(messages); i++) {
        put_action(seed, SEND_RELIABLE, 0, "");
        script_put_message(seed, &messages[i]);
    }
}

/* A spectator and a player want one name, and the player comes back with a token, twice. */
static void make_rivalry_seed(SeedSink *sink)
{
    Buffer seed = {0};
    script_begin(&seed, 0);
    put_action(&seed, CONNECT, 0, "\12\3Bob");
    put_action(&seed, CONNECT, 1, "\2\3Bob");
    put_action(&seed, CONNECT, 1, "\2\1Bob");
    put_action(&seed, WAIT, 0, "\3");
    put_action(&seed, ADMINISTER, 1, "\4");
    put_action(&seed, CONNECT, 2, "\2\1Bob");
    put_action(&seed, WAIT, 0, "\3");
    sink(script_bytes(&seed));
    buffer_release(&seed);
}

void target_make_seeds(SeedSink *sink)
{
    make_rivalry_seed(sink);
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        Buffer seed = {0};
        script_begin(&seed, weapon);
        put_action(&seed, CONNECT, 0, "\2\3Bob");
        put_messages(&seed);
        put_action(&seed, PLAY, 0, "\x14\2\1");
        Input input = {.move_x = 100, .buttons = (uint16_t)BUTTON_WEAPON(weapon), .force = 300};
        script_put(&seed, &input, sizeof input);
        put_action(&seed, ADMINISTER, weapon, "\3");
        put_action(&seed, CONNECT, weapon, "\4\4");
        put_action(&seed, SEND_RELIABLE, weapon, "");
        script_put_message(&seed, &(Message){.kind = MESSAGE_HELLO, .hello = puppet_hello("Ann")});
        put_action(&seed, WAIT, 0, "\3");
        put_action(&seed, HANG_UP, 0, "");
        sink(script_bytes(&seed));
        buffer_release(&seed);
    }
}
