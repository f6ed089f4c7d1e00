#include "protocol/session/arrivals.h"

#include "protocol/session/link.h"

enum {
    /* With no new input for longer than this, the cause is a stall and not the link's delay. */
    SLACK_OF_A_STALL = -4,
    GUESSED_ROUND_TRIP_MAX_MS = 500,
    LOSS_MEMORY_SNAPSHOTS = 120,
    /* Inputs this far ahead of a clock that has jumped back are made again, not waited out. */
    AHEAD_MAX_TICKS = 8,
};

void arrivals_expect_new_map(Session *session)
{
    session->has_map = true;
    session->link.heard_ns = session->now_ns;
    session->confirmed = (Confirmed){0};
    session->clocks = (Clocks){0};
    session->prediction = (Prediction){0};
    session->foresight = (Foresight){0};
}

static void count_snapshot(Session *session, Tick tick)
{
    SessionStats *stats = &session->stats;
    uint64_t lost = session->confirmed.any ? tick - session->confirmed.tick - 1 : 0;
    stats->snapshots_received++;
    stats->snapshots_lost += lost;
    stats->newest_tick = tick;
    float share = minf((float)(lost + 1) / LOSS_MEMORY_SNAPSHOTS, 1);
    stats->loss_percent = lerpf(stats->loss_percent, 100 * (float)lost / (float)(lost + 1), share);
}

/* The report is judged by the lead that its input was sent with, not by the present one. So the
 * clock's own corrections, still on their way, never set it swinging. */
static void note_slack(Session *session, Tick tick, int slack)
{
    Tick newest_input = tick + (Tick)(int64_t)slack;
    bool advanced = newest_input > session->confirmed.acknowledged_input;
    const PredictedTick *sent = prediction_at(&session->prediction, newest_input);
    if (slack == SNAPSHOT_SLACK_MIN || sent == NULL) {
        return;
    }
    session->confirmed.acknowledged_input = newest_input;
    if (advanced || slack > SLACK_OF_A_STALL) {
        clocks_note_needed_lead(&session->clocks, sent->lead_ticks - (float)slack);
    }
}

static void measure_prediction(Session *session, const Snapshot *snapshot)
{
    float error_m;
    if (prediction_measure(&session->prediction, snapshot->frame->tick, &snapshot->own, &error_m)) {
        session->stats.prediction_error_m = error_m;
        if (session->hooks.on_prediction != NULL) {
            session->hooks.on_prediction(session->hooks.context, error_m);
        }
    }
}

static void confirm(Session *session, const Snapshot *snapshot)
{
    const PredictedTick *sent = prediction_at(&session->prediction, snapshot->frame->tick);
    Vec2 gait = pawn_gait(&snapshot->own.pawn, sent != NULL ? sent->input : (Input){0},
                          replica_tuning(session->replica));
    Confirmed *confirmed = &session->confirmed;
    int body = frame_find(snapshot->frame, snapshot->own.body);
    confirmed->any = true;
    confirmed->fresh = true;
    confirmed->tick = snapshot->frame->tick;
    confirmed->own = snapshot->own;
    confirmed->bystanders = bystanders_of(snapshot->frame, snapshot->own.body, gait);
    confirmed->body = body >= 0 ? frame_state(snapshot->frame, body) : (EntityState){0};
}

static void start_playing(Session *session)
{
    Link *link = &session->link;
    link->has_played = true;
    link->ready_round_trip_ms = (int)((session->now_ns - link->progress_ns) / MILLISECOND_NS);
    link_progress(session, SESSION_PLAYING, "Connected to %s", address_text(link->server).text);
}

/* On a lossy link the transport may have no measurement yet. */
static int round_trip_ms(const Link *link)
{
    int measured_ms = transport_peer(link->transport, link->peer).round_trip_ms;
    return measured_ms > 0 ? measured_ms
                           : min_int(link->ready_round_trip_ms, GUESSED_ROUND_TRIP_MAX_MS);
}

void arrivals_take(Session *session, const uint8_t *data, size_t size)
{
    if (!session->has_map) {
        return;
    }
    Snapshot snapshot;
    SnapshotResult result = snapshot_receive(session->snapshots, data, size, &snapshot);
    session->stats.snapshots_mismatched += result == SNAPSHOT_MISMATCHED;
    if (result != SNAPSHOT_ACCEPTED) {
        return;
    }
    if (!session->confirmed.any) {
        start_playing(session);
    }
    count_snapshot(session, snapshot.frame->tick);
    note_slack(session, snapshot.frame->tick, snapshot.input_slack);
    measure_prediction(session, &snapshot);
    confirm(session, &snapshot);
    replica_add_frame(session->replica, snapshot.frame, snapshot.partial);
    for (int i = 0; i < snapshot.event_count; i++) {
        replica_add_event(session->replica, &snapshot.events[i]);
    }
    if (session->hooks.on_snapshot != NULL) {
        session->hooks.on_snapshot(session->hooks.context, snapshot.frame, &snapshot.own);
    }
}

static void run_clocks(Session *session)
{
    Clocks *clocks = &session->clocks;
    const Confirmed *confirmed = &session->confirmed;
    if (session->status.paused) {
        *clocks = (Clocks){0};
    } else if (clocks->running) {
        clocks_advance(clocks, session->now_ns, confirmed->tick);
    } else if (confirmed->fresh) {
        clocks_start(clocks, session->now_ns, confirmed->tick, round_trip_ms(&session->link));
    }
}

static bool is_too_far_ahead(const Session *session)
{
    Tick newest = session->prediction.newest_tick;
    if (!session->clocks.running) {
        return newest > session->confirmed.tick;
    }
    return (double)newest > clocks_input_time(&session->clocks, session->now_ns) + AHEAD_MAX_TICKS;
}

void arrivals_settle(Session *session)
{
    Confirmed *confirmed = &session->confirmed;
    if (!session->has_map || !confirmed->any) {
        return;
    }
    run_clocks(session);
    bool too_far_ahead = is_too_far_ahead(session);
    if (too_far_ahead) {
        prediction_cut(&session->prediction, confirmed->tick);
    }
    if (confirmed->fresh || too_far_ahead) {
        prediction_confirm(&session->prediction, confirmed->tick, &confirmed->own,
                           &confirmed->bystanders, session_ground(session));
    }
}
