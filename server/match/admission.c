#include "server/match/admission.h"

#include <string.h>

#include "server/match/bulletin.h"
#include "server/match/departure.h"
#include "server/match/fill_ins.h"
#include "server/match/map_feed.h"
#include "server/match/roll.h"
#include "shared/base/require.h"

/* A client is heard from at least ten times a second. One this quiet has crashed, if someone
 * else comes with its token. */
#define CRASHED_AFTER_NS (SECOND_NS / 2)

/* What it sent before it crashed may still arrive for this long after its successor's hello. */
#define STRAGGLERS_NS (SECOND_NS / 4)

static bool may_enter(const Match *match, const Client *client, Refusal *refusal)
{
    const MatchHooks *hooks = &match->options.hooks;
    if (client->hello.newest_version < PROTOCOL_VERSION_OLDEST) {
        *refusal = REFUSAL_CLIENT_TOO_OLD;
    } else if (client->hello.oldest_version > PROTOCOL_VERSION_NEWEST) {
        *refusal = REFUSAL_SERVER_TOO_OLD;
    } else if (hooks->admits != NULL && !hooks->admits(hooks->context, client->address)) {
        *refusal = REFUSAL_BANNED;
    } else if (client->hello.spectate && !match->options.allow_spectators) {
        *refusal = REFUSAL_NO_SPECTATORS;
    } else {
        return true;
    }
    return false;
}

static void start_claiming(Match *match, Client *client)
{
    client_enter(client, CLIENT_CLAIMING, match->now_ns);
    admission_settle(match, client);
}

void admission_take_hello(Match *match, Client *client, const Hello *hello)
{
    client->hello = *hello;
    Refusal refusal;
    if (!may_enter(match, client, &refusal)) {
        departure_dismiss(match, client, refusal);
    } else if (match->gate.locked) {
        client->challenge = password_challenge(&match->gate.key);
        client_enter(client, CLIENT_PROVING, match->now_ns);
        client_send(client, match->transport,
                    &(Message){.kind = MESSAGE_CHALLENGE, .challenge = client->challenge});
    } else {
        start_claiming(match, client);
    }
}

void admission_take_proof(Match *match, Client *client, const Proof *proof)
{
    Guess guess = {client->address.ip, &client->challenge, proof};
    Refusal refusal;
    if (gate_accepts(&match->gate, guess, match->now_ns, &refusal)) {
        start_claiming(match, client);
    } else {
        departure_dismiss(match, client, refusal);
    }
}

static void welcome(Match *match, Client *client)
{
    Message message = {.kind = MESSAGE_WELCOME};
    message.welcome = (Welcome){
        .version = min_int(client->hello.newest_version, PROTOCOL_VERSION_NEWEST),
        .pawn_revision = PAWN_RULES_REVISION,
        .seat = client->seat,
        .seat_count = match->seat_count,
        .token = client->seat != SEAT_NONE ? match->seats[client->seat].token : (Token){{0}},
    };
    memcpy(message.welcome.server_name, match->name, sizeof match->name);
    memcpy(message.welcome.motd, match->motd, sizeof match->motd);
    Transport *transport = match->transport;
    client_send(client, transport, &message);
    client_send(client, transport,
                &(Message){.kind = MESSAGE_ENTITY_SCHEMA, .schema = *schema_of_entities()});
    client_send(client, transport,
                &(Message){.kind = MESSAGE_OWN_SCHEMA, .schema = *schema_of_own_state()});
    bulletin_brief(match, client);
}

static UniqueName choose_name(const Match *match, const Hello *hello)
{
    const char *nameless = hello->spectate ? "Spectator" : "Player";
    return roll_free_name(match, hello->name[0] != '\0' ? hello->name : nameless);
}

static void admit(Match *match, Client *client, int seat, bool returning)
{
    client->seat = seat;
    if (seat != SEAT_NONE) {
        match->seats[seat].client = client;
        memcpy(client->name, world_standings(match->world)[seat].name, NAME_BYTES);
    } else {
        memcpy(client->name, choose_name(match, &client->hello).text, NAME_BYTES);
        match->counters.spectators++;
    }
    match->counters.clients++;
    match->counters.joins += !returning;
    match->counters.rejoins += returning;
    welcome(match, client);
    map_feed_offer(match, client);
    fill_ins_balance(match);

    MatchPlayer player = roll_describe_client(match, client);
    CALL_HOOK(match, on_join, &player, returning);
}

static void admit_newcomer(Match *match, Client *client)
{
    if (match->counters.clients + match->counters.held_seats >= match->options.max_clients) {
        departure_dismiss(match, client, REFUSAL_FULL);
        return;
    }
    int seat = SEAT_NONE;
    if (!client->hello.spectate) {
        seat = world_reserve(match->world, choose_name(match, &client->hello).text);
        REQUIRE(seat != SEAT_NONE);
        match->seats[seat].token = token_draw();
    }
    admit(match, client, seat, false);
}

static int seat_of_token(const Match *match, const Hello *hello)
{
    if (hello->spectate || !token_is_set(hello->token)) {
        return SEAT_NONE;
    }
    for (int seat = 0; seat < match->seat_count; seat++) {
        if (token_equal(match->seats[seat].token, hello->token)) {
            return seat;
        }
    }
    return SEAT_NONE;
}

/* Two windows on one machine share a name, and so a token. The second must not push the first out,
 * so a seat changes hands only if its connection has gone quiet. */
void admission_settle(Match *match, Client *client)
{
    int seat = seat_of_token(match, &client->hello);
    Client *holder = seat != SEAT_NONE ? match->seats[seat].client : NULL;
    if (seat == SEAT_NONE ||
        (holder != NULL && holder->heard_ns > client->phase_since_ns + STRAGGLERS_NS)) {
        admit_newcomer(match, client);
        return;
    }
    if (holder != NULL) {
        if (match->now_ns - holder->heard_ns < CRASHED_AFTER_NS) {
            return;
        }
        departure_dismiss(match, holder, REFUSAL_REPLACED);
    }
    match->seats[seat].held = false;
    match->counters.held_seats--;
    admit(match, client, seat, true);
}
