/* The part of match.h in which the host speaks to players, mutes, moves and removes them. */
#include "server/match/chat.h"
#include "server/match/match.h"
#include "server/match/match_state.h"
#include "server/match/player_name.h"
#include "shared/base/text.h"

void match_say(Match *match, const char *text)
{
    const ChatLine line = chat_line_of_server(text);
    CALL_HOOK(&match->hooks, on_chat, &line);
    chat_deliver(&match->clients, match->world, &line);
}

static const MatchPlayer *find_present(Match *match, const char *name)
{
    int count = 0;
    const MatchPlayer *players = match_players(match, &count);
    for (int i = 0; i < count; i++) {
        if (player_name_matches(players[i].name, name)) {
            return &players[i];
        }
    }
    return NULL;
}

const MatchPlayer *match_find_player(Match *match, const char *name)
{
    const MatchPlayer *present = find_present(match, name);
    return present != NULL ? present : player_list_find_leaver(match->players, name);
}

bool match_kick(Match *match, const char *name, Refusal reason, Error *error)
{
    const MatchPlayer *player = find_present(match, name);
    if (player == NULL) {
        return error_set(error, "nobody here is named \"%s\"", name);
    }
    if (player->bot) {
        return error_set(error, "\"%s\" is a fill-in bot: lower the number of bots instead", name);
    }
    FOR_EACH_CLIENT (client, &match->clients) {
        if (client_is_admitted(client) && player_name_matches(client->name, name)) {
            admission_dismiss(match->admission, client, reason);
            return true;
        }
    }
    if (player_list_seat_state(match->players, player->seat) == SEAT_HELD) {
        player_list_free_seat(match->players, player->seat);
    }
    return true;
}

static Client *find_client(const Match *match, int id, Error *error)
{
    FOR_EACH_CLIENT (client, &match->clients) {
        if (client_is_admitted(client) && client->id == id) {
            return client;
        }
    }
    error_set(error, "that player is a bot, or is not connected");
    return NULL;
}

void match_give_reason(Match *match, int id, const char *reason)
{
    Error absent;
    Client *client = find_client(match, id, &absent);
    Message message = {.kind = MESSAGE_FAREWELL};
    if (client != NULL && text_copy(message.farewell, sizeof message.farewell, reason) > 0) {
        client_send(client, &message);
        client->has_farewell = true;
    }
}

bool match_mute(Match *match, int id, bool muted, const char *reason, Error *error)
{
    Client *client = find_client(match, id, error);
    if (client == NULL) {
        return false;
    }
    client->muted = muted;
    Error notice;
    error_set(&notice, "The host has %s you%s%s", muted ? "muted" : "unmuted",
              reason[0] != '\0' ? ": " : ".", reason);
    chat_tell(client, notice.text);
    return true;
}

bool match_set_team(Match *match, int id, Team team, Error *error)
{
    Client *client = find_client(match, id, error);
    if (client == NULL) {
        return false;
    }
    if (!world_has_two_teams(match->world)) {
        return error_set(error, "this mode has no teams to choose from");
    }
    if (client->seat == SEAT_NONE) {
        return error_set(error, "%s is watching, and must join again to play", client->name);
    }
    team_balance_assign(match->teams, client->seat, team);
    chat_tell(client, "The host has chosen your team.");
    return true;
}

bool match_make_spectator(Match *match, int id, Error *error)
{
    Client *client = find_client(match, id, error);
    if (client == NULL) {
        return false;
    }
    if (client->seat == SEAT_NONE) {
        return error_set(error, "%s is watching already", client->name);
    }
    admission_unseat(match->admission, client);
    chat_tell(client, "The host has moved you to the spectators.");
    return true;
}

int match_kick_host(Match *match, Host host, Refusal reason)
{
    int removed = 0;
    HeldSeat held = {.seat = SEAT_NONE};
    while (player_list_next_held(match->players, &held)) {
        if (host_equal(held.address.host, host)) {
            player_list_free_seat(match->players, held.seat);
            removed++;
        }
    }
    FOR_EACH_CLIENT (client, &match->clients) {
        if (host_equal(client->address.host, host) && client->phase != CLIENT_PARTING) {
            removed += client_is_admitted(client);
            admission_dismiss(match->admission, client, reason);
        }
    }
    return removed;
}
