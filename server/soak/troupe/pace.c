#include "server/soak/troupe/pace.h"

#include "shared/game/tick.h"

typedef struct {
    double fixed_s;
    double share;
} Tolerance;

static const Tolerance ANY_SPAN = {1, 0.02};
static const Tolerance WHOLE_RUN = {0.25, 0.05}; /* The stricter one in a run of under 25 s. */

/* In frames and not in seconds, so that a soak that was itself held up gets to hear the news. */
enum { DOUBT_FRAMES = TICK_HZ };

static double excess_s(PaceMark from, PaceMark to, double share)
{
    return to.lag_s - from.lag_s - share * (to.at_s - from.at_s);
}

static bool is_behind(const Pace *pace, PaceMark from, Tolerance tolerance)
{
    return excess_s(from, pace->latest, tolerance.share) > tolerance.fixed_s + pace->jitter_s;
}

/* Whatever is unknown about the time of arrival counts in the server's favour. */
void pace_note(Pace *pace, Arrival arrival)
{
    PaceMark mark = {arrival.latest_s, arrival.latest_s - arrival.game_s};
    if (!pace->started) {
        pace->first = mark;
        pace->recent = mark;
        pace->started = true;
    }
    if (mark.lag_s < pace->first.lag_s) {
        pace->first.lag_s = mark.lag_s;
    }
    if (excess_s(pace->recent, mark, ANY_SPAN.share) <= 0) {
        pace->recent = mark;
    }
    pace->latest = (PaceMark){arrival.latest_s, arrival.earliest_s - arrival.game_s};
}

void pace_restart(Pace *pace)
{
    *pace = (Pace){.jitter_s = pace->jitter_s};
}

bool pace_review(Pace *pace, bool is_ending, Slowdown *slowdown)
{
    bool lately = is_behind(pace, pace->recent, ANY_SPAN);
    bool overall = is_ending && is_behind(pace, pace->first, WHOLE_RUN);
    pace->doubtful_frames = lately || overall ? pace->doubtful_frames + 1 : 0;
    if (pace->doubtful_frames < DOUBT_FRAMES) {
        return false;
    }
    PaceMark from = lately ? pace->recent : pace->first;
    *slowdown = (Slowdown){from.at_s, pace->latest.at_s, excess_s(from, pace->latest, 0)};
    pace_restart(pace);
    return true;
}

bool pace_is_in_doubt(const Pace *pace)
{
    return pace->doubtful_frames > 0;
}
