#include "server/soak/bot_client.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/session/session.h"
#include "shared/base/memory.h"
#include "shared/math/hash.h"

/* How far a view may trail the newest snapshot, beyond its link's delay. */
#define IN_STEP_S 0.75

enum {
    JOIN_MAX_S = 90, /* Also for a change of map. */
    STARVED_MAX_S = 15,
};

typedef enum {
    CHURN_STEADY,
    CHURN_FAULTED,
    CHURN_RECOVERING,
} ChurnPhase;

typedef struct {
    Rng rng;
    ChurnPhase phase;
    ChurnKind kind;
    uint64_t due_ns; /* Of the next phase. While it recovers, the deadline. */
    uint64_t faulted_ns;
    Tick last_tick; /* That it held when the fault ended. */
    Token token;
    int seat;
} Churn;

struct BotClient {
    BotGroup *group;
    BotProfile profile;
    char name[NAME_BYTES];
    BotLink link;
    Bot *bot;
    Session *session;            /* NULL while it is away, and for good once it has failed. */
    const SessionStatus *status; /* The session's, which its hooks may not ask it for. */
    SessionStats counted;
    SeenMap seen_map;
    Churn churn;
    int frames_until_join;
    Input input;
    int frames_until_think; /* Staggered, so that few bots think on the same frame. */
    StuckMonitor stuck;
    Tick newest_tick; /* Of its last snapshot. */
    Tick shown_tick;  /* Of its last view. */
    uint64_t frame_ns;
    bool has_joined;
    bool is_reconnecting; /* After a drop that has been reported. */
    bool has_failed;
    Error join_error; /* Why it never joined. */
};

/* ---- The session ---- */

static ViolationLog *violations_of(const BotClient *client)
{
    return &client->group->results->violations;
}

static double age_s(const BotClient *client)
{
    return (double)(client->frame_ns - client->group->start_ns) / 1e9;
}

static bool is_playing(const BotClient *client)
{
    return client->session && client->status->phase == SESSION_PLAYING;
}

/* It plays, and its view trails the newest tick of any bot by no more than its link explains. */
static bool is_in_step(const BotClient *client)
{
    const Scenario *scenario = client->group->scenario;
    Tick slack_ticks = (Tick)((IN_STEP_S + scenario_longest_delay_s(scenario)) * TICK_HZ) +
                       (Tick)scenario->settings->think_every;
    return client->has_joined && is_playing(client) &&
           client->shown_tick + slack_ticks >= client->group->newest_tick;
}

/* The session names the relay, where there is one, but people know only the server's address. */
static Error status_text(const BotClient *client)
{
    Error text;
    const char *said = client->status->text;
    AddressText dialled = address_text(bot_link_peer(&client->link));
    AddressText server = address_text(client->link.target.server);
    const char *at = strstr(said, dialled.text);
    if (!client->link.relay || !at) {
        error_set(&text, "%s", said);
    } else if (client->status->phase == SESSION_ENDED && client->counted.bytes_down == 0) {
        error_set(&text, "No answer from %s", server.text);
    } else {
        error_set(&text, "%.*s%s%s", (int)(at - said), said, server.text,
                  at + strlen(dialled.text));
    }
    return text;
}

static void note_prediction(void *context, float error_m)
{
    const BotClient *client = context;
    histogram_add(&client->group->results->prediction_error_um, (uint64_t)(error_m * 1e6F + 0.5F));
}

static void note_snapshot(void *context, const Frame *frame, const OwnState *own)
{
    (void)own;
    const BotClient *client = context;
    audit_on_snapshot(client->link.target.audit, client->status->seat, frame);
}

