#include "server/match/match.h"

#include <stdlib.h>

#include "server/match/client_messages.h"
#include "server/match/match_state.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/game/map/catalogue.h"
#include "shared/sim/roster.h"

enum {
    DEFAULT_MAX_CLIENTS = 32,
    DEFAULT_SPECTATOR_DELAY_S = 15,
    SPARE_PEERS = 64,
};

MatchOptions match_options_defaults(void)
{
    return (MatchOptions){.tuning = tuning_defaults(),
                          .rotation = {{.map = CATALOGUE_DEFAULT_MAP}},
                          .rotation_count = 1,
                          .enemies = MAP_ENEMIES_TO_SUIT,
                          .allow_votes = true,
                          .max_clients = DEFAULT_MAX_CLIENTS,
                          .allow_spectators = true,
                          .spectator_delay_ticks = DEFAULT_SPECTATOR_DELAY_S * TICK_HZ};
}

int match_peer_limit(int max_clients)
{
    return max_clients + max_clients / 2 + SPARE_PEERS;
}

static MatchModules modules_of(Match *match)
{
    return (MatchModules){.clients = &match->clients,
                          .players = match->players,
                          .teams = match->teams,
                          .bots = match->bots,
                          .vote = map_rotation_vote(match->rotation),
                          .replication = match->replication,
                          .world = match->world,
                          .hooks = &match->hooks,
                          .counters = &match->counters,
                          .now_ns = &match->now_ns,
                          .admins = match->admins};
}

static void on_map_change(void *context)
{
    const Match *match = context;
    replication_note_map_change(match->replication);
}

static bool admits(void *context, Address address)
{
    const MatchHooks *hooks = &((const Match *)context)->hooks;
    return hooks->admits == NULL || hooks->admits(hooks->context, address);
}

static void on_refusal(void *context, Address address, Refusal reason)
{
    Match *match = context;
    match->counters.refusals++;
    CALL_HOOK(&match->hooks, on_refusal, address, reason);
}

static bool create_modules(Match *match, const MatchOptions *options, Error *error)
{
    const int seat_count = options->max_clients + bot_manager_seat_count(options);
    match->rotation =
        map_rotation_create(options, seat_count, (MapListener){match, on_map_change}, error);
    if (match->rotation == NULL) {
        return false;
    }
    match->world = map_rotation_world(match->rotation);
    match->inputs = NEW_ARRAY(Input, seat_count);
    match->players =
        player_list_create(match->world, &match->clients, &match->hooks, &match->now_ns);
    match->teams = team_balance_create(match->world, match->players);
    match->bots = bot_manager_create(options, match->players, match->teams, error);
    if (match->bots == NULL) {
        return false;
    }
    match->replication = replication_create(&(ReplicationOptions){
        &match->clients, match->players, match->rotation, &match->counters, &match->paused,
        &match->now_ns, options->spectator_delay_ticks, options->workers});
    match->admins =
        admin_gate_create(options->admin_password, &match->clients, &match->hooks, &match->now_ns);
    const MatchModules modules = modules_of(match);
    match->admission = admission_create(options, &modules);
    return true;
}

Match *match_create(const MatchOptions *options, Transport *transport, Error *error)
{
    REQUIRE(options->max_clients >= 0 && options->max_clients <= MATCH_CLIENTS_MAX);
    REQUIRE(options->bots >= 0 && options->bots <= MATCH_BOTS_MAX);
    REQUIRE(options->spectator_delay_ticks <= SPECTATOR_DELAY_MAX_S * TICK_HZ);
    Match *match = NEW(Match);
    match->hooks = options->hooks;
    match->check_invariants = options->check_invariants;
    match->paused = options->paused;
    match->first_max_clients = options->max_clients;
    match->wanted_players = options->bots;
    match->allow_votes = options->allow_votes;
    match->has_host = options->has_host;
    match->security =
        secure_endpoint_create(options->password, (SecureHooks){match, admits, on_refusal});
    if (!create_modules(match, options, error)) {
        match_destroy(match);
        return NULL;
    }
    match_add_transport(match, transport);
    bot_manager_top_up(match->bots);
    return match;
}

