#include "server/match/player_list.h"

#include <stdlib.h>
#include <string.h>

#include "server/match/player_name.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/sim/roster.h"

enum { LEAVERS_KEPT = 1024 };

/* For this long nobody else gets a leaver's name, so that a ban by that name finds them. */
#define NAME_RESERVED_NS (300 * SECOND_NS)

/* For this long a newcomer from a leaver's address may be that leaver under a new name. */
#define PENALTY_SHARED_NS (60 * SECOND_NS)

typedef struct {
    SeatState state;
    Client *client;
    Token token;
    Address address;
    uint64_t name_skeleton;
    uint64_t held_until_ns;
    bool has_played; /* As of its last client, as is the next. */
    bool muted;
    int id;
} Seat;

typedef struct {
    MatchPlayer player;
    uint64_t name_skeleton;
    Token token;
    bool may_resume; /* Had a seat, and has not come back. */
    bool left_in_play;
    SeatRecord record;
    uint64_t left_ns;
} Leaver;

struct PlayerList {
    World *world;
    const ClientTable *clients;
    const MatchHooks *hooks;
    const uint64_t *now_ns;
    Seat *seats;
    int seat_count;
    int counts[SEAT_LEAVING + 1];
    int spectator_count;
    int last_id;
    MatchPlayer *described;
    Leaver leavers[LEAVERS_KEPT]; /* A ring. */
    uint64_t leavers_ever;
};

PlayerList *player_list_create(World *world, const ClientTable *clients, const MatchHooks *hooks,
                               const uint64_t *now_ns)
{
    PlayerList *list = NEW(PlayerList);
    list->world = world;
    list->clients = clients;
    list->hooks = hooks;
    list->now_ns = now_ns;
    list->seat_count = list->counts[SEAT_FREE] = world_seat_count(world);
    list->seats = NEW_ARRAY(Seat, list->seat_count);
    /* One who is made a spectator may be listed in their old seat too, until the next step. */
    list->described = NEW_ARRAY(MatchPlayer, 2 * list->seat_count);
    return list;
}

void player_list_destroy(PlayerList *list)
{
    if (list != NULL) {
        free(list->described);
        free(list->seats);
        free(list);
    }
}

SeatState player_list_seat_state(const PlayerList *list, int seat)
{
    return list->seats[seat].state;
}

int player_list_count(const PlayerList *list, SeatState state)
{
    return list->counts[state];
}

int player_list_spectator_count(const PlayerList *list)
{
    return list->spectator_count;
}

Token player_list_token(const PlayerList *list, int seat)
{
    return list->seats[seat].token;
}

Client *player_list_client(const PlayerList *list, int seat)
{
    return list->seats[seat].client;
}

static void set_state(PlayerList *list, int seat, SeatState state)
{
    list->counts[list->seats[seat].state]--;
    list->counts[state]++;
    list->seats[seat].state = state;
}

static int leaver_count(const PlayerList *list)
{
    return list->leavers_ever < LEAVERS_KEPT ? (int)list->leavers_ever : LEAVERS_KEPT;
}

/* Age 0 is the latest. */
static int leaver_index(const PlayerList *list, int age)
{
    return (int)((list->leavers_ever - 1 - (uint64_t)age) % LEAVERS_KEPT);
}

static bool has_token_of(const Leaver *leaver, const Client *client)
{
    return token_is_set(leaver->token) && token_equal(leaver->token, client->hello.token);
}

typedef struct {
    const PlayerList *list;
    const Client *client; /* NULL for a bot. */
} NameRequest;

static bool is_reserved(const NameRequest *request, uint64_t skeleton)
{
    const PlayerList *list = request->list;
    const Client *client = request->client;
    for (int age = 0; age < leaver_count(list); age++) {
        const Leaver *leaver = &list->leavers[leaver_index(list, age)];
        if (leaver->name_skeleton == skeleton) {
            const bool is_owner =
                client != NULL && (has_token_of(leaver, client) ||
                                   address_same_host(leaver->player.address, client->address));
            return !is_owner && *list->now_ns - leaver->left_ns < NAME_RESERVED_NS;
        }
    }
    return false;
}

static bool name_is_taken(const void *request, uint64_t skeleton)
{
    const PlayerList *list = ((const NameRequest *)request)->list;
    for (int seat = 0; seat < list->seat_count; seat++) {
        if (list->seats[seat].name_skeleton == skeleton && list->seats[seat].state != SEAT_FREE) {
            return true;
        }
    }
    if (list->spectator_count > 0) {
        FOR_EACH_CLIENT (client, list->clients) {
            if (client_is_spectator(client) && client->name_skeleton == skeleton) {
                return true;
            }
        }
    }
    return is_reserved(request, skeleton);
}

