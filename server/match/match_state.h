/* What the files that implement match.h share. Private to them. */
#pragma once

#include "protocol/secure/secure_transport.h"
#include "server/match/admission.h"

struct Match {
    MatchHooks hooks;
    bool check_invariants;
    uint64_t now_ns;
    bool paused;
    MatchCounters counters;
    Violation violations[MATCH_VIOLATIONS_KEPT];
    int violation_count;

    SecureEndpoint *security;
    ClientTable clients;
    MapRotation *rotation;
    World *world;
    Input *inputs; /* By seat. */
    PlayerList *players;
    TeamBalance *teams;
    BotManager *bots;
    Replication *replication;
    Admission *admission;
    AdminGate *admins;

    int first_max_clients;
    int wanted_players;
    bool allow_votes;
    bool has_host;
    bool is_draining;
    bool has_played_last_round;
    int64_t last_round; /* The number of the round that a drain waits for. */
};
