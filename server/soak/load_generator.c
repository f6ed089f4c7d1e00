#include "server/soak/load_generator.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <uv.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"

enum {
    /* How long a run that is cut short waits for a sign of life, beyond a round trip. */
    GRACE_S = 2,
    WEBRTC_WAIT_S = 30, /* Enough for its handshakes at the longest delay that can be asked for. */
    /* So few fit in memory and in the cache, and are quicker for not taking turns with one. */
    OWN_TERRAINS_MAX = 32,
    /* Hundreds of handshakes in one frame would leave the others to time out. */
    JOINS_PER_FRAME = 16,
    /* Bots see the same moment at slightly different times, and each counts its own events. */
    LINGER_TICKS = TICK_HZ / 2,
};

struct LoadGenerator {
    BotGroup group;
    BotClient **clients;
    int client_count;
    RoundMonitor rounds;
    TickMonitor ticks;
    double stop_s;
    bool joins_reported;
    bool is_done;
};

static ViolationLog *violations_of(const LoadGenerator *load)
{
    return &load->group.results->violations;
}

static bool all_clients(const LoadGenerator *load, bool (*holds)(const BotClient *))
{
    for (int i = 0; i < load->client_count; i++) {
        if (!holds(load->clients[i])) {
            return false;
        }
    }
    return true;
}

static bool has_joined_or_failed(const BotClient *client)
{
    return bot_client_has_joined(client) || bot_client_has_failed(client);
}

/* Failed joins are reported together, because whether anybody got in is the first thing to say. */
static void end_ramp_up(LoadGenerator *load)
{
    if (load->joins_reported) {
        return;
    }
    load->joins_reported = true;
    bool nobody_joined = load->group.results->totals.bots_joined == 0;
    for (int i = 0; i < load->client_count; i++) {
        BotClient *client = load->clients[i];
        bot_client_abandon_join(client);
        if (nobody_joined ? i == 0 : !bot_client_has_joined(client)) {
            violations_add(violations_of(load), "bot_never_joined", 0, "%s: %s",
                           nobody_joined ? "nobody joined" : bot_client_name(client),
                           bot_client_join_error(client));
        }
    }
}

static TickObservation observe(const LoadGenerator *load, double now_s)
{
    TickObservation seen = {.now_s = now_s,
                            .has_snapshot = load->group.results->totals.snapshots_received > 0,
                            .newest_tick = load->group.newest_tick};
    for (int i = 0; i < load->client_count; i++) {
        bot_client_observe(load->clients[i], &seen);
    }
    return seen;
}

/* The command line refuses this where it can, but the map or the server may choose the mode. */
static void check_rounds_can_end(LoadGenerator *load, const View *view)
{
    const Scenario *scenario = load->group.scenario;
    if (mode_info(view->round.mode)->endless && scenario->settings->rounds > 0 &&
        scenario->ticks == 0 && !load->is_done) {
        load->is_done = true;
        load->joins_reported = true;
        violations_add(violations_of(load), "round_overdue", view->tick,
                       "a round of %s never ends: give --duration", mode_name(view->round.mode));
    }
}

static bool is_scenario_complete(const LoadGenerator *load)
{
    const Scenario *scenario = load->group.scenario;
    const Totals *totals = &load->group.results->totals;
    /* A server of ours waits for its first bot, but another may be in mid-round. */
    bool has_part_round = scenario->settings->connect && load->rounds.missed_first_start;
    uint64_t rounds = (uint64_t)scenario->settings->rounds;
    return (scenario->ticks > 0 && totals->ticks >= scenario->ticks) ||
           (rounds > 0 && totals->rounds >= rounds + has_part_round &&
            load->group.newest_tick >= load->rounds.last_end_tick + LINGER_TICKS);
}

static bool is_ending(const LoadGenerator *load)
{
    return load->group.results->stopped_by || is_scenario_complete(load);
}

/* A simulated run can afford to wait for the bots' own deadlines, and one in which nobody can hear
 * the server has to. */
static bool is_out_of_grace(const LoadGenerator *load)
{
    const Scenario *scenario = load->group.scenario;
    const TickMonitor *monitor = &load->ticks;
    double since_s = monitor->started && monitor->newest_s <= load->stop_s
                         ? fmax(load->stop_s, monitor->awaited_since_s)
                         : load->stop_s;
    return load->group.results->stopped_by && !scenario->settings->is_virtual &&
           monitor->last.now_s > since_s + GRACE_S + 2 * scenario_longest_delay_s(scenario);
}

static bool try_to_end(LoadGenerator *load)
{
    TickMonitor *monitor = &load->ticks;
    const Results *results = load->group.results;
    /* A paused server still shows a newcomer one snapshot. */
    bool is_alive =
        !results->stopped_by || (results->totals.ticks > 0 && monitor->newest_s > load->stop_s);
    if (tick_monitor_is_undecided(monitor)) {
        return false;
    }
    if (is_alive && all_clients(load, bot_client_is_accounted_for)) {
        return true;
    }
    if (!is_out_of_grace(load)) {
        return false;
    }
    if (is_alive) {
        for (int i = 0; i < load->client_count; i++) {
            bot_client_check_at_end(load->clients[i]);
        }
    } else if (monitor->started) {
        tick_monitor_report_stall(monitor, violations_of(load));
    }
    return true;
}

