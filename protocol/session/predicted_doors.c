#include "protocol/session/predicted_doors.h"

#include "shared/game/use.h"

/* Further than a runner gets in the time that is usually predicted. */
#define NEAR_M 5.0F

PredictedDoors predicted_doors_of(const Frame *frame, Vec2 own_position)
{
    PredictedDoors doors;
    doors.count = 0;
    for (int i = 0; i < frame->count && doors.count < PREDICTED_DOORS_MAX; i++) {
        const int32_t *row = frame_row(frame, i);
        if (kind_has((EntityKind)row[FIELD_KIND], TRAIT_USABLE) &&
            vec2_within(own_position, vec2_from_mm(row[FIELD_X], row[FIELD_Y]), NEAR_M)) {
            entity_view_read(&doors.things[doors.count++], frame->entries[i].id, row, frame->tick,
                             0, 0, vec2(0, 0));
        }
    }
    return doors;
}

void predicted_doors_apply(const PredictedDoors *doors, ClientTerrain *terrain)
{
    for (int i = 0; i < doors->count; i++) {
        if (kind_has(doors->things[i].kind, TRAIT_OPENS)) {
            client_terrain_set_door(terrain, &doors->things[i]);
        }
    }
}

static void work(EntityView *door, Vec2 user, Input input, const Tuning *tuning)
{
    if (!kind_has(door->kind, TRAIT_OPENS) || (door->flags & ENTITY_LOCKED) ||
        door->action_ticks > 0) {
        return;
    }
    if (!(door->flags & ENTITY_OPEN)) {
        door->action_ticks = (float)door_opening_ticks(tuning, input.buttons & BUTTON_SNEAK);
    } else if (!door_is_blocked_by(turned_box_make(door->position, door->size, door->facing_deg),
                                   (Circle){user, PLAYER_RADIUS_M})) {
        door->flags &= ~(unsigned)ENTITY_OPEN;
    }
}

void predicted_doors_step(PredictedDoors *doors, const Pawn *pawn, Input input, unsigned used,
                          const Tuning *tuning)
{
    const Vec2 user = pawn_position(pawn);
    const EntityView *target =
        used & BUTTON_USE ? use_target(doors->things, doors->count, user, input_aim_deg(input))
                          : NULL;
    for (int i = 0; i < doors->count; i++) {
        EntityView *door = &doors->things[i];
        if (door == target) {
            work(door, user, input, tuning);
        }
        if (door->action_ticks > 0 && --door->action_ticks <= 0) {
            door->flags |= ENTITY_OPEN;
        }
    }
}

void predicted_doors_show(const PredictedDoors *doors, EntityView *entity)
{
    for (int i = 0; i < doors->count && kind_has(entity->kind, TRAIT_OPENS); i++) {
        if (doors->things[i].id == entity->id) {
            entity->flags = doors->things[i].flags;
            entity->action_ticks = doors->things[i].action_ticks;
        }
    }
}