static void sit_down(PlayerList *list, Client *client, int seat)
{
    set_state(list, seat, SEAT_CONNECTED);
    list->seats[seat].client = client;
    list->seats[seat].address = client->address;
    client->seat = seat;
}

static bool is_same_person(const Leaver *leaver, const Client *client)
{
    return has_token_of(leaver, client) ||
           (address_same_host(leaver->player.address, client->address) &&
            leaver->name_skeleton == client->name_skeleton);
}

static Leaver *find_former_self(PlayerList *list, const Client *client)
{
    for (int age = 0; age < leaver_count(list); age++) {
        Leaver *leaver = &list->leavers[leaver_index(list, age)];
        if (leaver->may_resume && is_same_person(leaver, client)) {
            return leaver;
        }
    }
    return NULL;
}

static void share_penalty(SeatRecord *own, const SeatRecord *other)
{
    if (other->round_number == own->round_number) {
        own->respawn_tick =
            other->respawn_tick > own->respawn_tick ? other->respawn_tick : own->respawn_tick;
        memcpy(own->weapons, other->weapons, sizeof own->weapons);
    }
}

/* A new name must not shorten the wait or refill a weapon, and neither does a housemate much harm.
 */
static void share_penalties_of_host(PlayerList *list, const Client *client)
{
    SeatRecord own = world_seat_record(list->world, client->seat);
    for (int age = leaver_count(list) - 1; age >= 0; age--) {
        const Leaver *leaver = &list->leavers[leaver_index(list, age)];
        if (leaver->may_resume && *list->now_ns - leaver->left_ns < PENALTY_SHARED_NS &&
            address_same_host(leaver->player.address, client->address)) {
            share_penalty(&own, &leaver->record);
        }
    }
    for (int seat = 0; seat < list->seat_count; seat++) {
        if (list->seats[seat].state >= SEAT_HELD &&
            address_same_host(list->seats[seat].address, client->address)) {
            const SeatRecord held = world_seat_record(list->world, seat);
            share_penalty(&own, &held);
        }
    }
    world_restore_seat(list->world, client->seat, &own);
}

/* Leaving and coming back must not lift a mute. */
static bool left_muted(const PlayerList *list, const Client *client)
{
    for (int age = 0; age < leaver_count(list); age++) {
        const Leaver *leaver = &list->leavers[leaver_index(list, age)];
        if (is_same_person(leaver, client)) {
            return leaver->player.muted;
        }
    }
    return false;
}

bool player_list_add(PlayerList *list, Client *client)
{
    const bool spectates = client->hello.spectate;
    const PlayerName name =
        player_name_choose(client->hello.name, spectates ? "Spectator" : "Player", name_is_taken,
                           &(NameRequest){list, client});
    memcpy(client->name, name.text, NAME_BYTES);
    client->name_skeleton = name.skeleton;
    client->id = ++list->last_id;
    client->muted = left_muted(list, client);
    if (spectates) {
        list->spectator_count++;
        return false;
    }
    const int seat = world_reserve(list->world, name.text);
    REQUIRE(seat != SEAT_NONE);
    list->seats[seat].token = token_draw();
    list->seats[seat].id = client->id;
    list->seats[seat].name_skeleton = name.skeleton;
    sit_down(list, client, seat);
    Leaver *former = find_former_self(list, client);
    if (former == NULL) {
        share_penalties_of_host(list, client);
        return false;
    }
    former->may_resume = false;
    world_restore_seat(list->world, seat, &former->record);
    return former->left_in_play && former->record.round_number == world_round(list->world)->number;
}

int player_list_seat_of_token(const PlayerList *list, Token token)
{
    for (int seat = 0; seat < list->seat_count && token_is_set(token); seat++) {
        if (list->seats[seat].state != SEAT_LEAVING &&
            token_equal(list->seats[seat].token, token)) {
            return seat;
        }
    }
    return SEAT_NONE;
}

void player_list_reclaim(PlayerList *list, Client *client, int held_seat)
{
    sit_down(list, client, held_seat);
    memcpy(client->name, world_standings(list->world)[held_seat].name, NAME_BYTES);
    client->name_skeleton = list->seats[held_seat].name_skeleton;
    client->has_played = list->seats[held_seat].has_played;
    client->id = list->seats[held_seat].id;
    client->muted = list->seats[held_seat].muted;
}

int player_list_add_bot(PlayerList *list, const char *name)
{
    const PlayerName chosen =
        player_name_choose(name, name, name_is_taken, &(NameRequest){list, NULL});
    const int seat = world_join(list->world, chosen.text, true);
    REQUIRE(seat != SEAT_NONE);
    list->seats[seat].name_skeleton = chosen.skeleton;
    list->seats[seat].id = ++list->last_id;
    set_state(list, seat, SEAT_BOT);
    return seat;
}

