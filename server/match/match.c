#include "server/match/match.h"

#include <stdlib.h>

#include "server/match/departure.h"
#include "server/match/fill_ins.h"
#include "server/match/match_state.h"
#include "server/match/staging.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/base/text.h"
#include "shared/game/map/catalogue.h"

enum {
    DEFAULT_MAX_CLIENTS = 32,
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
                          .allow_spectators = true};
}

int match_peer_limit(int max_clients)
{
    return max_clients + max_clients / 2 + SPARE_PEERS;
}

static MatchOptions without_text(MatchOptions options)
{
    options.name = options.motd = options.password = NULL;
    options.wall_layer = options.skill = options.brain = NULL;
    options.rotation_count = 0;
    return options;
}

Match *match_create(const MatchOptions *options, Transport *transport, Error *error)
{
    REQUIRE(options->max_clients >= 0 && options->max_clients <= MATCH_CLIENTS_MAX);
    REQUIRE(options->bots >= 0 && options->bots <= MATCH_BOTS_MAX);
    Match *match = NEW(Match);
    match->options = without_text(*options);
    text_copy(match->name, sizeof match->name, options->name != NULL ? options->name : "");
    text_copy(match->motd, sizeof match->motd, options->motd != NULL ? options->motd : "");
    match->transport = transport;
    match->paused = options->paused;
    match->seat_count = options->max_clients + fill_ins_seat_count(options);
    match->clients = NEW_ARRAY(Client *, transport_peer_limit(transport));
    match->seats = NEW_ARRAY(Seat, match->seat_count);
    match->inputs = NEW_ARRAY(Input, match->seat_count);
    match->players = NEW_ARRAY(MatchPlayer, match->seat_count);
    match->bulletin.standings = NEW_ARRAY(Standing, match->seat_count);
    match->bulletin.tuning = options->tuning;
    match->fog = fog_create();
    match->history = history_create(schema_of_entities());
    programme_init(&match->programme, options);

    if (!fill_ins_init(&match->fill_ins, options, error) || !staging_open(match, error)) {
        match_destroy(match);
        return NULL;
    }
    gate_init(&match->gate, options->password);
    fill_ins_balance(match);
    return match;
}

void match_destroy(Match *match)
{
    if (match == NULL) {
        return;
    }
    FOR_EACH_CLIENT (client, match) {
        client_destroy(client);
    }
    for (int seat = 0; seat < match->seat_count; seat++) {
        if (match->seats[seat].bot != NULL) {
            bot_destroy(match->seats[seat].bot);
        }
    }
    history_destroy(match->history);
    fog_destroy(match->fog);
    if (match->world != NULL) {
        world_destroy(match->world);
        map_destroy(match->map);
    }
    map_blob_release(&match->map_blob);
    programme_release(&match->programme);
    free(match->bulletin.standings);
    free(match->players);
    free(match->inputs);
    free(match->seats);
    free(match->clients);
    free(match);
}

void match_close(Match *match, uint64_t now_ns)
{
    match->now_ns = now_ns;
    FOR_EACH_CLIENT (client, match) {
        departure_dismiss(match, client, REFUSAL_SHUTDOWN);
    }
    transport_flush(match->transport, now_ns);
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
    return match->counters.clients == 0 && world_is_idle(match->world);
}

bool match_has_connections(const Match *match)
{
    PeerId first = 0;
    return match->counters.held_seats > 0 || match_next_client(match, &first) != NULL;
}

World *match_world(Match *match)
{
    return match->world;
}

MatchCounters match_counters(const Match *match)
{
    MatchCounters counters = match->counters;
    counters.bots = match->fill_ins.count;
    counters.entities = fog_entity_count(match->fog);
    return counters;
}

const Violation *match_violations(const Match *match, int *count)
{
    *count = match->violation_count;
    return match->violations;
}
