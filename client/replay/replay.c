#include "client/replay/replay.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "client/replay/viewpoint.h"
#include "protocol/recording/player_rows.h"
#include "protocol/recording/reader.h"
#include "protocol/session/replica.h"
#include "shared/base/memory.h"

enum {
    CHAT_LINES_KEPT = 32,
    /* A longer leap is a seek: nobody wants all its sounds at once. */
    PLAYED_TICKS_MAX = 5 * TICK_HZ,
};

struct Replay {
    RecordingReader *reader;
    Replica *replica;
    Viewpoint viewpoint;
    Tick first_tick;
    double position_ticks; /* From the first tick. */
    double speed;
    bool paused;
    int seat;
    int map_index;
    bool map_is_lost;
    Tick next_tick; /* After the last one given to the replica. */
    ReplayGap gaps[REPLAY_GAPS_LISTED];
    int gap_count;
    uint64_t listed_lost_ticks; /* The summary's, when the gaps were listed. */
    ReplayGap jumped;           /* Empty once taken. */
    RecordedTick ahead;         /* Read, but not yet given to the replica. */
    bool has_ahead;
    Frame players[2]; /* Of the last two ticks given, by the tick's lowest bit. */
    bool taken[SEATS_MAX];
    ChatLine chat[CHAT_LINES_KEPT];
    /* The messages of the frame after the position, which wait for their tick. */
    BitReader waiting;
    uint8_t *waiting_bytes;
    int waiting_capacity;
    Tick waiting_tick;
    uint64_t chat_played;
    uint64_t chat_taken;
};

static double last_position_ticks(const Replay *replay)
{
    Tick end_tick = recording_reader_summary(replay->reader).end_tick;
    return fmax((double)(end_tick - replay->first_tick) - 1, 0);
}

static ReplayGap gap_between(const Replay *replay, Tick first_tick, Tick end_tick)
{
    return (ReplayGap){(double)(first_tick - replay->first_tick) / TICK_HZ,
                       (double)(end_tick - replay->first_tick) / TICK_HZ};
}

static void list_gaps(Replay *replay)
{
    uint64_t lost_ticks = recording_reader_summary(replay->reader).lost_ticks;
    if (lost_ticks != replay->listed_lost_ticks) {
        replay->listed_lost_ticks = lost_ticks;
        RecordingGap gaps[REPLAY_GAPS_LISTED];
        replay->gap_count = recording_reader_gaps(replay->reader, gaps, REPLAY_GAPS_LISTED);
        for (int i = 0; i < replay->gap_count; i++) {
            replay->gaps[i] = gap_between(replay, gaps[i].first_tick, gaps[i].end_tick);
        }
    }
}

static Tick shown_tick(const Replay *replay)
{
    return replay->first_tick + (Tick)replay->position_ticks;
}

static void apply_messages(Replay *replay, BitReader messages, bool passed_over)
{
    Message message;
    while (message_read(&messages, &message)) {
        if (passed_over && (message.kind == MESSAGE_EVENT || message.kind == MESSAGE_CHAT)) {
            continue;
        }
        if (message.kind == MESSAGE_CHAT) {
            replay->chat[replay->chat_played++ % CHAT_LINES_KEPT] = message.chat;
        } else if (message.kind == MESSAGE_PLAYER_INFO) {
            replay->taken[message.seat.seat] = message.seat.standing.taken;
        }
        replica_apply(replay->replica, &message);
    }
}

static bool read_ahead(Replay *replay)
{
    replay->has_ahead = replay->has_ahead || recording_reader_next(replay->reader, &replay->ahead);
    return replay->has_ahead;
}

static void load_map_ahead(Replay *replay)
{
    if (replay->ahead.map_index != replay->map_index) {
        Map *map = recording_reader_load_map(replay->reader, &replay->map_is_lost);
        replica_set_map(replay->replica, shared_map_make(map));
        replay->map_index = replay->ahead.map_index;
    }
}

