/* Plays every mode as it is meant to be played: by stealth in a heist, and to win in an arena. */
#include <stddef.h>

#include "shared/bot/arena.h"
#include "shared/bot/combat.h"
#include "shared/bot/escort.h"
#include "shared/bot/navigation.h"
#include "shared/bot/stealth.h"
#include "shared/bot/throwing.h"
#include "shared/bot/tricks.h"

static const float LURE_AFTER_S = 1;
static const float BACKSTAB_M = 4.5F;
static const float FLEE_S = 2;
static const float CORNERED_HEALTH_SHARE = 0.45F;

static void sneak(Pilot *pilot, Task task)
{
    if (task.idle) {
        stealth_lie_low(pilot);
        return;
    }
    /* A companion leaves the tricks to the person, whose plan they might spoil. */
    bool free_hand = escort_leader(pilot) == NULL;
    if (free_hand && tricks_backstab(pilot, BACKSTAB_M)) {
        return;
    }
    stealth_move_to(pilot, task.goal);
    const EntityView *blocker = stealth_blocker(pilot, LURE_AFTER_S);
    if (free_hand && blocker != NULL) {
        tricks_lure(pilot, blocker);
    }
}

/* Whether a hit or two would down the player in that seat. */
static bool is_cornered(const View *view, int seat)
{
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *body = &view->entities[i];
        if (body->kind == KIND_PLAYER && body->seat == seat) {
            return !(body->flags & ENTITY_DOWNED) &&
                   (float)body->health < CORNERED_HEALTH_SHARE * view->tuning->player_health;
        }
    }
    return false;
}

/* What strikes at arm's length is outrun, and what never comes after anyone stays behind. */
static bool shoots_in_pursuit(const View *view, const EntityView *hunter)
{
    return kind_investigates(hunter->kind) && kind_reach_m(hunter->kind, view->tuning) == 0;
}

static bool threatens_a_life(const Pilot *pilot, const EntityView *sighting)
{
    return combat_is_hunter(pilot, sighting) && shoots_in_pursuit(pilot->view, sighting) &&
           is_cornered(pilot->view, sighting->subject_seat);
}

/* A kill in the open costs time, so it shoots only to save a life: its own, or as a companion,
 * that of anyone in the crew. */
static const EntityView *worth_shooting(const Pilot *pilot, const EntityView *hunter)
{
    const View *view = pilot->view;
    if (escort_leader(pilot) != NULL) {
        return pilot_nearest(pilot, threatens_a_life);
    }
    return shoots_in_pursuit(view, hunter) && is_cornered(view, view->seat) ? hunter : NULL;
}

static void play_heist(Pilot *pilot)
{
    Task task = heist_task(pilot);
    const EntityView *hunter = pilot_nearest(pilot, combat_is_hunter);
    if (hunter != NULL && hunter->subject_seat == pilot->view->seat) {
        pilot->memory.flee_tick = pilot_tick_after(pilot, FLEE_S);
    }
    if (task.idle || pilot_is_due(pilot, pilot->memory.flee_tick)) {
        sneak(pilot, task);
    } else {
        navigation_run_to(pilot, task.goal);
    }
    const EntityView *foe = hunter != NULL ? worth_shooting(pilot, hunter) : NULL;
    if (foe != NULL) {
        combat_attack(pilot, foe);
    }
    throwing_dodge(pilot);
}

static void think(Pilot *pilot)
{
    if (pilot->view->round.mode == MODE_HEIST) {
        play_heist(pilot);
    } else {
        arena_play(pilot);
    }
}

const Brain brain_default = {"sneaks in a heist, and fights in an arena", think};