static MatchPlayer describe_seat(const PlayerList *list, int seat)
{
    const PlayerInfo *standing = &world_standings(list->world)[seat];
    MatchPlayer player = {.seat = seat,
                          .bot = standing->bot,
                          .away = list->seats[seat].state >= SEAT_HELD,
                          .address = list->seats[seat].address,
                          .team = standing->team,
                          .score = standing->score,
                          .id = list->seats[seat].id,
                          .muted = list->seats[seat].muted};
    memcpy(player.name, standing->name, NAME_BYTES);
    return player;
}

MatchPlayer player_list_describe(const PlayerList *list, const Client *client)
{
    MatchPlayer player = {.seat = SEAT_NONE};
    if (client->seat != SEAT_NONE) {
        player = describe_seat(list, client->seat);
    }
    memcpy(player.name, client->name, NAME_BYTES);
    const PeerInfo link = client_link(client);
    player.ping_ms = link.round_trip_ms;
    player.route = link.route;
    player.fog_margin_m = client->fog_margin_m;
    player.address = client->address;
    player.id = client->id;
    player.muted = client->muted;
    return player;
}

static void remember(PlayerList *list, Leaver leaver)
{
    leaver.left_ns = *list->now_ns;
    list->leavers[list->leavers_ever++ % LEAVERS_KEPT] = leaver;
}

void player_list_free_seat(PlayerList *list, int seat)
{
    const Seat *place = &list->seats[seat];
    if (place->state != SEAT_BOT) {
        remember(list, (Leaver){.player = describe_seat(list, seat),
                                .name_skeleton = place->name_skeleton,
                                .token = place->token,
                                .may_resume = true,
                                .left_in_play = world_round_is_under_way(list->world),
                                .record = world_seat_record(list->world, seat)});
    }
    if (list->counts[SEAT_FREE] == list->seat_count - 1) {
        report_round_cut_short(list->hooks, list->world);
    }
    CALL_HOOK(list->hooks, on_seat_freed, list->world, seat);
    world_leave(list->world, seat);
    set_state(list, seat, SEAT_FREE);
    list->seats[seat] = (Seat){0};
}

void player_list_remove(PlayerList *list, const Client *client, bool hold_seat)
{
    const int seat = client->seat;
    if (seat == SEAT_NONE) {
        remember(list, (Leaver){.player = player_list_describe(list, client),
                                .name_skeleton = client->name_skeleton});
        list->spectator_count--;
        return;
    }
    const bool has_events = world_lose_link(list->world, seat);
    list->seats[seat].client = NULL;
    list->seats[seat].has_played = client->has_played;
    list->seats[seat].muted = client->muted;
    list->seats[seat].held_until_ns = *list->now_ns + MATCH_SEAT_HOLD_S * SECOND_NS;
    if (hold_seat || has_events) {
        set_state(list, seat, hold_seat ? SEAT_HELD : SEAT_LEAVING);
    } else {
        player_list_free_seat(list, seat);
    }
}

void player_list_unseat(PlayerList *list, Client *client)
{
    player_list_remove(list, client, false);
    client->seat = SEAT_NONE;
    client->hello.spectate = true;
    list->spectator_count++;
}

void player_list_expire(PlayerList *list)
{
    if (list->counts[SEAT_HELD] + list->counts[SEAT_LEAVING] == 0) {
        return;
    }
    for (int seat = 0; seat < list->seat_count; seat++) {
        const Seat *place = &list->seats[seat];
        if (place->state == SEAT_LEAVING ||
            (place->state == SEAT_HELD && *list->now_ns >= place->held_until_ns)) {
            player_list_free_seat(list, seat);
        }
    }
}

const MatchPlayer *player_list_all(PlayerList *list, int *count)
{
    *count = 0;
    for (int seat = 0; seat < list->seat_count; seat++) {
        const Client *client = list->seats[seat].client;
        if (list->seats[seat].state != SEAT_FREE) {
            list->described[(*count)++] =
                client != NULL ? player_list_describe(list, client) : describe_seat(list, seat);
        }
    }
    FOR_EACH_CLIENT (client, list->clients) {
        if (client_is_spectator(client)) {
            list->described[(*count)++] = player_list_describe(list, client);
        }
    }
    return list->described;
}

bool player_list_next_held(const PlayerList *list, HeldSeat *held)
{
    for (int seat = held->seat + 1; seat < list->seat_count && list->counts[SEAT_HELD] > 0;
         seat++) {
        if (list->seats[seat].state == SEAT_HELD) {
            *held = (HeldSeat){seat, list->seats[seat].address, list->seats[seat].has_played};
            return true;
        }
    }
    return false;
}

const MatchPlayer *player_list_find_leaver(const PlayerList *list, const char *typed)
{
    for (int age = 0; age < leaver_count(list); age++) {
        const MatchPlayer *player = &list->leavers[leaver_index(list, age)].player;
        if (player_name_matches(player->name, typed)) {
            return player;
        }
    }
    return NULL;
}