static void apply_waiting(Replay *replay, bool seeking)
{
    if (replay->waiting.data != NULL && replay->waiting_tick <= shown_tick(replay)) {
        apply_messages(replay, replay->waiting,
                       seeking && replay->waiting_tick < shown_tick(replay));
        replay->waiting = (BitReader){0};
    }
}

static void give_tick_ahead(Replay *replay, bool seeking)
{
    const RecordedTick *ahead = &replay->ahead;
    Tick tick = ahead->entities->tick;
    load_map_ahead(replay);
    replay->waiting_bytes = memory_reserve(replay->waiting_bytes, &replay->waiting_capacity,
                                           (int)ahead->messages.size + 1, 1);
    if (ahead->messages.size > 0) {
        replay->waiting = ahead->messages;
        replay->waiting.data =
            memcpy(replay->waiting_bytes, ahead->messages.data, ahead->messages.size);
        replay->waiting_tick = tick;
        apply_waiting(replay, seeking);
    }
    replica_add_frame(replay->replica, ahead->entities, false);
    frame_copy(&replay->players[tick & 1], ahead->players);
    replay->next_tick = tick + 1;
    replay->has_ahead = false;
}

/* The replica needs a frame on each side of the position, but a new map must wait for its time. */
static bool is_tick_ahead_due(const Replay *replay)
{
    bool same_map = replay->ahead.map_index == replay->map_index;
    return replay->ahead.entities->tick <= shown_tick(replay) + same_map;
}

/* The tick ahead is a key frame. If it lies past the position, that was in a gap. */
static void start_at_tick_ahead(Replay *replay)
{
    Tick tick = replay->ahead.entities->tick;
    if (tick > shown_tick(replay)) {
        replay->jumped = gap_between(replay, replay->next_tick, tick);
        replay->position_ticks = (double)(tick - replay->first_tick);
    }
    replay->waiting = (BitReader){0};
    replica_forget_frames(replay->replica);
    replica_reset_roster(replay->replica, 0);
    memset(replay->taken, 0, sizeof replay->taken);
    give_tick_ahead(replay, true);
}

static void catch_up(Replay *replay, bool seeking)
{
    apply_waiting(replay, seeking);
    while (read_ahead(replay)) {
        bool follows = replay->ahead.entities->tick == replay->next_tick;
        if (follows && is_tick_ahead_due(replay)) {
            give_tick_ahead(replay, seeking);
        } else if (!follows && shown_tick(replay) >= replay->next_tick) {
            replay->jumped = gap_between(replay, replay->next_tick, replay->ahead.entities->tick);
            start_at_tick_ahead(replay);
        } else {
            break;
        }
    }
    list_gaps(replay);
}

/* False, with the picture left as it was, if nothing can be played from there on. */
static bool start_at_key_frame(Replay *replay)
{
    recording_reader_seek(replay->reader, shown_tick(replay));
    replay->has_ahead = false;
    replay->next_tick = shown_tick(replay);
    if (!read_ahead(replay)) {
        return false;
    }
    start_at_tick_ahead(replay);
    return true;
}

/* Damage met on the way may shorten the recording, and the seek is then to its new end. */
static void seek_to(Replay *replay, double position_ticks)
{
    replay->chat_taken = replay->chat_played;
    replay->jumped = (ReplayGap){0};
    do {
        replay->position_ticks = fmin(fmax(position_ticks, 0), last_position_ticks(replay));
        if (start_at_key_frame(replay)) {
            catch_up(replay, true);
        }
    } while (replay->position_ticks > last_position_ticks(replay));
}

Replay *replay_open(ByteSource *source, Error *error)
{
    RecordingReader *reader = recording_reader_open(source, error);
    if (!reader) {
        return NULL;
    }
    Replay *replay = NEW(Replay);
    replay->reader = reader;
    replay->replica = replica_create();
    replay->first_tick = recording_reader_summary(reader).first_tick;
    replay->speed = 1;
    replay->seat = SEAT_NONE;
    replay->map_index = -1;
    if (!start_at_key_frame(replay)) {
        error_set(error, "%s: the recording ends before its first whole tick", source->name);
        replay_close(replay);
        return NULL;
    }
    catch_up(replay, false);
    return replay;
}

