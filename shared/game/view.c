#include "shared/game/view.h"

#include <stddef.h>

#include "shared/physics/ballistics.h"

static int seat_from_field(int32_t field)
{
    return field > 0 && field <= SEATS_MAX ? field - 1 : SEAT_NONE;
}

static void place_in_flight(EntityView *entity, const int32_t *fields, double age_s,
                            Vec3 acceleration)
{
    const Vec3 start = vec3_lift(entity->position, entity->z);
    const Vec3 launch = vec3_lift(vec2_from_mm(fields[FIELD_LAUNCH_VX], fields[FIELD_LAUNCH_VY]),
                                  m_from_mm(fields[FIELD_LAUNCH_VZ]));
    const Vec3 position = ballistics_position(start, launch, acceleration, age_s);
    const Vec3 velocity = vec3_add_scaled(launch, acceleration, age_s);
    entity->position = vec3_flat(position);
    entity->z = maxf((float)position.z, 0);
    entity->velocity = vec3_flat(velocity);
    entity->vz = (float)velocity.z;
}

void entity_view_read(EntityView *entity, EntityId id, const int32_t *fields, Tick tick,
                      float fraction, float gravity, Vec2 wind)
{
    const Bearing bearing = bearing_read(fields);
    const uint32_t team = (uint32_t)fields[FIELD_TEAM];
    const uint32_t state = (uint32_t)fields[FIELD_STATE];
    *entity = (EntityView){
        .id = id,
        .kind = (EntityKind)fields[FIELD_KIND],
        .flags = (unsigned)fields[FIELD_FLAGS],
        .position = bearing.position,
        .z = m_from_mm(fields[FIELD_Z]),
        .velocity = bearing.velocity,
        .vz = 0,
        .facing_deg = bearing.facing_deg,
        .health = fields[FIELD_HEALTH],
        .action_ticks = (float)fields[FIELD_ACTION],
        .seat = seat_from_field(fields[FIELD_OWNER]),
        .team = team < TEAM_COUNT ? (Team)team : TEAM_NONE,
        .state = state < AWARENESS_STATE_COUNT ? (AwarenessState)state : AWARENESS_IDLE,
        .suspicion = bearing.suspicion,
        .subject_seat = seat_from_field(fields[FIELD_SUBJECT]),
        .focus = vec2((float)fields[FIELD_FOCUS_X] / 10, (float)fields[FIELD_FOCUS_Y] / 10),
        .progress = bearing.progress,
        .fov_deg = clampf((float)fields[FIELD_FOV] / 10, 0, 360),
        .range_m = clampf((float)fields[FIELD_RANGE] / 100, 0, CONE_RANGE_MAX_M),
        .size = vec2(clampf(m_from_mm(fields[FIELD_WIDTH]), 0, MAP_SIDE_MAX),
                     clampf(m_from_mm(fields[FIELD_HEIGHT]), 0, MAP_SIDE_MAX)),
        .variant = (unsigned)fields[FIELD_VARIANT],
    };
    if (kind_flies(entity->kind)) {
        const int16_t age_ticks = (int16_t)(uint16_t)(tick - (uint32_t)fields[FIELD_LAUNCH_TICK]);
        const bool falls = (entity->flags & ENTITY_FALLING) != 0;
        place_in_flight(entity, fields, ((double)age_ticks + fraction) / TICK_HZ,
                        falls ? ballistics_acceleration(gravity, wind) : vec3(0, 0, 0));
    }
}

EntityView entity_view_from_state(const EntityState *state, Tick tick, float fraction,
                                  float gravity, Vec2 wind)
{
    EntityView entity;
    entity_view_read(&entity, state->id, state->fields, tick, fraction, gravity, wind);
    return entity;
}

const EntityView *view_find(const View *view, EntityId id)
{
    for (int i = 0; id != ENTITY_NONE && i < view->entity_count; i++) {
        if (view->entities[i].id == id) {
            return &view->entities[i];
        }
    }
    return NULL;
}

const PlayerInfo *view_player_info(const View *view, int seat)
{
    const bool taken = seat >= 0 && seat < view->seat_count && view->player_infos[seat].taken;
    return taken ? &view->player_infos[seat] : NULL;
}

bool view_is_friendly(const View *view, const EntityView *entity)
{
    const PlayerInfo *own = view_player_info(view, view->seat);
    return own != NULL && (entity->seat == view->seat || team_is_shared(own->team, entity->team));
}

float view_full_health(const View *view, const EntityView *body)
{
    const bool is_thief = mode_info(view->round.mode)->sides == SIDES_THIEVES_AND_WARDENS &&
                          !phase_precedes_play(view->round.phase) && body->team == TEAM_BLUE;
    return is_thief ? view->tuning->hunt_health : view->tuning->player_health;
}
