#include "server/soak/troupe/player.h"

#include <stdio.h>
#include <string.h>

#include "shared/math/hash.h"

/* How far a view may trail the newest snapshot, beyond its link's delay. */
#define IN_STEP_S 0.75

static Findings *findings_of(const Player *player)
{
    return &player->tally.results->findings;
}

static double age_s(const Player *player)
{
    return (double)(player->frame_ns - player->run->start_ns) / 1e9;
}

/* The session names the relay, where there is one, but people know only the server's address. */
static Error status_text(const Player *player)
{
    Error text;
    const char *said = player->status->text;
    AddressText dialled = address_text(uplink_target(&player->uplink));
    AddressText server = address_text(player->uplink.route.server);
    const char *at = strstr(said, dialled.text);
    if (!player->uplink.relay || !at) {
        error_set(&text, "%s", said);
    } else if (player->status->phase == SESSION_ENDED && player->counted.bytes_down == 0) {
        error_set(&text, "No answer from %s", server.text);
    } else {
        error_set(&text, "%.*s%s%s", (int)(at - said), said, server.text,
                  at + strlen(dialled.text));
    }
    return text;
}

static void retire(Player *player)
{
    player->has_failed = true;
    if (player->session) {
        player_vanish(player);
    }
}

static void note_prediction(void *context, float error_m)
{
    const Player *player = context;
    histogram_add(&player->tally.results->prediction_error_um, (uint64_t)(error_m * 1e6F + 0.5F));
}

static void note_snapshot(void *context, const Frame *frame, const OwnState *own)
{
    (void)own;
    const Player *player = context;
    audit_on_snapshot(player->uplink.route.audit, player->status->seat, frame);
}

static void add_stats(Totals *totals, const SessionStats *now, const SessionStats *before)
{
    totals->bytes_down += now->bytes_down - before->bytes_down;
    totals->bytes_up += now->bytes_up - before->bytes_up;
    totals->snapshots_received += now->snapshots_received - before->snapshots_received;
    totals->snapshots_lost += now->snapshots_lost - before->snapshots_lost;
    totals->snapshots_mismatched += now->snapshots_mismatched - before->snapshots_mismatched;
    totals->frames_interpolated += now->frames_interpolated - before->frames_interpolated;
    totals->frames_extrapolated += now->frames_extrapolated - before->frames_extrapolated;
    totals->frames_frozen += now->frames_frozen - before->frames_frozen;
}

/* Reported as it starts, because the bot may not get back before the run ends. */
static void check_for_drop(Player *player)
{
    SessionPhase phase = player->status->phase;
    bool retries_join =
        player->counted.snapshots_received == 0 && player->uplink.faults.loss_percent > 0;
    bool is_reconnecting = phase == SESSION_RECONNECTING && !retries_join;
    if (is_reconnecting && !player->is_reconnecting) {
        findings_add(findings_of(player), "bot_dropped", player->newest_tick,
                     "%s, %.1f s into the run: it lost its connection", player->name,
                     age_s(player));
    }
    player->is_reconnecting = is_reconnecting;
}

static void take_ending(Player *player)
{
    bool server_answers = player->tally.results->totals.bytes_down > 0;
    if (player->has_joined) {
        player_fail(player, "bot_dropped", status_text(player).text);
    } else if (player->status->reason == REFUSAL_TIMEOUT && server_answers) {
        player_join(player, player_vanish(player), player->frame_ns);
    } else {
        player->refusal = status_text(player);
        retire(player);
    }
}

static void check_session(Player *player)
{
    SessionStats stats = session_stats(player->session);
    if (stats.snapshots_received > 0) {
        player->newest_tick = stats.newest_tick;
    }
    if (stats.snapshots_mismatched > player->counted.snapshots_mismatched) {
        findings_add(findings_of(player), "snapshot_mismatch", stats.newest_tick,
                     "%s decoded a snapshot that does not match the server's checksum",
                     player->name);
    }
    add_stats(&player->tally.results->totals, &stats, &player->counted);
    player->counted = stats;
    check_for_drop(player);
    if (player->status->phase == SESSION_ENDED) {
        take_ending(player);
    }
}

static void play(Player *player, const View *view)
{
    player->tally.results->totals.bots_joined += !player->has_joined;
    player->has_joined = true;
    player->shown_tick = view->tick;
    tally_view(player->tally, view);
    player->input = bot_think(player->bot, view);
    if (view->round.phase != PHASE_PLAY || player->status->paused ||
        player->run->plan->settings->think_every > 1) {
        player->stuck = (StuckWatch){0};
    } else if (stuck_watch_update(&player->stuck, view, player->input)) {
        findings_add(findings_of(player), "bot_stuck", view->tick,
                     "%s (%s) has tried for 10 s to leave %.1f, %.1f", player->name,
                     brain_name(player->tally.brain), player->stuck.anchor.x,
                     player->stuck.anchor.y);
    }
}

