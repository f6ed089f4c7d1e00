/* A real match and real sessions, on a simulated clock and network. */
#pragma once

#include <string.h>

#include "protocol/session/session.h"
#include "protocol/transport/virtual_network.h"
#include "server/match/match.h"
#include "shared/bot/bot.h"
#include "tests/support/check.h"

enum { RIG_GUESTS_MAX = 130 };

#define RIG_TICK_NS (UINT64_C(1000000000) / TICK_HZ)
#define SECONDS(count) ((int)((count)*TICK_HZ))

typedef struct Guest Guest;

/* A client, which draws a frame and sends `input` at a pace of its own. */
struct Guest {
    Transport *transport;
    Session *session; /* NULL once it has crashed. */
    Bot *bot;         /* If set, it chooses the input. */
    Input input;
    const View *view;
    bool stalled;
    uint64_t frame_ns;
    uint64_t next_frame_ns;
    void (*on_view)(Guest *guest, const View *view);
    void *context;
};

typedef struct {
    VirtualNetwork *network;
    Transport *transport;
    Match *match; /* NULL if the test plays the server. */
    uint64_t now_ns;
    bool server_stalled;
    Guest guests[RIG_GUESTS_MAX];
    int guest_count;
} Rig;

/* A deathmatch with no warm-up, no protection, no end and live spectators, with its invariants
 * checked. */
MatchOptions rig_options(const char *map);

/* With NULL there is a listening transport but no match. */
Rig *rig_create(const MatchOptions *options);

/* Fails the test if an invariant broke or any snapshot mismatched. */
void rig_destroy(Rig *rig);

/* The link has these faults in each direction. */
Transport *rig_add_transport(Rig *rig, Faults faults);
Guest *rig_add_guest(Rig *rig, SessionOptions options, Faults faults);

/* Takes the transport over. */
Guest *rig_add_guest_on(Rig *rig, SessionOptions options, Transport *transport);

/* On a perfect link, from a machine that another guest may share. */
Guest *rig_add_guest_at(Rig *rig, uint32_t ip, SessionOptions options);

/* Adds a guest, and runs until it plays. */
Guest *rig_join(Rig *rig, const char *name, Faults faults);

void rig_run(Rig *rig, int ticks);

/* Fails the test if the guest is not in that phase within so many ticks. Returns how many it took.
 */
int rig_await(Rig *rig, Guest *guest, SessionPhase phase, int ticks_max);

void guest_crash(Guest *guest);
void guest_set_faults(Guest *guest, Faults faults);
int guest_seat(const Guest *guest);

/* As the server has them. */
const PlayerInfo *rig_standing(Rig *rig, const Guest *guest);
OwnState rig_own_state(Rig *rig, const Guest *guest);
Vec2 rig_position(Rig *rig, const Guest *guest);

/* Steers the guest to a place across open floor, and leaves it standing there. */
void rig_walk_to(Rig *rig, Guest *guest, Vec2 place);

EntityId rig_spawn(Rig *rig, EntityKind kind, Vec2 position);

#define PERFECT_LINK ((Faults){0})
#define LINK_OF_PING_MS(ping) ((Faults){.latency_ms = (ping) / 2.0})

#define assert_says(guest, words) \
    assert_non_null(strstr(session_status((guest)->session)->text, words))
