#include "shared/bot/arena.h"

#include <stddef.h>

#include "shared/bot/combat.h"
#include "shared/bot/navigation.h"
#include "shared/bot/throwing.h"

static const float TRAIL_FRESH_S = 4;
static const float TRAIL_END_M = 1.5F;

static bool is_foe(const Pilot *pilot, const EntityView *sighting)
{
    return combat_is_rival(pilot, sighting) || combat_is_hunter(pilot, sighting);
}

static bool is_rival_in_view(const Pilot *pilot, const EntityView *sighting)
{
    return sighting->kind == KIND_PLAYER && !view_is_friendly(pilot->view, sighting);
}

/* Remembers where a rival was last seen, or else where someone out of sight was heard. */
static void follow_trail(Pilot *pilot)
{
    const View *view = pilot->view;
    Landmark *trail = &pilot->memory.trail;
    const EntityView *rival = pilot_nearest(pilot, is_rival_in_view);
    if (rival != NULL) {
        *trail = (Landmark){rival->position, pilot_tick_after(pilot, TRAIL_FRESH_S)};
        return;
    }
    if (pilot_distance_to(pilot, trail->place) < TRAIL_END_M) {
        trail->until_tick = 0;
    }
    for (int i = 0; i < view->event_count && pilot_is_due(pilot, trail->until_tick); i++) {
        const Event *event = &view->events[i];
        if (event->kind == EVENT_NOISE && event->placed && event->actor.kind == KIND_NONE) {
            *trail = (Landmark){event->position, pilot_tick_after(pilot, TRAIL_FRESH_S)};
        }
    }
}

static void hunt(Pilot *pilot)
{
    const Landmark *trail = &pilot->memory.trail;
    if (pilot_is_due(pilot, trail->until_tick)) {
        navigation_run_to(pilot, navigation_roam_goal(pilot));
    } else {
        navigation_run_to(pilot, trail->place);
        combat_shell(pilot, trail->place);
    }
}

void arena_play(Pilot *pilot)
{
    if (pilot->view->own.pawn.flags & PAWN_UNARMED) {
        navigation_run_to(pilot, navigation_roam_goal(pilot));
        return;
    }
    follow_trail(pilot);
    const EntityView *foe = pilot_nearest(pilot, is_foe);
    if (foe != NULL) {
        combat_fight(pilot, foe);
    } else {
        hunt(pilot);
    }
    throwing_dodge(pilot);
}