void match_add_transport(Match *match, Transport *transport)
{
    client_table_add_transport(&match->clients,
                               secure_transport_create(match->security, transport));
}

void match_destroy(Match *match)
{
    if (match == NULL) {
        return;
    }
    admission_destroy(match->admission);
    admin_gate_destroy(match->admins);
    replication_destroy(match->replication);
    bot_manager_destroy(match->bots);
    team_balance_destroy(match->teams);
    player_list_destroy(match->players);
    map_rotation_destroy(match->rotation);
    client_table_release(&match->clients);
    secure_endpoint_destroy(match->security);
    free(match->inputs);
    free(match);
}

static void receive(Match *match, uint64_t now_ns)
{
    match->now_ns = now_ns;
    const MatchModules modules = modules_of(match);
    client_messages_receive(&modules, match->admission);
    admission_review(match->admission);
}

static void take_inputs(Match *match)
{
    const Tick next = world_tick(match->world) + 1;
    FOR_EACH_CLIENT (client, &match->clients) {
        if (client->phase == CLIENT_PLAYING && client->seat != SEAT_NONE) {
            bool came = input_queue_take(&client->inputs, next, &match->inputs[client->seat]);
            match->counters.missed_inputs += !came && client->inputs.newest_tick != 0;
        }
    }
    bot_manager_take_inputs(match->bots, match->inputs);
}

static void report(Match *match)
{
    match->counters.ticks++;
    if (match->check_invariants) {
        Violation found[MATCH_VIOLATIONS_KEPT];
        const int count = world_check(match->world, found, COUNT_OF(found));
        match->counters.violations += (uint64_t)count;
        for (int i = 0; i < count && match->violation_count < MATCH_VIOLATIONS_KEPT; i++) {
            match->violations[match->violation_count++] = found[i];
        }
    }
    CALL_HOOK(&match->hooks, on_tick, match->world);
}

void match_tick(Match *match, uint64_t now_ns)
{
    receive(match, now_ns);
    take_inputs(match);
    team_balance_review(match->teams);
    world_step(match->world, match->inputs);
    replication_send_tick(match->replication);

    /* What nobody is waiting for comes after the snapshots have left. */
    report(match);
    bot_manager_think(match->bots, replication_fog(match->replication));
    player_list_expire(match->players);
    const Round *round = world_round(match->world);
    if (match->is_draining && round->phase == PHASE_RESULTS) {
        match->has_played_last_round |= !round_is_first_half(round);
        match->last_round = (int64_t)round->number + 1;
    }
    map_rotation_set_voting(match->rotation, match->allow_votes,
                            match->has_host || admin_gate_has_host(match->admins));
    map_rotation_follow(match->rotation, !match->paused);
}

void match_poll(Match *match, uint64_t now_ns)
{
    receive(match, now_ns);
    if (match->paused) {
        player_list_expire(match->players);
    }
    replication_send_between_ticks(match->replication);
}

void match_close(Match *match, uint64_t now_ns)
{
    match->now_ns = now_ns;
    map_rotation_cancel(match->rotation, "the server is stopping");
    report_round_cut_short(&match->hooks, match->world);
    match->hooks.on_round_cut_short = NULL; /* Or the last to go would report it again. */
    FOR_EACH_CLIENT (client, &match->clients) {
        admission_dismiss(match->admission, client, REFUSAL_SHUTDOWN);
    }
    client_table_flush(&match->clients, now_ns);
}

void match_set_paused(Match *match, bool paused)
{
    match->paused = paused;
}

bool match_is_paused(const Match *match)
{
    return match->paused;
}

bool match_is_idle(const Match *match)
{
    return player_list_spectator_count(match->players) == 0 && world_is_idle(match->world);
}

bool match_has_connections(const Match *match)
{
    int first = 0;
    return match_counters(match).held_seats > 0 ||
           client_table_next(&match->clients, &first) != NULL;
}

World *match_world(Match *match)
{
    return match->world;
}

void match_change_map(Match *match, const RoundSetup *setup, Completion completion)
{
    map_rotation_play_map(match->rotation, setup, completion);
}

void match_change_mode(Match *match, ModeId mode, Completion completion)
{
    map_rotation_play_mode(match->rotation, mode, completion);
}

