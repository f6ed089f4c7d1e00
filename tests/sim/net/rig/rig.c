#include "tests/sim/net/rig/rig.h"

#include <stdlib.h>

#include "shared/base/memory.h"

enum {
    SEED = 7,
    JOIN_TICKS_MAX = 30 * TICK_HZ,
};

MatchOptions rig_options(const char *map)
{
    MatchOptions options = match_options_defaults();
    options.seed = SEED;
    options.rotation[0] = (RoundSetup){map, true, MODE_DEATHMATCH};
    options.check_invariants = true;
    options.spectator_delay_ticks = 0;
    options.tuning.round_warmup = 0;
    options.tuning.round_protection = 0;
    options.tuning.round_length = 86400;
    options.tuning.deathmatch_score_limit = 100000;
    return options;
}

Rig *rig_create(const MatchOptions *options)
{
    Rig *rig = NEW(Rig);
    rig->now_ns = RIG_TICK_NS;
    rig->network = virtual_network_create(SEED);
    rig->transport = virtual_transport_create(
        rig->network,
        (TransportOptions){.listen = true, .peer_limit = match_peer_limit(RIG_GUESTS_MAX)});
    if (options != NULL) {
        Error error;
        rig->match = match_create(options, rig->transport, &error);
        if (rig->match == NULL) {
            fail_msg("%s", error.text);
        }
    }
    return rig;
}

void rig_destroy(Rig *rig)
{
    for (int i = 0; i < rig->guest_count; i++) {
        Guest *guest = &rig->guests[i];
        if (guest->session != NULL) {
            assert_int_equal(session_stats(guest->session).snapshots_mismatched, 0);
        }
        guest_crash(guest);
        if (guest->bot != NULL) {
            bot_destroy(guest->bot);
        }
    }
    if (rig->match != NULL) {
        int count;
        const Violation *violations = match_violations(rig->match, &count);
        if (count > 0) {
            fail_msg("%s: %s", violations[0].invariant, violations[0].detail);
        }
        match_destroy(rig->match);
    }
    transport_destroy(rig->transport);
    virtual_network_destroy(rig->network);
    free(rig);
}

Transport *rig_add_transport(Rig *rig, Faults faults)
{
    Transport *transport = virtual_transport_create(
        rig->network, (TransportOptions){.peer_limit = SESSION_PEER_LIMIT});
    virtual_transport_set_faults(transport, faults, faults);
    return transport;
}

Guest *rig_add_guest_on(Rig *rig, SessionOptions options, Transport *transport)
{
    assert_true(rig->guest_count < RIG_GUESTS_MAX);
    Guest *guest = &rig->guests[rig->guest_count++];
    guest->transport = transport;
    if (options.server.port == 0) {
        options.server = transport_address(rig->transport);
    }
    guest->session = session_create(&options, guest->transport, rig->now_ns);
    guest->frame_ns = RIG_TICK_NS;
    /* No two screens refresh together. */
    guest->next_frame_ns = rig->now_ns + RIG_TICK_NS * (uint64_t)(rig->guest_count * 5 % 17) / 17;
    return guest;
}

Guest *rig_add_guest(Rig *rig, SessionOptions options, Faults faults)
{
    return rig_add_guest_on(rig, options, rig_add_transport(rig, faults));
}

Guest *rig_add_guest_at(Rig *rig, uint32_t ip, SessionOptions options)
{
    const TransportOptions machine = {.address.host = host_from_ipv4(ip),
                                      .peer_limit = SESSION_PEER_LIMIT};
    return rig_add_guest_on(rig, options, virtual_transport_create(rig->network, machine));
}

Guest *rig_join(Rig *rig, const char *name, Faults faults)
{
    Guest *guest = rig_add_guest(rig, (SessionOptions){.name = name, .patient = true}, faults);
    rig_await(rig, guest, SESSION_PLAYING, JOIN_TICKS_MAX);
    return guest;
}

static void draw_frame(Guest *guest, uint64_t now_ns)
{
    guest->next_frame_ns += guest->frame_ns;
    if (guest->stalled) {
        return;
    }
    session_update(guest->session, now_ns, guest->input);
    guest->view = session_view(guest->session, now_ns);
    if (guest->view != NULL && guest->bot != NULL) {
        guest->input = bot_think(guest->bot, guest->view);
    }
    if (guest->view != NULL && guest->on_view != NULL) {
        guest->on_view(guest, guest->view);
    }
}

static Guest *next_to_draw(Rig *rig, uint64_t before_ns)
{
    Guest *next = NULL;
    for (int i = 0; i < rig->guest_count; i++) {
        Guest *guest = &rig->guests[i];
        if (guest->session != NULL && guest->next_frame_ns < before_ns) {
            next = guest;
            before_ns = guest->next_frame_ns;
        }
    }
    return next;
}

void rig_run(Rig *rig, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        rig->now_ns += RIG_TICK_NS;
        for (Guest *guest; (guest = next_to_draw(rig, rig->now_ns)) != NULL;) {
            draw_frame(guest, guest->next_frame_ns);
        }
        if (rig->match == NULL || rig->server_stalled) {
            continue;
        }
        if (match_is_paused(rig->match)) {
            match_poll(rig->match, rig->now_ns);
        } else {
            match_tick(rig->match, rig->now_ns);
        }
    }
}

int rig_await(Rig *rig, Guest *guest, SessionPhase phase, int ticks_max)
{
    const SessionStatus *status = session_status(guest->session);
    int ticks = 0;
    for (; status->phase != phase; ticks++) {
        if (ticks == ticks_max) {
            fail_msg("still in phase %d, not %d: %s", status->phase, phase, status->text);
        }
        rig_run(rig, 1);
    }
    return ticks;
}

void guest_crash(Guest *guest)
{
    session_destroy(guest->session);
    transport_destroy(guest->transport);
    guest->session = NULL;
    guest->transport = NULL;
    guest->view = NULL;
}

void guest_set_faults(Guest *guest, Faults faults)
{
    virtual_transport_set_faults(guest->transport, faults, faults);
}

int guest_seat(const Guest *guest)
{
    return session_status(guest->session)->seat;
}

const PlayerInfo *rig_standing(Rig *rig, const Guest *guest)
{
    return &world_standings(match_world(rig->match))[guest_seat(guest)];
}

OwnState rig_own_state(Rig *rig, const Guest *guest)
{
    return world_own_state(match_world(rig->match), guest_seat(guest));
}

Vec2 rig_position(Rig *rig, const Guest *guest)
{
    OwnState own = rig_own_state(rig, guest);
    return pawn_position(&own.pawn);
}

void rig_walk_to(Rig *rig, Guest *guest, Vec2 place)
{
    for (int ticks = 0; !vec2_within(rig_position(rig, guest), place, 0.1F); ticks++) {
        assert_true(ticks < SECONDS(60));
        if (guest->view != NULL) {
            Vec2 way = vec2_sub(place, pawn_position(&guest->view->own.pawn));
            input_set_move(&guest->input, vec2_scale(way, 2));
        }
        rig_run(rig, 1);
    }
    input_set_move(&guest->input, vec2(0, 0));
    rig_run(rig, SECONDS(0.5));
}

EntityId rig_spawn(Rig *rig, EntityKind kind, Vec2 position)
{
    Error error;
    Spawn spawn = {.kind = kind, .position = position};
    EntityId id = world_spawn(match_world(rig->match), &spawn, &error);
    assert_int_not_equal(id, ENTITY_NONE);
    return id;
}
