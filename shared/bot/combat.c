#include "shared/bot/combat.h"

#include <stddef.h>

#include "shared/bot/navigation.h"
#include "shared/bot/throwing.h"
#include "shared/game/weapon_geometry.h"
#include "shared/physics/ballistics.h"

static const float ENGAGE_M = 15;
static const float CIRCLING_M = 7;
static const float STAY_ALERT_S = 1.5F;
static const float CHARGE_M = 4.6F;
static const float HEAT_LIMIT = 0.7F;
static const float GRENADE_LEAD_S = 0.5F;
static const float OWN_BLAST_MARGIN_M = 1.2F;

static bool is_in_line_of_fire(const Pilot *pilot, const EntityView *sighting)
{
    return !(sighting->flags & (ENTITY_DOWNED | ENTITY_PROTECTED)) &&
           vec2_within(pilot->position, sighting->position, ENGAGE_M) &&
           !terrain_ray(pilot->view->terrain, pilot->position, sighting->position, RAY_BOLT).hit;
}

bool combat_is_rival(const Pilot *pilot, const EntityView *sighting)
{
    return sighting->kind == KIND_PLAYER && !view_is_friendly(pilot->view, sighting) &&
           is_in_line_of_fire(pilot, sighting);
}

bool combat_is_creature(const Pilot *pilot, const EntityView *sighting)
{
    return kind_is_hostile(sighting->kind) && is_in_line_of_fire(pilot, sighting);
}

bool combat_is_hunter(const Pilot *pilot, const EntityView *sighting)
{
    if (sighting->state != AWARENESS_CHASE) {
        return false;
    }
    const View *view = pilot->view;
    const PlayerInfo *own = view_player_info(view, view->seat);
    const PlayerInfo *quarry = view_player_info(view, sighting->subject_seat);
    return own != NULL && quarry != NULL &&
           (quarry == own || team_is_shared(own->team, quarry->team)) &&
           combat_is_creature(pilot, sighting);
}

static void keep_up_duel(Pilot *pilot)
{
    Duel *duel = &pilot->memory.duel;
    if (pilot_is_due(pilot, duel->alert_until_tick)) {
        duel->ready_tick = pilot_tick_after(pilot, pilot->skill.reaction_s);
    }
    duel->alert_until_tick = pilot_tick_after(pilot, STAY_ALERT_S);
    if (pilot_is_due(pilot, duel->footwork_tick)) {
        duel->footwork_tick = pilot_tick_after(pilot, rng_range(&pilot->rng, 0.3F, 0.9F));
        duel->strafe = rng_chance(&pilot->rng, 0.5F) ? 1 : -1;
        duel->aim_error_deg = pilot->skill.aim_error_deg * rng_range(&pilot->rng, -1, 1);
    }
}

bool combat_shell(Pilot *pilot, Vec2 target)
{
    Duel *duel = &pilot->memory.duel;
    if (!pilot_is_due(pilot, duel->throw_tick)) {
        return false;
    }
    duel->throw_tick = pilot_tick_after(pilot, rng_range(&pilot->rng, 0.2F, 0.7F));
    return pilot_distance_to(pilot, target) >
               pilot->view->tuning->grenade_radius + OWN_BLAST_MARGIN_M &&
           throwing_lob(pilot, WEAPON_GRENADE, target);
}

void combat_attack(Pilot *pilot, const EntityView *foe)
{
    const Tuning *tuning = pilot->view->tuning;
    const Duel *duel = &pilot->memory.duel;
    keep_up_duel(pilot);
    Vec2 velocity = vec2_scale(foe->velocity, pilot->skill.lead);
    Vec2 aim = ballistics_lead(pilot->position, tuning->blaster_speed, foe->position, velocity);
    input_set_aim(&pilot->input, vec2_angle(vec2_sub(aim, pilot->position)) + duel->aim_error_deg);
    if (!pilot_is_due(pilot, duel->ready_tick)) {
        return;
    }
    if (pilot_distance_to(pilot, foe->position) < tuning->sword_reach + kind_radius_m(foe->kind)) {
        pilot_press(pilot, BUTTON_WEAPON(WEAPON_SWORD));
    } else if (!combat_shell(pilot, vec2_add_scaled(foe->position, velocity, GRENADE_LEAD_S)) &&
               blaster_heat(pilot->view->own.pawn.weapons[WEAPON_BLASTER], tuning) < HEAT_LIMIT) {
        pilot_press(pilot, BUTTON_WEAPON(WEAPON_BLASTER));
    }
}

void combat_fight(Pilot *pilot, const EntityView *foe)
{
    const Duel *duel = &pilot->memory.duel;
    float distance = pilot_distance_to(pilot, foe->position);
    bool charges = kind_reach_m(foe->kind, pilot->view->tuning) == 0 && distance < CHARGE_M;
    if (charges || distance > 1.5F * CIRCLING_M) {
        navigation_run_to(pilot, foe->position);
    } else {
        Vec2 step = vec2(clampf((distance - CIRCLING_M) / 2, -1, 1), duel->strafe);
        navigation_walk(pilot,
                        vec2_from_frame(step, vec2_direction(pilot->position, foe->position)));
    }
    combat_attack(pilot, foe);
}
