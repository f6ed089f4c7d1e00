#include "server/app/playtest.h"

#include <stdlib.h>

#include "protocol/transport/virtual_network.h"
#include "server/config/match_config.h"
#include "server/match/match.h"

enum {
    USUAL_BOTS = 4,
    TICK_NS = 1000 * 1000 * 1000 / TICK_HZ,
    ROUND_TICKS_MAX = 20 * 60 * TICK_HZ, /* On average. A map may set a clock of a whole day. */
};

/* A sighting's own place is the watcher's. */
static Vec2 place_of_subject(const World *world, const Event *event)
{
    for (int slot = 0; slot < world_slot_count(world); slot++) {
        EntityReport body;
        if (world_report(world, slot, &body) && body.id == event->subject.id) {
            return vec2((float)body.position.x, (float)body.position.y);
        }
    }
    return event->position;
}

static void on_tick(void *context, const World *world)
{
    Heat *heat = context;
    int count = 0;
    const Event *events = world_events(world, &count);
    for (int i = 0; i < count; i++) {
        const Event *event = &events[i];
        heat->rounds += event->kind == EVENT_ROUND_END;
        if (event->subject.kind == KIND_PLAYER && event->kind == EVENT_SPOTTED) {
            heat_add(heat, HEAT_SEEN, place_of_subject(world, event));
        } else if (event->subject.kind == KIND_PLAYER && event->kind == EVENT_DEATH) {
            heat_add(heat, HEAT_FELL, event->position);
        }
    }
}

static bool play(Match *match, int rounds, const Heat *heat, Error *error)
{
    if (world_round(match_world(match))->mode == MODE_RANGE) {
        return error_set(error, "--heat needs rounds, and range mode has none: give a --mode");
    }
    for (uint64_t tick = 1; heat->rounds < rounds && tick <= (uint64_t)rounds * ROUND_TICKS_MAX;
         tick++) {
        match_tick(match, tick * TICK_NS);
    }
    return true;
}

bool playtest_run(const ServerSettings *settings, MapReport *report, Error *error)
{
    MatchConfig *plan = match_config_create(settings);
    MatchOptions *options = &plan->options;
    RoundSetup setup = {.map = settings->check_map};
    setup.has_mode = settings->mode != NULL && mode_by_name(settings->mode, &setup.mode);
    options->rotation[0] = setup;
    options->rotation_count = 1;
    options->seed = report->seed;
    options->plays_campaign = options->lobby = options->allow_votes = options->paused = false;
    options->bots = settings->bots > 0 ? settings->bots : USUAL_BOTS;
    report->heat = heat_create(report->map);
    options->hooks = (MatchHooks){.context = &report->heat, .on_tick = on_tick};

    VirtualNetwork *network = virtual_network_create(options->seed);
    Transport *transport = virtual_transport_create(
        network,
        (TransportOptions){.listen = true, .peer_limit = match_peer_limit(options->max_clients)});
    Match *match = match_create(options, transport, error);
    const bool played = match != NULL && play(match, settings->heat, &report->heat, error);
    if (match != NULL) {
        match_destroy(match);
    }
    transport_destroy(transport);
    virtual_network_destroy(network);
    free(plan);
    return played;
}
