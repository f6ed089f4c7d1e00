/* One bot as a client: a brain on the real session code, with its link's faults, its churn, and the
 * checks of what must not happen to it. */
#pragma once

#include "protocol/session/session.h"
#include "server/soak/bot_link.h"
#include "server/soak/monitors.h"
#include "server/soak/scenario.h"

/* What the bots of one run have in common. */
typedef struct {
    const Scenario *scenario;
    LoadTarget target;
    Results *results;
    uint64_t start_ns;
    char name_tag[10]; /* Sets their names apart from those of other soaks on the same server. */
    Tick newest_tick;  /* That any bot holds. */
    MapCache maps;
    const Bot *first_bot; /* The others share its memory. */
} BotGroup;

typedef struct BotClient BotClient;

/* It starts to join after `delay_frames`. NULL if its socket cannot be opened. */
BotClient *bot_client_create(BotGroup *group, int index, int delay_frames, Error *error);

/* Leaves the match first. */
void bot_client_destroy(BotClient *client);

/* Receives, thinks and sends. Churn starts no fault that would outlast `churn_time_s`. NULL while
 * it has nothing new to look at. */
const View *bot_client_step(BotClient *client, double churn_time_s, uint64_t now_ns);

/* Adds what this bot can tell of the server. */
void bot_client_observe(const BotClient *client, TickObservation *seen);

/* Call once a frame. Fails it if its join is overdue, or its snapshots have stopped. */
void bot_client_check_timeouts(BotClient *client, const TickMonitor *monitor);

/* If it has not played yet, it never will. */
void bot_client_abandon_join(BotClient *client);

/* For when no more time can be given to one that is not accounted for. */
void bot_client_check_at_end(BotClient *client);

bool bot_client_has_joined(const BotClient *client);
bool bot_client_has_failed(const BotClient *client);

/* It is in step with the match, or its absence is a violation already. */
bool bot_client_is_accounted_for(const BotClient *client);

const char *bot_client_name(const BotClient *client);

/* Why it never joined. */
const char *bot_client_join_error(const BotClient *client);

/* Only for ENet on real sockets with faults. Whoever runs the clock must pump it. */
FaultProxy *bot_client_relay(const BotClient *client);