static void join(BotClient *client, Token token, uint64_t now_ns)
{
    const SoakSettings *settings = client->group->scenario->settings;
    SessionOptions options = {
        .server = bot_link_peer(&client->link),
        .name = client->name,
        .password = settings->password == NULL && settings->connect != NULL
                        ? getenv("SIGHTLINE_PASSWORD")
                        : settings->password,
        .token = token,
        .maps = &client->group->maps,
        /* Only a mistyped --connect deserves a quick answer. */
        .patient = !settings->connect || client->link.relay ||
                   client->link.faults.loss_percent + client->link.faults.latency_ms > 0 ||
                   client->group->results->totals.bytes_down > 0,
        .hooks = {.context = client,
                  .on_prediction = note_prediction,
                  .on_snapshot = client->link.target.audit ? note_snapshot : NULL},
    };
    client->session =
        session_create(&options, client->link.transport, bot_link_clock_ns(&client->link, now_ns));
    client->status = session_status(client->session);
    client->counted = session_stats(client->session);
    client->seen_map = (SeenMap){0};
    client->frame_ns = now_ns;
}

/* Without a goodbye. Returns the token for its seat. */
static Token crash(BotClient *client)
{
    Token token = client->status->token;
    session_destroy(client->session);
    client->session = NULL;
    client->is_reconnecting = false;
    client->input = (Input){0};
    client->stuck = (StuckMonitor){0};
    return token;
}

static Token leave(BotClient *client)
{
    session_leave(client->session, bot_link_clock_ns(&client->link, client->frame_ns));
    return crash(client);
}

static void retire(BotClient *client)
{
    client->has_failed = true;
    if (client->session) {
        crash(client);
    }
}

/* Records a violation, and takes the bot out of the run. */
static void fail(BotClient *client, const char *invariant, const char *detail)
{
    violations_add(violations_of(client), invariant, client->newest_tick,
                   "%s, %.1f s into the run: %s", client->name, age_s(client), detail);
    retire(client);
}

/* Takes a bot that has never played out of the run, and notes how far it got. */
static void give_up_joining(BotClient *client)
{
    if (!client->session) {
        error_set(&client->join_error, "the run ended before its turn to join");
    } else if (client->counted.bytes_down == 0) {
        error_set(&client->join_error, "no answer from %s in %.1f s",
                  address_text(client->link.target.server).text, age_s(client));
    } else {
        error_set(&client->join_error, "not in the match after %.1f s: %s", age_s(client),
                  status_text(client).text);
    }
    retire(client);
}

static Route route_taken(const BotLink *link, const SessionStats *stats)
{
    bool has_channel = stats->route && strcmp(stats->route, route_names[ROUTE_WEBRTC]) == 0;
    return link->route == ROUTE_WEBRTC && !has_channel ? ROUTE_WEBSOCKET : link->route;
}

static void add_stats(Totals *totals, Route route, const SessionStats *now,
                      const SessionStats *before)
{
    totals->bytes_down += now->bytes_down - before->bytes_down;
    totals->bytes_up += now->bytes_up - before->bytes_up;
    totals->snapshots_received += now->snapshots_received - before->snapshots_received;
    totals->snapshots_by_route[route] += now->snapshots_received - before->snapshots_received;
    totals->snapshots_lost += now->snapshots_lost - before->snapshots_lost;
    totals->snapshots_mismatched += now->snapshots_mismatched - before->snapshots_mismatched;
    totals->frames_interpolated += now->frames_interpolated - before->frames_interpolated;
    totals->frames_extrapolated += now->frames_extrapolated - before->frames_extrapolated;
    totals->frames_frozen += now->frames_frozen - before->frames_frozen;
}

/* Reported as it starts, because the bot may not get back before the group ends. */
static void check_for_drop(BotClient *client)
{
    SessionPhase phase = client->status->phase;
    bool retries_join =
        client->counted.snapshots_received == 0 && client->link.faults.loss_percent > 0;
    bool is_reconnecting = phase == SESSION_RECONNECTING && !retries_join;
    if (is_reconnecting && !client->is_reconnecting) {
        violations_add(violations_of(client), "bot_dropped", client->newest_tick,
                       "%s, %.1f s into the run: it lost its connection", client->name,
                       age_s(client));
    }
    client->is_reconnecting = is_reconnecting;
}

static void handle_session_end(BotClient *client)
{
    bool server_answers = client->group->results->totals.bytes_down > 0;
    if (client->has_joined) {
        fail(client, "bot_dropped", status_text(client).text);
    } else if (client->status->reason == REFUSAL_TIMEOUT && server_answers) {
        join(client, crash(client), client->frame_ns);
    } else {
        client->join_error = status_text(client);
        retire(client);
    }
}

