#include "protocol/session/weapon_prediction.h"

#include "shared/game/weapon_geometry.h"
#include "shared/physics/sweep.h"

static void add_event(WeaponPrediction *weapons, Event event)
{
    if (weapons->event_count < PREDICTED_EVENTS_MAX) {
        weapons->events[weapons->event_count++] = event;
    }
}

static void fire_volley(WeaponPrediction *weapons, const Event *shot, const Terrain *terrain)
{
    for (int mount = 0; mount < BLASTER_MOUNTS && weapons->bolt_count < PREDICTED_BOLTS_MAX;
         mount++) {
        Vec2 muzzle = blaster_mount(shot->position, shot->amount, mount);
        bool blocked = terrain_ray(terrain, shot->position, muzzle, RAY_BOLT).hit;
        weapons->bolts[weapons->bolt_count++] = (PredictedBolt){
            .id = ++weapons->bolts_fired << 16 | ENTITY_SLOTS_MAX,
            .tick = shot->tick,
            .start = blocked ? shot->position : muzzle,
            .aim_deg = shot->amount,
        };
    }
}

/* Any other weapon shows when the server reports it. */
static bool is_predicted(WeaponId weapon)
{
    return weapon_info(weapon)->style != STYLE_GADGET;
}

static EventKind event_of(WeaponId weapon)
{
    if (weapon_info(weapon)->style == STYLE_GUN) {
        return EVENT_SHOT;
    }
    return weapon_info(weapon)->style == STYLE_MELEE ? EVENT_SWING : EVENT_THROW;
}

void weapon_prediction_note(WeaponPrediction *weapons, const Prediction *prediction, int seat,
                            unsigned used, Ground ground)
{
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        if ((used & BUTTON_WEAPON(weapon)) == 0 || !is_predicted(weapon)) {
            continue;
        }
        Tick tick = prediction->newest_tick;
        Event event = {.kind = event_of(weapon),
                       .tick = tick,
                       .placed = true,
                       .position = pawn_position(&prediction->own.pawn),
                       .actor = {prediction->own.body, KIND_PLAYER, seat},
                       .subject = PARTY_NOBODY,
                       .weapon = weapon,
                       .amount = input_aim_deg(prediction_at(prediction, tick)->input)};
        add_event(weapons, event);
        if (weapon_info(weapon)->style == STYLE_GUN) {
            fire_volley(weapons, &event, client_terrain_get(ground.terrain));
        } else if (weapon_info(weapon)->style == STYLE_MELEE) {
            weapons->swing_tick = tick;
        }
    }
}

bool weapon_prediction_replaces_event(const Event *event, int seat)
{
    return event->actor.seat == seat && is_predicted(event->weapon) &&
           (event->kind == EVENT_SHOT || event->kind == EVENT_SWING || event->kind == EVENT_THROW ||
            event->kind == EVENT_IMPACT);
}

bool weapon_prediction_replaces_entity(const EntityView *entity, int seat)
{
    return entity->kind == KIND_BOLT && entity->seat == seat &&
           !(entity->flags & ENTITY_UNPREDICTED);
}

static bool meets_body(const View *view, Vec2 from, Vec2 to)
{
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *body = &view->entities[i];
        bool stops = body->health > 0 && !kind_is_obstacle(body->kind) &&
                     (body->flags & (ENTITY_DOWNED | ENTITY_PROTECTED)) == 0 &&
                     !view_is_friendly(view, body);
        Circle outline = {body->position, kind_radius_m(body->kind)};
        if (stops && sweep_circle((Circle){from, 0}, to, outline).hit) {
            return true;
        }
    }
    return false;
}

static Vec2 place_of(const PredictedBolt *bolt, float flown_m)
{
    return vec2_add(bolt->start, vec2_from_angle(flown_m, bolt->aim_deg));
}

/* False once it has ended. */
static bool fly_bolt(WeaponPrediction *weapons, PredictedBolt *bolt, const View *view,
                     Moment input_time)
{
    float flown_m = moment_since(input_time, bolt->tick) * TICK_S * view->tuning->blaster_speed;
    flown_m = clampf(flown_m, bolt->flown_m, view->tuning->blaster_reach);
    Vec2 from = place_of(bolt, bolt->flown_m);
    Vec2 to = place_of(bolt, flown_m);
    bolt->flown_m = flown_m;
    TerrainHit ground = terrain_ray(view->terrain, from, to, RAY_BOLT);
    Vec2 end = vec2_lerp(from, to, ground.fraction);
    if (meets_body(view, from, end)) {
        return false;
    }
    if (ground.hit) {
        add_event(weapons, (Event){.kind = EVENT_IMPACT,
                                   .tick = input_time.tick,
                                   .placed = true,
                                   .position = end,
                                   .actor = {bolt->id, KIND_BOLT, view->seat},
                                   .subject = PARTY_NOBODY,
                                   .weapon = WEAPON_BLASTER,
                                   .amount = vec2_angle(ground.normal)});
    }
    return !ground.hit && flown_m < view->tuning->blaster_reach;
}

static EntityView sight_bolt(const PredictedBolt *bolt, const View *view)
{
    const PlayerInfo *shooter = view_player_info(view, view->seat);
    return (EntityView){.id = bolt->id,
                        .kind = KIND_BOLT,
                        .position = place_of(bolt, bolt->flown_m),
                        .z = (float)BOLT_HEIGHT_M,
                        .velocity = vec2_from_angle(view->tuning->blaster_speed, bolt->aim_deg),
                        .facing_deg = bolt->aim_deg,
                        .seat = view->seat,
                        .team = shooter != NULL ? shooter->team : TEAM_NONE,
                        .subject_seat = SEAT_NONE};
}

int weapon_prediction_fly(WeaponPrediction *weapons, const View *view, Moment input_time,
                          EntityView bolts[PREDICTED_BOLTS_MAX])
{
    int flying = 0;
    for (int i = 0; i < weapons->bolt_count; i++) {
        PredictedBolt bolt = weapons->bolts[i];
        if (fly_bolt(weapons, &bolt, view, input_time)) {
            bolts[flying] = sight_bolt(&bolt, view);
            weapons->bolts[flying++] = bolt;
        }
    }
    weapons->bolt_count = flying;
    return flying;
}

float weapon_prediction_swing_ticks_left(const WeaponPrediction *weapons, Moment input_time,
                                         const Tuning *tuning)
{
    float length = (float)ticks_from_seconds(tuning->sword_swing);
    float left = length + 1 - moment_since(input_time, weapons->swing_tick);
    return weapons->swing_tick != 0 && left >= 1 && left <= length + 1 ? minf(left, length) : 0;
}
