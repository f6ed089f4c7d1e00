/* The ways in which creatures are posted in a room of a generated map. Each try is one random
 * draw, which adds its objects to the end of the map, for the caller to keep or take back. */
#pragma once

#include "shared/game/map/plan.h"

typedef enum {
    POST_GUARD, /* On a patrol through several rooms, as are the next two. */
    POST_SQUAD,
    POST_TROLL,
    POST_TURRET,
    POST_FLOCK,
    POST_SENTRY, /* A guard on a short beat within the room. */
} Post;

int post_creatures(Post post);

/* False, with nothing added, if the draw does not fit. */
bool post_try(Plan *plan, const Room *room, Post post);

/* A guard who faces `side`, and who paces that way while the floor is open if `paces`. */
void post_add_beat(Plan *plan, Vec2 start, Side side, bool paces);
