#include "server/match/admission.h"

#include <stdlib.h>
#include <string.h>

#include "server/match/address_quota.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

/* A client is heard from at least ten times a second. One this quiet has crashed, if someone
 * else comes with its token. */
#define CRASHED_AFTER_NS (SECOND_NS / 2)

/* What it sent before it crashed may still arrive for this long after its successor's hello. */
#define STRAGGLERS_NS (SECOND_NS / 4)

/* A disconnection drops what is still on its way. */
#define PARTING_NS (SECOND_NS / 2)

#define HANDSHAKE_DEADLINE_NS (10 * SECOND_NS)
#define LOADING_DEADLINE_NS (30 * SECOND_NS)

enum { UNREAD_BYTES_MAX = 512 * 1024 };

/* A welcome is the work of about 100 microseconds, and hellos can come in crowds. */
static const Rate WELCOME_RATE = {.burst = 8, .interval_ns = SECOND_NS / 480};

struct Admission {
    MatchModules match;
    char server_name[SERVER_NAME_BYTES];
    char motd[MOTD_BYTES];
    int max_clients;
    bool allow_spectators;
    bool doors_are_closed;
    Message invitation;
    RateLimiter welcomes;
};

Admission *admission_create(const MatchOptions *options, const MatchModules *modules)
{
    Admission *admission = NEW(Admission);
    admission->match = *modules;
    admission->invitation.kind = MESSAGE_INVITATION;
    admission_set_terms(admission, options);
    return admission;
}

void admission_set_terms(Admission *admission, const MatchOptions *options)
{
    text_copy(admission->server_name, SERVER_NAME_BYTES,
              options->name != NULL ? options->name : "");
    text_copy(admission->motd, MOTD_BYTES, options->motd != NULL ? options->motd : "");
    admission->max_clients = options->max_clients;
    admission->allow_spectators = options->allow_spectators;
}

int admission_max_clients(const Admission *admission)
{
    return admission->max_clients;
}

void admission_close_doors(Admission *admission)
{
    admission->doors_are_closed = true;
}

void admission_destroy(Admission *admission)
{
    free(admission);
}

void admission_set_invitation(Admission *admission, const Invitation *invitation)
{
    admission->invitation.invitation = *invitation;
    FOR_EACH_CLIENT (client, admission->match.clients) {
        if (client_is_admitted(client)) {
            client_send(client, &admission->invitation);
        }
    }
}

/* The link failed, and the player did not choose to go. */
static bool may_come_back(Refusal reason)
{
    return reason == REFUSAL_TIMEOUT || reason == REFUSAL_TOO_SLOW || reason == REFUSAL_REPLACED;
}

static void leave_match(const MatchModules *match, Client *client, Refusal reason)
{
    if (!client_is_admitted(client)) {
        return;
    }
    const MatchPlayer player = player_list_describe(match->players, client);
    CALL_HOOK(match->hooks, on_leave, &player, reason);
    match->counters->drops += reason != REFUSAL_LEFT && reason != REFUSAL_SHUTDOWN;
    if (client->seat != SEAT_NONE) {
        map_vote_cast(match->vote, client->seat, VOTE_NONE);
    }
    player_list_remove(match->players, client, may_come_back(reason));
    client->seat = SEAT_NONE;
    client->parting_reason = reason;
    client_enter(client, CLIENT_PARTING, *match->now_ns);
    /* A replaced player's successor is about to sit down. */
    if (reason != REFUSAL_REPLACED && reason != REFUSAL_SHUTDOWN) {
        bot_manager_top_up(match->bots);
    }
}

void admission_note_departure(Admission *admission, Client *client, Refusal reason)
{
    leave_match(&admission->match, client, reason);
    client_table_remove(admission->match.clients, client);
}

void admission_dismiss(Admission *admission, Client *client, Refusal reason)
{
    if (client->has_farewell && client_is_admitted(client)) {
        leave_match(&admission->match, client, reason);
        return;
    }
    const bool is_parting = client->phase == CLIENT_PARTING;
    transport_disconnect(client->transport, client->peer,
                         is_parting ? client->parting_reason : reason);
    if (!client_is_admitted(client) && !is_parting && client->admin_id == 0) {
        admission->match.counters->refusals++;
        CALL_HOOK(admission->match.hooks, on_refusal, client->address, reason);
    }
    admission_note_departure(admission, client, reason);
}

static void send_welcome(const Admission *admission, Client *client)
{
    const MatchModules *match = &admission->match;
    Message message = {.kind = MESSAGE_WELCOME};
    message.welcome = (Welcome){
        .seat = client->seat,
        .seat_count = world_seat_count(match->world),
    };
    if (client->seat != SEAT_NONE) {
        message.welcome.token = player_list_token(match->players, client->seat);
    }
    memcpy(message.welcome.server_name, admission->server_name, SERVER_NAME_BYTES);
    memcpy(message.welcome.motd, admission->motd, MOTD_BYTES);
    client_send(client, &message);
}

void admission_unseat(Admission *admission, Client *client)
{
    const MatchModules *match = &admission->match;
    map_vote_cast(match->vote, client->seat, VOTE_NONE);
    player_list_unseat(match->players, client);
    send_welcome(admission, client);
    bot_manager_top_up(match->bots);
    replication_add_client(match->replication, client);
}