bool player_open(Player *player, RunContext *run, int index, Route route, Error *error)
{
    const Plan *plan = run->plan;
    Rng seeds = rng_make(hash_u64(plan->seed, (uint64_t)index));
    *player = (Player){
        .run = run,
        .frame_ns = run->start_ns,
        .frames_to_thought = index % plan->settings->think_every,
        .tally = {run->results, plan_brain(plan, index), plan_skill(plan, index)},
    };
    snprintf(player->name, sizeof player->name, "soak-%d", index + 1);
    tally_deed(player->tally, DEED_BOTS);
    player->bot = bot_create(player->tally.brain, player->tally.skill, rng_next(&seeds));
    return uplink_open(&player->uplink, route, plan, rng_next(&seeds), error);
}

void player_close(Player *player)
{
    if (player->session) {
        player_leave(player);
    }
    bot_destroy(player->bot);
    uplink_close(&player->uplink);
}

void player_join(Player *player, Token token, uint64_t now_ns)
{
    const Settings *settings = player->run->plan->settings;
    SessionOptions options = {
        .server = uplink_target(&player->uplink),
        .name = player->name,
        .password = settings->password,
        .password_cache = &player->run->password_cache,
        .token = token,
        /* Only a mistyped --connect deserves a quick answer. */
        .patient = !settings->connect || player->uplink.relay ||
                   player->tally.results->totals.bytes_down > 0,
        .hooks = {.context = player,
                  .on_prediction = note_prediction,
                  .on_snapshot = player->uplink.route.audit ? note_snapshot : NULL},
    };
    player->session = session_create(&options, player->uplink.transport,
                                     uplink_clock_ns(&player->uplink, now_ns));
    player->status = session_status(player->session);
    player->counted = session_stats(player->session);
    player->frame_ns = now_ns;
}

Token player_vanish(Player *player)
{
    Token token = player->status->token;
    session_destroy(player->session);
    player->session = NULL;
    player->is_reconnecting = false;
    player->input = (Input){0};
    player->stuck = (StuckWatch){0};
    return token;
}

Token player_leave(Player *player)
{
    session_leave(player->session, uplink_clock_ns(&player->uplink, player->frame_ns));
    return player_vanish(player);
}

static void let_go_of_throws(Input *input)
{
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        input->buttons &= (uint16_t)(weapon_is_thrown(weapon) ? ~BUTTON_WEAPON(weapon) : ~0U);
    }
}

const View *player_frame(Player *player, uint64_t now_ns)
{
    if (!player->session) {
        return NULL;
    }
    player->tally.results->totals.client_us += (now_ns - player->frame_ns) / 1000;
    player->frame_ns = now_ns;
    uint64_t clock_ns = uplink_clock_ns(&player->uplink, now_ns);
    session_update(player->session, clock_ns, player->input);
    check_session(player);
    if (player->frames_to_thought-- > 0) {
        let_go_of_throws(&player->input);
        return NULL;
    }
    player->frames_to_thought = player->run->plan->settings->think_every - 1;
    const View *view = player_is_playing(player) ? session_view(player->session, clock_ns) : NULL;
    if (view) {
        play(player, view);
    }
    return view;
}

bool player_is_playing(const Player *player)
{
    return player->session && player->status->phase == SESSION_PLAYING;
}

bool player_is_in_step(const Player *player, Tick newest_tick)
{
    const Plan *plan = player->run->plan;
    Tick slack_ticks = (Tick)((IN_STEP_S + plan_longest_delay_s(plan)) * TICK_HZ) +
                       (Tick)plan->settings->think_every;
    return player->has_joined && player_is_playing(player) &&
           player->shown_tick + slack_ticks >= newest_tick;
}

void player_give_up_joining(Player *player)
{
    if (!player->session) {
        error_set(&player->refusal, "the run ended before its turn to join");
    } else if (player->counted.bytes_down == 0) {
        error_set(&player->refusal, "no answer from %s in %.1f s",
                  address_text(player->uplink.route.server).text, age_s(player));
    } else {
        error_set(&player->refusal, "not in the match after %.1f s: %s", age_s(player),
                  status_text(player).text);
    }
    retire(player);
}

void player_fail(Player *player, const char *invariant, const char *detail)
{
    findings_add(findings_of(player), invariant, player->newest_tick, "%s, %.1f s into the run: %s",
                 player->name, age_s(player), detail);
    retire(player);
}
