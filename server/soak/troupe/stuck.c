#include "server/soak/troupe/stuck.h"

#define STUCK_RADIUS_M 1.0F

enum {
    STUCK_FRAMES = 10 * TICK_HZ,
    /* A longer rest is a choice to wait. A shorter one must not excuse a bot that dithers. */
    REST_FRAMES = TICK_HZ / 2,
};

bool stuck_watch_update(StuckWatch *watch, const View *view, Input input)
{
    Vec2 position = pawn_position(&view->own.pawn);
    bool can_move = view->own.body != ENTITY_NONE && !(view->own.pawn.flags & PAWN_DOWNED);
    bool trying = input.move_x != 0 || input.move_y != 0;
    watch->trying_frames += trying;
    watch->resting_frames = trying ? 0 : watch->resting_frames + 1;
    bool has_moved = !vec2_within(position, watch->anchor, STUCK_RADIUS_M);
    bool stuck = can_move && !has_moved && watch->trying_frames >= STUCK_FRAMES;
    if (stuck || !can_move || has_moved || watch->resting_frames > REST_FRAMES) {
        *watch = (StuckWatch){.anchor = position};
    }
    return stuck;
}
