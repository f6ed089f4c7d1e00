#include "shared/bot/combat.h"

#include <stddef.h>

#include "shared/bot/navigation.h"
#include "shared/bot/throwing.h"
#include "shared/game/arms.h"
#include "shared/physics/ballistics.h"

static const float ENGAGE_M = 15;
static const float CIRCLING_M = 7;
static const float FORGET_FOE_S = 1.5f;
static const float HEAT_LIMIT = 0.7f;

static bool is_in_line_of_fire(const Mind *mind, const Sighting *sighting)
{
    return !(sighting->flags & (ENTITY_DOWNED | ENTITY_PROTECTED)) &&
           vec2_within(mind->position, sighting->position, ENGAGE_M) &&
           !terrain_ray(mind->view->terrain, mind->position, sighting->position, RAY_BOLT).hit;
}

bool combat_is_rival(const Mind *mind, const Sighting *sighting)
{
    return sighting->kind == KIND_PLAYER && !view_is_friendly(mind->view, sighting) &&
           is_in_line_of_fire(mind, sighting);
}

bool combat_is_creature(const Mind *mind, const Sighting *sighting)
{
    return kind_is_creature(sighting->kind) && sighting->kind != KIND_CROW &&
           is_in_line_of_fire(mind, sighting);
}

bool combat_is_hunter(const Mind *mind, const Sighting *sighting)
{
    if (sighting->state != AWARENESS_CHASE) {
        return false;
    }
    const View *view = mind->view;
    const Standing *own = view_standing(view, view->seat);
    const Standing *quarry = view_standing(view, sighting->subject_seat);
    return own != NULL && quarry != NULL &&
           (quarry == own || team_is_shared(own->team, quarry->team)) &&
           combat_is_creature(mind, sighting);
}

static void track(Mind *mind, const Sighting *foe)
{
    Duel *duel = &mind->memory.duel;
    if (mind_is_due(mind, duel->seen_tick + (Tick)ticks_from_seconds(FORGET_FOE_S)) ||
        duel->foe == ENTITY_NONE) {
        duel->ready_tick = mind_tick_after(mind, mind->skill.reaction_s);
    }
    duel->foe = foe->id;
    duel->seen_tick = mind->view->tick;
    duel->seen_at = foe->position;
    if (mind_is_due(mind, duel->footwork_tick)) {
        duel->footwork_tick = mind_tick_after(mind, rng_range(&mind->rng, 0.3f, 0.9f));
        duel->strafe = rng_chance(&mind->rng, 0.5f) ? 1 : -1;
        duel->aim_error_deg = mind->skill.aim_error_deg * rng_range(&mind->rng, -1, 1);
    }
}

static bool try_grenade(Mind *mind, const Sighting *foe)
{
    Duel *duel = &mind->memory.duel;
    if (!mind_is_due(mind, duel->throw_tick)) {
        return false;
    }
    duel->throw_tick = mind_tick_after(mind, rng_range(&mind->rng, 0.5f, 2));
    Vec2 target = vec2_add_scaled(foe->position, foe->velocity, 0.5f * mind->skill.lead);
    return mind_distance_to(mind, target) > mind->view->tuning->grenade_radius + 2 &&
           throwing_lob(mind, WEAPON_GRENADE, target);
}

void combat_attack(Mind *mind, const Sighting *foe)
{
    const Tuning *tuning = mind->view->tuning;
    const Duel *duel = &mind->memory.duel;
    track(mind, foe);
    Vec2 aim = ballistics_lead(mind->position, tuning->blaster_speed, foe->position,
                               vec2_scale(foe->velocity, mind->skill.lead));
    input_set_aim(&mind->input, vec2_angle(vec2_sub(aim, mind->position)) + duel->aim_error_deg);
    if (!mind_is_due(mind, duel->ready_tick)) {
        return;
    }
    if (mind_distance_to(mind, foe->position) < tuning->sword_reach + kind_radius_m(foe->kind)) {
        mind_press(mind, BUTTON_WEAPON(WEAPON_SWORD));
    } else if (!try_grenade(mind, foe) &&
               blaster_heat(mind->view->own.pawn.weapons[WEAPON_BLASTER], tuning) < HEAT_LIMIT) {
        mind_press(mind, BUTTON_WEAPON(WEAPON_BLASTER));
    }
}

void combat_fight(Mind *mind, const Sighting *foe)
{
    Duel *duel = &mind->memory.duel;
    float distance = mind_distance_to(mind, foe->position);
    duel->charging = foe->kind != KIND_TROLL && distance < 4;
    if (duel->charging || distance > 1.5f * CIRCLING_M) {
        navigation_run_to(mind, foe->position);
    } else {
        Vec2 step = vec2(clampf((distance - CIRCLING_M) / 2, -1, 1), duel->strafe);
        navigation_walk(mind, vec2_from_frame(step, vec2_direction(mind->position, foe->position)));
    }
    combat_attack(mind, foe);
}
