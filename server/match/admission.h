/* How a connection becomes a player or a spectator, and how it ends. A call that takes a client may
 * dismiss it, and so free it. */
#pragma once

#include "server/match/admin_gate.h"
#include "server/match/bot_manager.h"
#include "server/match/replication.h"

typedef struct Admission Admission;

/* All are borrowed. */
typedef struct {
    ClientTable *clients;
    PlayerList *players;
    TeamBalance *teams;
    BotManager *bots;
    MapVote *vote;
    Replication *replication;
    World *world;
    const MatchHooks *hooks;
    MatchCounters *counters;
    const uint64_t *now_ns;
    AdminGate *admins;
} MatchModules;

Admission *admission_create(const MatchOptions *options, const MatchModules *modules);
void admission_destroy(Admission *admission);

/* Takes the name, the message and who may join. Nobody who is here is put out. */
void admission_set_terms(Admission *admission, const MatchOptions *options);
int admission_max_clients(const Admission *admission);

/* From now on only those whose seats are held get in. */
void admission_close_doors(Admission *admission);

/* A player gives up their seat, and watches. */
void admission_unseat(Admission *admission, Client *client);

void admission_set_invitation(Admission *admission, const Invitation *invitation);

void admission_take_hello(Admission *admission, Client *client, const Hello *hello);

/* Dismisses those who are too slow, and settles claims to seats. */
void admission_review(Admission *admission);

/* We end it, and say why. */
void admission_dismiss(Admission *admission, Client *client, Refusal reason);

/* It has ended already. */
void admission_note_departure(Admission *admission, Client *client, Refusal reason);
