/* Plays a recording as Views, like a session with no server. It has no clock or window of its own.
 *
 * Each frame: replay_advance, then replay_view. */
#pragma once

#include "protocol/messages/social.h"
#include "shared/base/byte_source.h"
#include "shared/base/error.h"
#include "shared/game/view.h"

typedef struct Replay Replay;

#define REPLAY_SPEED_MIN 0.125
#define REPLAY_SPEED_MAX 16.0

enum { REPLAY_GAPS_LISTED = 256 };

/* A stretch that damage has taken. Play jumps over it. */
typedef struct {
    double start_s;
    double end_s;
} ReplayGap;

typedef struct {
    double position_s;
    double duration_s;
    double speed;
    bool paused;
    bool ended;   /* At the last tick. Seeking back plays on. */
    bool cut_off; /* Tell the viewer of these three. */
    bool damaged;
    bool map_is_lost; /* The view has a bare floor in its place. */
    double lost_s;
    const ReplayGap *gaps; /* The first REPLAY_GAPS_LISTED. Valid until the replay next changes. */
    int gap_count;
    int seat; /* Whose view it is, or SEAT_NONE for a spectator's. */
} ReplayStatus;

/* Takes the source over, and starts playing as a spectator. NULL if it is not a recording or holds
 * no whole tick, or if the source is NULL, which leaves the error as it is. */
Replay *replay_open(ByteSource *source, Error *error);

/* Accepts NULL. */
void replay_close(Replay *replay);

/* Plays on by this much real time. */
void replay_advance(Replay *replay, double elapsed_s);

/* Never NULL. Valid until the next call that changes the replay. */
const View *replay_view(Replay *replay);

ReplayStatus replay_status(const Replay *replay);

/* Values out of range are clamped, and one in a gap goes to its end. The events and chat that a
 * seek passes over are left out. */
void replay_seek(Replay *replay, double position_s);

/* Seeks from where it stands. Backwards, a gap does not count, or a long one could not be crossed.
 */
void replay_skip(Replay *replay, double seconds);

void replay_set_speed(Replay *replay, double speed);
void replay_set_paused(Replay *replay, bool paused);

/* Shows only what that seat could see, with its own state. While the seat is empty, and for
 * SEAT_NONE, the view is a spectator's. */
void replay_follow(Replay *replay, int seat);

/* Follows the next player (1) or the one before (-1). The spectator comes after the last. */
void replay_follow_next(Replay *replay, int direction);

/* Takes the gap that was last jumped, unless it has been taken. */
bool replay_take_gap(Replay *replay, ReplayGap *gap);

/* Takes the oldest line that has been played and not yet taken. */
bool replay_take_chat(Replay *replay, ChatLine *line);