/* Churn ends a second before the run does, so that the bots' return is part of it. */
static double time_for_churn_s(const LoadGenerator *load)
{
    uint64_t planned = load->group.scenario->ticks;
    double ticks_left = (double)planned - (double)load->group.results->totals.ticks;
    return is_ending(load) ? 0 : planned > 0 ? ticks_left / TICK_HZ - 1 : INFINITY;
}

static void destroy(LoadGenerator *load)
{
    for (int i = 0; i < load->client_count; i++) {
        bot_client_destroy(load->clients[i]);
    }
    map_cache_release(&load->group.maps);
    free(load->clients);
    free(load);
}

/* Each bot takes a socket or two, and the usual limit is 1,024. */
static void raise_open_file_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

LoadGenerator *load_generator_create(const Scenario *scenario, LoadTarget target, Results *results,
                                     uint64_t now_ns, Error *error)
{
    raise_open_file_limit();
    LoadGenerator *load = NEW(LoadGenerator);
    *load = (LoadGenerator){.group = {.scenario = scenario,
                                      .target = target,
                                      .results = results,
                                      .start_ns = now_ns,
                                      .maps.shares_terrain = scenario->bots > OWN_TERRAINS_MAX},
                            .clients = NEW_ARRAY(BotClient *, scenario->bots),
                            .ticks.lag.jitter_s = scenario->faults.jitter_ms / 1000};
    if (scenario->settings->connect) {
        uint32_t tag = 0; /* Not from the seed, which many hosts may share. */
        REQUIRE(uv_random(NULL, NULL, &tag, sizeof tag, 0, NULL) == 0);
        snprintf(load->group.name_tag, sizeof load->group.name_tag, "%08" PRIx32 "-", tag);
    }
    for (int i = 0; i < scenario->bots; i++) {
        load->clients[i] = bot_client_create(&load->group, i, i / JOINS_PER_FRAME, error);
        if (!load->clients[i]) {
            destroy(load);
            return NULL;
        }
        load->client_count++;
    }
    return load;
}

/* Bots fall back on the WebSocket as browsers do, which must not pass for a test of WebRTC. */
static void check_webrtc_was_used(LoadGenerator *load)
{
    const Totals *totals = &load->group.results->totals;
    if (totals->bots_by_route[ROUTE_WEBRTC] > 0 && totals->snapshots_by_route[ROUTE_WEBRTC] == 0 &&
        load->group.scenario->faults.loss_percent == 0 &&
        load_generator_elapsed_s(load) > WEBRTC_WAIT_S) {
        violations_add(violations_of(load), "webrtc_unused", 0,
                       "no bot's data channel ever opened");
    }
}

void load_generator_destroy(LoadGenerator *load)
{
    end_ramp_up(load);
    check_webrtc_was_used(load);
    destroy(load);
}

void load_generator_step_bot(LoadGenerator *load, int bot, uint64_t now_ns)
{
    const View *view = bot_client_step(load->clients[bot], time_for_churn_s(load), now_ns);
    if (view) {
        round_monitor_update(&load->rounds, view, load->group.results);
        check_rounds_can_end(load, view);
    }
}

void load_generator_end_frame(LoadGenerator *load, uint64_t now_ns)
{
    Results *results = load->group.results;
    TickMonitor *monitor = &load->ticks;
    double now_s = (double)(now_ns - load->group.start_ns) / NS_PER_S;
    results->totals.ticks = monitor->started ? load->group.newest_tick - monitor->first_tick : 0;
    tick_monitor_update(monitor, observe(load, now_s), is_ending(load), &results->violations);
    for (int i = 0; i < load->client_count; i++) {
        bot_client_check_timeouts(load->clients[i], monitor);
    }
    if (load_generator_has_ramped_up(load)) {
        end_ramp_up(load);
    }
    load->is_done = load->is_done || monitor->has_stalled ||
                    all_clients(load, bot_client_has_failed) ||
                    (is_ending(load) && try_to_end(load));
    results_add_sample(results);
}

void load_generator_stop(LoadGenerator *load, const char *cause)
{
    Results *results = load->group.results;
    if (cause && !results->stopped_by && !load->is_done) {
        results->stopped_by = cause;
        load->stop_s = load->ticks.last.now_s;
    }
}

bool load_generator_is_done(const LoadGenerator *load)
{
    return load->is_done;
}

bool load_generator_has_ramped_up(const LoadGenerator *load)
{
    return all_clients(load, has_joined_or_failed);
}

double load_generator_elapsed_s(const LoadGenerator *load)
{
    return load->ticks.newest_s - load->ticks.first_s;
}

FaultProxy *load_generator_relay(const LoadGenerator *load, int bot)
{
    return bot_client_relay(load->clients[bot]);
}