static void welcome(Admission *admission, Client *client, bool returning)
{
    const MatchModules *match = &admission->match;
    rate_limiter_take(&admission->welcomes, WELCOME_RATE, *match->now_ns);
    send_welcome(admission, client);
    client_send(client, &admission->invitation);
    transport_admit(client->transport, client->peer);
    bot_manager_top_up(match->bots);
    replication_add_client(match->replication, client);

    match->counters->joins += !returning;
    match->counters->rejoins += returning;
    const MatchPlayer player = player_list_describe(match->players, client);
    CALL_HOOK(match->hooks, on_join, &player, returning);
}

static bool is_full(const Admission *admission)
{
    const PlayerList *players = admission->match.players;
    return player_list_count(players, SEAT_CONNECTED) + player_list_count(players, SEAT_HELD) +
               player_list_count(players, SEAT_LEAVING) + player_list_spectator_count(players) >=
           admission->max_clients;
}

static bool make_room(Admission *admission, const Client *newcomer)
{
    const MatchModules *match = &admission->match;
    UnusedPlace place = {0};
    if (!address_quota_find_place(match->clients, match->players, newcomer, *match->now_ns,
                                  &place)) {
        return false;
    }
    if (place.client != NULL) {
        admission_dismiss(admission, place.client, REFUSAL_FULL);
    } else {
        player_list_free_seat(match->players, place.seat);
    }
    return !is_full(admission);
}

static void admit_newcomer(Admission *admission, Client *client)
{
    if (admission->doors_are_closed) {
        admission_dismiss(admission, client, REFUSAL_DRAINING);
        return;
    }
    /* Its hello may have passed the cap on a claim that has failed. */
    if (!address_quota_allows(admission->match.clients, admission->match.players, client,
                              SEAT_NONE)) {
        admission_dismiss(admission, client, REFUSAL_ADDRESS_FULL);
        return;
    }
    if (is_full(admission) && !make_room(admission, client)) {
        admission_dismiss(admission, client, REFUSAL_FULL);
        return;
    }
    const bool resumed = player_list_add(admission->match.players, client);
    if (client->seat != SEAT_NONE) {
        team_balance_place(admission->match.teams, client->seat, resumed);
    }
    welcome(admission, client, false);
}

static int claimed_seat(const Admission *admission, const Client *client)
{
    return client->hello.spectate
               ? SEAT_NONE
               : player_list_seat_of_token(admission->match.players, client->hello.token);
}

/* Two windows on one machine share a name, and so a token. The second must not push the first out,
 * so a seat changes hands only if its connection has gone quiet. */
static void settle_claim(Admission *admission, Client *client)
{
    if (!rate_limiter_allows(admission->welcomes, WELCOME_RATE, *admission->match.now_ns)) {
        return;
    }
    PlayerList *players = admission->match.players;
    const int seat = claimed_seat(admission, client);
    Client *holder = seat != SEAT_NONE ? player_list_client(players, seat) : NULL;
    if (seat == SEAT_NONE ||
        (holder != NULL && holder->heard_ns > client->phase_since_ns + STRAGGLERS_NS)) {
        admit_newcomer(admission, client);
        return;
    }
    if (holder != NULL) {
        if (*admission->match.now_ns - holder->heard_ns < CRASHED_AFTER_NS) {
            return;
        }
        admission_dismiss(admission, holder, REFUSAL_REPLACED);
    }
    player_list_reclaim(players, client, seat);
    welcome(admission, client, true);
}

static void start_claiming(Admission *admission, Client *client)
{
    client_enter(client, CLIENT_CLAIMING, *admission->match.now_ns);
    settle_claim(admission, client);
}

static bool may_enter(const Admission *admission, const Client *client, Refusal *refusal)
{
    const MatchHooks *hooks = admission->match.hooks;
    if (hooks->admits != NULL && !hooks->admits(hooks->context, client->address)) {
        *refusal = REFUSAL_BANNED;
    } else if (client->hello.spectate && !admission->allow_spectators) {
        *refusal = REFUSAL_NO_SPECTATORS;
    } else if (!address_quota_allows(admission->match.clients, admission->match.players, client,
                                     claimed_seat(admission, client))) {
        *refusal = REFUSAL_ADDRESS_FULL;
    } else {
        return true;
    }
    return false;
}

void admission_take_hello(Admission *admission, Client *client, const Hello *hello)
{
    client->hello = *hello;
    Refusal refusal;
    if (!may_enter(admission, client, &refusal)) {
        admission_dismiss(admission, client, refusal);
    } else {
        start_claiming(admission, client);
    }
}

static uint64_t patience_ns(const Client *client)
{
    switch (client->phase) {
    case CLIENT_PARTING:
        return PARTING_NS;
    case CLIENT_GREETING:
        return client->admin_id != 0 ? UINT64_MAX : HANDSHAKE_DEADLINE_NS;
    case CLIENT_CLAIMING:
        return HANDSHAKE_DEADLINE_NS;
    case CLIENT_LOADING:
        return LOADING_DEADLINE_NS;
    default:
        return UINT64_MAX;
    }
}

void admission_review(Admission *admission)
{
    FOR_EACH_CLIENT (client, admission->match.clients) {
        const uint64_t waited_ns = *admission->match.now_ns - client->phase_since_ns;
        if (waited_ns > patience_ns(client) || client->unread_bytes > UNREAD_BYTES_MAX) {
            admission_dismiss(admission, client, REFUSAL_TOO_SLOW);
        } else if (client->phase == CLIENT_CLAIMING) {
            settle_claim(admission, client);
        }
    }
}