void match_restart(Match *match, Completion completion)
{
    map_rotation_restart(match->rotation, completion);
}

void match_call_lobby(Match *match)
{
    map_rotation_cancel(match->rotation, "the match was called back to its lobby");
    report_round_cut_short(&match->hooks, match->world);
    world_call_lobby(match->world);
}

void match_set_skill(Match *match, SkillId skill)
{
    bot_manager_set_skill(match->bots, skill);
}

/* Bots and clients share the seats that were made at the start. */
bool match_set_bots(Match *match, int players, Error *error)
{
    const MatchCounters counters = match_counters(match);
    const int clients =
        max_int(admission_max_clients(match->admission), counters.clients + counters.held_seats);
    const int room = world_seat_count(match->world) - clients;
    if (clients > match->first_max_clients && players > room) {
        return error_set(error, "with %d clients there are seats for only %d bots", clients, room);
    }
    if (!bot_manager_set_wanted(match->bots, players, error)) {
        return false;
    }
    match->wanted_players = players;
    return true;
}

bool match_set_terms(Match *match, const MatchOptions *options, Error *error)
{
    const int most = min_int(match->first_max_clients + MATCH_EXTRA_CLIENTS_MAX,
                             world_seat_count(match->world) - match->wanted_players);
    if (options->max_clients > most) {
        return error_set(error, "there are seats for only %d clients until a restart", most);
    }
    admission_set_terms(match->admission, options);
    secure_endpoint_set_password(match->security, options->password);
    match->allow_votes = options->allow_votes;
    return true;
}

void match_set_admin_password(Match *match, const char *password)
{
    admin_gate_set_password(match->admins, password);
}

void match_answer_admin(Match *match, uint64_t id, const char *text, size_t length, bool is_last)
{
    admin_gate_answer(match->admins, id, text, length, is_last);
}

void match_play_next(Match *match, Completion completion)
{
    map_rotation_play_next(match->rotation, completion);
}

void match_set_rotation(Match *match, const RoundSetup *setups, int count)
{
    map_rotation_replace(match->rotation, setups, count);
}

int match_upcoming(const Match *match, RoundSetup setups[MATCH_ROTATION_MAX])
{
    return map_rotation_upcoming(match->rotation, setups);
}

void match_drain(Match *match)
{
    if (!match->is_draining) {
        match->last_round = world_round(match->world)->number;
    }
    match->is_draining = true;
    admission_close_doors(match->admission);
}

bool match_is_draining(const Match *match)
{
    return match->is_draining;
}

bool match_is_drained(const Match *match)
{
    const bool is_empty =
        player_list_count(match->players, SEAT_FREE) == world_seat_count(match->world);
    const Round *round = world_round(match->world);
    const bool was_cut_short = round->number > match->last_round;
    return match->is_draining && (match->has_played_last_round || was_cut_short || is_empty ||
                                  round->phase == PHASE_LOBBY);
}

void match_set_invitation(Match *match, const Invitation *invitation)
{
    admission_set_invitation(match->admission, invitation);
}

const char *match_map_name(const Match *match)
{
    return map_rotation_map(match->rotation)->name;
}

const MapBlob *match_stored_map(const Match *match)
{
    return &map_rotation_map(match->rotation)->stored;
}

const MatchPlayer *match_players(Match *match, int *count)
{
    return player_list_all(match->players, count);
}

MatchCounters match_counters(const Match *match)
{
    const PlayerList *players = match->players;
    MatchCounters counters = match->counters;
    counters.spectators = player_list_spectator_count(players);
    counters.clients = player_list_count(players, SEAT_CONNECTED) + counters.spectators;
    counters.held_seats =
        player_list_count(players, SEAT_HELD) + player_list_count(players, SEAT_LEAVING);
    counters.bots = player_list_count(players, SEAT_BOT);
    counters.entities = fog_entity_count(replication_fog(match->replication));
    counters.rounds = map_rotation_rounds_finished(match->rotation);
    return counters;
}

const Violation *match_violations(const Match *match, int *count)
{
    *count = match->violation_count;
    return match->violations;
}
