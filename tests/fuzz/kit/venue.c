#include "tests/fuzz/kit/venue.h"

#include "protocol/session/session.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

MatchOptions venue_options(void)
{
    MatchOptions options = match_options_defaults();
    options.seed = 1;
    options.rotation[0] = (RoundSetup){"empty:16", true, MODE_DEATHMATCH};
    options.rotation_count = 1;
    options.max_clients = 4;
    options.tuning.round_warmup = 0.1F;
    options.tuning.round_protection = 0;
    options.tuning.round_length = 1;
    options.tuning.round_results = 0.2F;
    options.tuning.deathmatch_respawn = 0.1F;
    return options;
}

Venue venue_open(const MatchOptions *options)
{
    Venue venue = {.network = virtual_network_create(1)};
    TransportOptions listening = {.listen = true,
                                  .peer_limit = match_peer_limit(options->max_clients)};
    venue.transport = virtual_transport_create(venue.network, listening);
    Error error;
    venue.match = match_create(options, venue.transport, &error);
    REQUIRE(venue.match != NULL);
    return venue;
}

void venue_close(Venue *venue)
{
    match_close(venue->match, venue->now_ns);
    match_destroy(venue->match);
    transport_destroy(venue->transport);
    virtual_network_destroy(venue->network);
}

void venue_populate(Venue *venue)
{
    Spawn spawns[] = {
        {.kind = KIND_GUARD, .position = {8, 8}},
        {.kind = KIND_BARREL, .position = {6, 9}},
        {.kind = KIND_BALL, .position = {9, 6}},
    };
    spawn_keys_put(&spawns[2].keys, SPAWN_VZ, 2);
    for (int i = 0; i < COUNT_OF(spawns); i++) {
        Error error;
        REQUIRE(world_spawn(match_world(venue->match), &spawns[i], &error) != ENTITY_NONE);
    }
}

Transport *venue_create_client_transport(const Venue *venue)
{
    return virtual_transport_create(venue->network,
                                    (TransportOptions){.peer_limit = SESSION_PEER_LIMIT});
}

void venue_tick(Venue *venue)
{
    venue->now_ns += TICK_NS;
    match_tick(venue->match, venue->now_ns);
}