static void check_session(BotClient *client)
{
    SessionStats stats = session_stats(client->session);
    if (stats.snapshots_received > 0) {
        client->newest_tick = stats.newest_tick;
    }
    if (stats.snapshots_mismatched > client->counted.snapshots_mismatched) {
        violations_add(violations_of(client), "snapshot_mismatch", stats.newest_tick,
                       "%s decoded a snapshot that does not match the server's checksum",
                       client->name);
    }
    add_stats(&client->group->results->totals, route_taken(&client->link, &stats), &stats,
              &client->counted);
    client->counted = stats;
    check_for_drop(client);
    if (client->status->phase == SESSION_ENDED) {
        handle_session_end(client);
    }
}

static void play(BotClient *client, const View *view)
{
    client->group->results->totals.bots_joined += !client->has_joined;
    client->has_joined = true;
    client->shown_tick = view->tick;
    results_count_view(client->group->results, client->profile, &client->seen_map, view);
    client->input = bot_think(client->bot, view);
    if (view->round.phase != PHASE_PLAY || client->status->paused ||
        client->group->scenario->settings->think_every > 1) {
        client->stuck = (StuckMonitor){0};
    } else if (stuck_monitor_update(&client->stuck, view, client->input)) {
        violations_add(violations_of(client), "bot_stuck", view->tick,
                       "%s (%s) has tried for 10 s to leave %.1f, %.1f", client->name,
                       brain_name(client->profile.brain), client->stuck.anchor.x,
                       client->stuck.anchor.y);
    }
}

static void release_throw_buttons(Input *input)
{
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        input->buttons &= (uint16_t)(weapon_is_thrown(weapon) ? ~BUTTON_WEAPON(weapon) : ~0U);
    }
}

static const View *update(BotClient *client, uint64_t now_ns)
{
    if (!client->session) {
        return NULL;
    }
    client->group->results->totals.client_us += (now_ns - client->frame_ns) / 1000;
    client->frame_ns = now_ns;
    uint64_t clock_ns = bot_link_clock_ns(&client->link, now_ns);
    session_update(client->session, clock_ns, client->input);
    check_session(client);
    if (client->frames_until_think-- > 0) {
        release_throw_buttons(&client->input);
        return NULL;
    }
    client->frames_until_think = client->group->scenario->settings->think_every - 1;
    const View *view = is_playing(client) ? session_view(client->session, clock_ns) : NULL;
    if (view) {
        session_get_ready(client->session, view);
        play(client, view);
    }
    return view;
}

/* ---- Churn: it leaves, crashes, stalls or loses its link, and must recover ---- */

#define STEADY_MIN_S 2.0F
#define STEADY_MAX_S 40.0F
/* Shorter than the silence that a session bears, so that a stall or a partition excuses no drop. */
#define FAULT_MIN_S 0.5F
#define FAULT_MAX_S 4.0F
#define RESUME_S 2.0
#define REJOIN_S 30.0

static uint64_t after(uint64_t now_ns, double wait_s)
{
    return now_ns + (uint64_t)(wait_s * 1e9);
}

static bool loses_session(ChurnKind kind)
{
    return kind == CHURN_LEAVE || kind == CHURN_CRASH;
}

static void become_steady(Churn *churn, uint64_t now_ns)
{
    churn->phase = CHURN_STEADY;
    churn->due_ns = after(now_ns, rng_range(&churn->rng, STEADY_MIN_S, STEADY_MAX_S));
}

