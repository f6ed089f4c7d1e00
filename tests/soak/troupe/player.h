/* One bot as a client: a brain on the real session code, watched for what must not happen to it. */
#pragma once

#include "client/session/session.h"
#include "tests/soak/plan/plan.h"
#include "tests/soak/troupe/stuck.h"
#include "tests/soak/troupe/tally.h"
#include "tests/soak/troupe/uplink.h"

typedef struct {
    const Plan *plan;
    Tally tally;
    char name[NAME_BYTES];
    Uplink uplink;
    Bot *bot;
    Session *session;            /* NULL while it is away, and for good once it has failed. */
    const SessionStatus *status; /* The session's, which its hooks may not ask it for. */
    SessionStats counted;
    Input input;
    int frames_to_thought; /* Staggered, so that few bots think on the same frame. */
    StuckWatch stuck;
    Tick newest_tick; /* Of its last snapshot. */
    Tick shown_tick;  /* Of its last view. */
    uint64_t frame_ns;
    bool has_joined;
    bool has_failed;
} Player;

bool player_open(Player *player, const Plan *plan, int index, Route route, Results *results,
                 Error *error);

/* Leaves the match first. */
void player_close(Player *player);

void player_join(Player *player, Token token, uint64_t now_ns);

/* With a goodbye, or without one as in a crash. Each returns the token for its seat. */
Token player_leave(Player *player);
Token player_vanish(Player *player);

/* Receives, thinks and sends. NULL while it has nothing new to look at. */
const View *player_frame(Player *player, uint64_t now_ns);

bool player_is_playing(const Player *player);

/* Records a violation, and takes the bot out of the run. */
void player_fail(Player *player, const char *invariant, const char *detail);
