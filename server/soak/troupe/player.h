/* One bot as a client: a brain on the real session code, watched for what must not happen to it. */
#pragma once

#include "protocol/session/session.h"
#include "server/soak/plan/plan.h"
#include "server/soak/troupe/stuck.h"
#include "server/soak/troupe/tally.h"
#include "server/soak/troupe/uplink.h"

/* What the bots of one run have in common. */
typedef struct {
    const Plan *plan;
    Results *results;
    uint64_t start_ns;
    PasswordCache password_cache;
} RunContext;

typedef struct {
    RunContext *run;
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
    bool is_reconnecting; /* After a drop that has been reported. */
    bool has_failed;
    Error refusal; /* Why it never joined. */
} Player;

bool player_open(Player *player, RunContext *run, int index, Route route, Error *error);

/* Leaves the match first. */
void player_close(Player *player);

void player_join(Player *player, Token token, uint64_t now_ns);

/* With a goodbye, or without one as in a crash. Each returns the token for its seat. */
Token player_leave(Player *player);
Token player_vanish(Player *player);

/* Receives, thinks and sends. NULL while it has nothing new to look at. */
const View *player_frame(Player *player, uint64_t now_ns);

bool player_is_playing(const Player *player);

/* It plays, and its view trails the newest tick of any bot by no more than its link explains. */
bool player_is_in_step(const Player *player, Tick newest_tick);

/* Takes a bot that has never played out of the run, and notes how far it got as its `refusal`. */
void player_give_up_joining(Player *player);

/* Records a violation, and takes the bot out of the run. */
void player_fail(Player *player, const char *invariant, const char *detail);