static void start_fault(Churn *churn, BotClient *client, uint64_t now_ns)
{
    int kinds = bot_link_can_partition(&client->link) ? CHURN_KIND_COUNT : CHURN_PARTITION;
    churn->phase = CHURN_FAULTED;
    churn->kind = (ChurnKind)rng_below(&churn->rng, kinds);
    churn->due_ns = after(now_ns, rng_range(&churn->rng, FAULT_MIN_S, FAULT_MAX_S));
    churn->faulted_ns = now_ns;
    churn->seat = client->status->seat;
    client->group->results->totals.churn[churn->kind]++;
    if (churn->kind == CHURN_LEAVE) {
        churn->token = leave(client);
    } else if (churn->kind == CHURN_CRASH) {
        churn->token = crash(client);
    } else if (churn->kind == CHURN_PARTITION) {
        int directions = 1 + rng_below(&churn->rng, 3);
        bot_link_partition(&client->link, directions & 1, directions & 2);
    }
}

/* One who left shows the old token too: the goodbye may have been lost, and the seat be held. */
static void end_fault(Churn *churn, BotClient *client, uint64_t now_ns)
{
    Error error;
    churn->phase = CHURN_RECOVERING;
    churn->last_tick = client->newest_tick;
    churn->due_ns = after(now_ns, (loses_session(churn->kind) ? REJOIN_S : RESUME_S) +
                                      2 * scenario_longest_delay_s(client->group->scenario));
    if (!loses_session(churn->kind)) {
        bot_link_partition(&client->link, false, false);
    } else if (bot_link_reopen(&client->link, &error)) {
        join(client, churn->token, now_ns);
    } else {
        fail(client, "bot_never_joined", error.text);
    }
}

static Churn churn_make(uint64_t seed, uint64_t now_ns)
{
    Churn churn = {.rng = rng_make(seed)};
    become_steady(&churn, now_ns);
    return churn;
}

/* False if the bot is stalled, and must miss the frame. */
static bool inject_churn(Churn *churn, BotClient *client, double time_left_s, uint64_t now_ns)
{
    if (client->has_failed) {
        return true;
    }
    bool due = now_ns >= churn->due_ns;
    bool cut_short = time_left_s <= 0 && now_ns >= after(churn->faulted_ns, FAULT_MIN_S);
    if (churn->phase == CHURN_FAULTED && (due || cut_short)) {
        end_fault(churn, client, now_ns);
    } else if (churn->phase == CHURN_STEADY && due && time_left_s >= FAULT_MIN_S &&
               client->has_joined && is_playing(client)) {
        start_fault(churn, client, now_ns);
    }
    return !(churn->phase == CHURN_FAULTED && churn->kind == CHURN_STALL);
}

static void check_recovery(Churn *churn, const BotClient *client, uint64_t now_ns)
{
    if (churn->phase != CHURN_RECOVERING || client->has_failed) {
        return;
    }
    ViolationLog *violations = violations_of(client);
    Tick newest_tick = client->group->newest_tick;
    const SessionStatus *status = client->status;
    if (is_in_step(client) && client->newest_tick > churn->last_tick) {
        if (churn->kind == CHURN_CRASH && status->seat != churn->seat) {
            violations_add(violations, "seat_lost", newest_tick,
                           "%s had seat %d, and came back to %d", client->name, churn->seat,
                           status->seat);
        }
        become_steady(churn, now_ns);
    } else if (status->phase == SESSION_DOWNLOADING && !loses_session(churn->kind)) {
        become_steady(churn,
                      now_ns); /* The map has changed, so there is nothing to catch up with. */
    } else if (now_ns >= churn->due_ns) {
        violations_add(violations, "bot_out_of_step", newest_tick,
                       "%s has not caught up after %s: %s", client->name,
                       loses_session(churn->kind) ? "joining again" : "a silence", status->text);
        become_steady(churn, now_ns);
    }
}

/* ---- The client ---- */

