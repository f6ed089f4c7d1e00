/* What the results tell of a round: where everyone went, and when things happened. */
#pragma once

#include "shared/game/view.h"

enum { STORY_ROUTES_MAX = 16, STORY_POINTS_MAX = 400, STORY_MOMENTS_MAX = 96 };

/* In decimetres. All zero is a gap: the player was dead, or out of sight. */
typedef struct {
    uint16_t x, y;
} RoutePoint;

typedef struct {
    int seat;
    int count;
    RoutePoint points[STORY_POINTS_MAX];
} StoryRoute;

/* All zero is empty. */
struct Story {
    int round_number;
    Tick first_tick;
    Tick last_tick;
    int sample_count;
    int interval_ticks; /* It doubles whenever the routes are full. */
    int route_count;
    int moment_count;
    int sighting_count; /* Among the moments. */
    StoryRoute routes[STORY_ROUTES_MAX];
    Event moments[STORY_MOMENTS_MAX];
};

/* Whether story_follow would take places from a view of this tick. */
bool story_wants_places(const Story *story, const Round *round, Tick tick);

/* Takes in a view's events, and its players' places when they are due. */
void story_follow(Story *story, const View *view);

/* Puts a whole route in place of what was seen of it. */
void story_set_route(Story *story, const StoryRoute *route);
