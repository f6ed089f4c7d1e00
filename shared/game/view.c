#include "shared/game/view.h"

#include <stddef.h>

#include "shared/game/millimetres.h"
#include "shared/physics/ballistics.h"

static int seat_from_field(int32_t field)
{
    return field > 0 && field <= SEATS_MAX ? field - 1 : SEAT_NONE;
}

static void place_in_flight(Sighting *sighting, const EntityState *state, double age_s,
                            Vec3 acceleration)
{
    const Vec3 start = vec3_lift(sighting->position, sighting->z);
    const Vec3 launch = vec3_lift(vec2_from_mm(state->launch_vx_mm_s, state->launch_vy_mm_s),
                                  m_from_mm(state->launch_vz_mm_s));
    const Vec3 position = ballistics_position(start, launch, acceleration, age_s);
    const Vec3 velocity = vec3_add_scaled(launch, acceleration, age_s);
    sighting->position = vec3_flat(position);
    sighting->z = maxf((float)position.z, 0);
    sighting->velocity = vec3_flat(velocity);
    sighting->vz = (float)velocity.z;
}

Sighting sighting_from_state(const EntityState *state, Tick tick, float fraction, float gravity,
                             Vec2 wind)
{
    Sighting sighting = {
        .id = state->id,
        .kind = (EntityKind)state->kind,
        .flags = (unsigned)state->flags,
        .position = vec2_from_mm(state->x_mm, state->y_mm),
        .z = m_from_mm(state->z_mm),
        .velocity = vec2_scale(vec2_from_mm(state->step_x_mm, state->step_y_mm), TICK_HZ),
        .facing_deg = angle_wrap((float)state->facing_decideg / 10),
        .health = state->health,
        .action_ticks = (float)state->action_ticks,
        .seat = seat_from_field(state->owner),
        .team = (uint32_t)state->team < TEAM_COUNT ? (Team)state->team : TEAM_NONE,
        .state = (uint32_t)state->state < AWARENESS_STATE_COUNT ? (AwarenessState)state->state
                                                                : AWARENESS_IDLE,
        .suspicion = clampf((float)state->suspicion_percent / 100, 0, 1),
        .subject_seat = seat_from_field(state->subject),
        .focus = vec2((float)state->focus_x_dm / 10, (float)state->focus_y_dm / 10),
        .progress = clampf((float)state->progress_percent / 100, 0, 1),
        .fov_deg = clampf((float)state->fov_decideg / 10, 0, 360),
        .range_m = clampf((float)state->range_cm / 100, 0, CONE_RANGE_MAX_M),
        .size = vec2(clampf(m_from_mm(state->width_mm), 0, MAP_SIDE_MAX),
                     clampf(m_from_mm(state->height_mm), 0, MAP_SIDE_MAX)),
    };
    if (kind_flies(sighting.kind)) {
        const int16_t age_ticks = (int16_t)(uint16_t)(tick - (uint32_t)state->launch_tick);
        const bool falls = (sighting.flags & ENTITY_FALLING) != 0;
        place_in_flight(&sighting, state, ((double)age_ticks + fraction) / TICK_HZ,
                        falls ? ballistics_acceleration(gravity, wind) : vec3(0, 0, 0));
    }
    return sighting;
}

const Sighting *view_find(const View *view, EntityId id)
{
    for (int i = 0; id != ENTITY_NONE && i < view->sighting_count; i++) {
        if (view->sightings[i].id == id) {
            return &view->sightings[i];
        }
    }
    return NULL;
}

const Standing *view_standing(const View *view, int seat)
{
    const bool taken = seat >= 0 && seat < view->seat_count && view->standings[seat].taken;
    return taken ? &view->standings[seat] : NULL;
}

bool view_is_friendly(const View *view, const Sighting *sighting)
{
    const Standing *own = view_standing(view, view->seat);
    return own != NULL &&
           (sighting->seat == view->seat || team_is_shared(own->team, sighting->team));
}