BotClient *bot_client_create(BotGroup *group, int index, int delay_frames, Error *error)
{
    const Scenario *scenario = group->scenario;
    Rng seeds = rng_make(hash_u64(scenario->seed, (uint64_t)index));
    BotClient *client = NEW(BotClient);
    *client = (BotClient){
        .group = group,
        .profile = {scenario_brain(scenario, index), scenario_skill(scenario, index)},
        .churn = churn_make(hash_u64(~scenario->seed, (uint64_t)index), group->start_ns),
        .frames_until_join = delay_frames,
        .frames_until_think = index % scenario->settings->think_every,
        .frame_ns = group->start_ns,
    };
    snprintf(client->name, sizeof client->name, "soak-%s%d", group->name_tag, index + 1);
    results_count_stat(group->results, client->profile, BOT_STAT_BOTS);
    client->bot = bot_create(client->profile.brain, client->profile.skill, rng_next(&seeds));
    if (group->first_bot) {
        bot_share_memory(client->bot, group->first_bot);
    } else {
        group->first_bot = client->bot;
    }
    Route route = scenario_route(scenario, index);
    group->results->totals.bots_by_route[route]++;
    if (!bot_link_open(&client->link, group->target, scenario, route, rng_next(&seeds), error)) {
        bot_client_destroy(client);
        return NULL;
    }
    if (delay_frames == 0) {
        join(client, (Token){0}, group->start_ns);
    }
    return client;
}

void bot_client_destroy(BotClient *client)
{
    if (client->session) {
        leave(client);
    }
    bot_destroy(client->bot);
    bot_link_close(&client->link);
    free(client);
}

const View *bot_client_step(BotClient *client, double churn_time_s, uint64_t now_ns)
{
    BotGroup *group = client->group;
    if (client->frames_until_join > 0) {
        if (--client->frames_until_join > 0) {
            return NULL;
        }
        join(client, (Token){0}, now_ns);
    }
    if (group->scenario->churn && !inject_churn(&client->churn, client, churn_time_s, now_ns)) {
        return NULL;
    }
    const View *view = update(client, now_ns);
    if (client->newest_tick > group->newest_tick) {
        group->newest_tick = client->newest_tick;
    }
    check_recovery(&client->churn, client, now_ns);
    return view;
}

void bot_client_observe(const BotClient *client, TickObservation *seen)
{
    if (client->session) {
        const SessionStatus *status = client->status;
        bool awaits_ticks = status->phase == SESSION_PLAYING || client->is_reconnecting;
        seen->has_client |= awaits_ticks || status->phase == SESSION_DOWNLOADING;
        seen->has_listener |= awaits_ticks && client->churn.phase == CHURN_STEADY;
        seen->paused |= status->paused;
    }
}

/* Other bots get snapshots, so the tick monitor says nothing of this one. */
static void check_for_starvation(BotClient *client)
{
    int most_s =
        is_playing(client) && client->counted.snapshots_received > 0 ? STARVED_MAX_S : JOIN_MAX_S;
    if (client->churn.phase == CHURN_STEADY &&
        client->group->newest_tick > client->newest_tick + (Tick)most_s * TICK_HZ) {
        fail(client, "bot_out_of_step", "its snapshots have stopped, unlike the others'");
    }
}

void bot_client_check_timeouts(BotClient *client, const TickMonitor *monitor)
{
    if (monitor->last.now_s > JOIN_MAX_S) {
        bot_client_abandon_join(client);
    }
    if (client->has_joined && !client->has_failed && !monitor->ran_fast) {
        check_for_starvation(client);
    }
}

void bot_client_abandon_join(BotClient *client)
{
    if (!client->has_joined && !client->has_failed) {
        give_up_joining(client);
    }
}

void bot_client_check_at_end(BotClient *client)
{
    if (!client->has_joined || bot_client_is_accounted_for(client)) {
        return;
    }
    if (client->churn.phase == CHURN_STEADY && is_playing(client)) {
        fail(client, "bot_out_of_step", "it trails the others at the end");
    } else {
        client->group->results->rejoins_unchecked = true;
    }
}

bool bot_client_is_accounted_for(const BotClient *client)
{
    return client->has_failed || client->is_reconnecting ||
           (client->churn.phase == CHURN_STEADY && is_in_step(client));
}

bool bot_client_has_joined(const BotClient *client)
{
    return client->has_joined;
}

bool bot_client_has_failed(const BotClient *client)
{
    return client->has_failed;
}

const char *bot_client_name(const BotClient *client)
{
    return client->name;
}

const char *bot_client_join_error(const BotClient *client)
{
    return client->join_error.text;
}

FaultProxy *bot_client_relay(const BotClient *client)
{
    return client->link.relay;
}