void replay_close(Replay *replay)
{
    if (!replay) {
        return;
    }
    recording_reader_close(replay->reader);
    replica_destroy(replay->replica);
    viewpoint_release(&replay->viewpoint);
    frame_release(&replay->players[0]);
    frame_release(&replay->players[1]);
    free(replay->waiting_bytes);
    free(replay);
}

void replay_advance(Replay *replay, double elapsed_s)
{
    double step_ticks = replay->paused ? 0 : fmax(elapsed_s, 0) * replay->speed * TICK_HZ;
    if (step_ticks > PLAYED_TICKS_MAX) {
        seek_to(replay, replay->position_ticks + step_ticks);
        return;
    }
    replay->position_ticks = fmin(replay->position_ticks + step_ticks, last_position_ticks(replay));
    catch_up(replay, false);
    replay->position_ticks = fmin(replay->position_ticks, last_position_ticks(replay));
}

const View *replay_view(Replay *replay)
{
    Moment moment = {shown_tick(replay), (float)fmod(replay->position_ticks, 1)};
    const View *whole = replica_view(replay->replica, moment, NULL);
    if (!view_player_info(whole, replay->seat)) {
        return whole;
    }
    OwnState own = player_rows_own_state(&replay->players[moment.tick & 1], replay->seat, whole);
    return viewpoint_narrow(&replay->viewpoint, whole, replay->seat, own);
}

ReplayStatus replay_status(const Replay *replay)
{
    RecordingSummary summary = recording_reader_summary(replay->reader);
    return (ReplayStatus){
        .position_s = replay->position_ticks / TICK_HZ,
        .duration_s = last_position_ticks(replay) / TICK_HZ,
        .speed = replay->speed,
        .paused = replay->paused,
        .ended = replay->position_ticks >= last_position_ticks(replay),
        .cut_off = summary.cut_off,
        .damaged = summary.damaged,
        .map_is_lost = replay->map_is_lost,
        .lost_s = (double)summary.lost_ticks / TICK_HZ,
        .gaps = replay->gaps,
        .gap_count = replay->gap_count,
        .seat = replay->seat,
    };
}

void replay_seek(Replay *replay, double position_s)
{
    seek_to(replay, round(position_s * TICK_HZ));
}

void replay_skip(Replay *replay, double seconds)
{
    double target_s = replay->position_ticks / TICK_HZ + seconds;
    replay_seek(replay, target_s);
    ReplayGap gap;
    if (seconds < 0 && replay_take_gap(replay, &gap)) {
        replay_seek(replay, target_s - (gap.end_s - gap.start_s));
    }
}

void replay_set_speed(Replay *replay, double speed)
{
    replay->speed = fmin(fmax(speed, REPLAY_SPEED_MIN), REPLAY_SPEED_MAX);
}

void replay_set_paused(Replay *replay, bool paused)
{
    replay->paused = paused;
}

void replay_follow(Replay *replay, int seat)
{
    replay->seat = seat >= 0 && seat < SEATS_MAX ? seat : SEAT_NONE;
}

void replay_follow_next(Replay *replay, int direction)
{
    int step = direction < 0 ? -1 : 1;
    int seat = replay->seat == SEAT_NONE && step < 0 ? SEATS_MAX : replay->seat;
    do {
        seat += step;
    } while (seat >= 0 && seat < SEATS_MAX && !replay->taken[seat]);
    replay_follow(replay, seat);
}

bool replay_take_gap(Replay *replay, ReplayGap *gap)
{
    *gap = replay->jumped;
    replay->jumped = (ReplayGap){0};
    return gap->end_s > gap->start_s;
}

bool replay_take_chat(Replay *replay, ChatLine *line)
{
    if (replay->chat_played - replay->chat_taken > CHAT_LINES_KEPT) {
        replay->chat_taken = replay->chat_played - CHAT_LINES_KEPT;
    }
    if (replay->chat_taken == replay->chat_played) {
        return false;
    }
    *line = replay->chat[replay->chat_taken++ % CHAT_LINES_KEPT];
    return true;
}
