#include "protocol/snapshot/own_row.h"

#include "shared/math/scalar.h"

enum {
    POSITION_MAX_MM = MAP_SIDE_MAX * 1000,
    PUSH_MAX_MM = 100 * 1000,
    COUNTDOWN_MAX_TICKS = 1 << 24,
};

_Static_assert(sizeof(OwnState) == OWN_FIELD_COUNT * sizeof(int32_t), "a member has no field");

void own_row_pack(int32_t row[OWN_FIELD_COUNT], const OwnState *own, const int32_t *body)
{
    row[OWN_BODY] = (int32_t)own->body;
    row[OWN_RESPAWN] = own->respawn_ticks;
    row[OWN_OBJECTIVE] = own->objective_step;
    row[OWN_X] = own->pawn.x_mm - (body != NULL ? body[FIELD_X] : 0);
    row[OWN_Y] = own->pawn.y_mm - (body != NULL ? body[FIELD_Y] : 0);
    row[OWN_PUSH_X] = own->pawn.push_x_mm;
    row[OWN_PUSH_Y] = own->pawn.push_y_mm;
    row[OWN_FLAGS] = own->pawn.flags;
    for (int i = 0; i < WEAPON_COUNT; i++) {
        int32_t *weapon = &row[OWN_WEAPONS + i * OWN_WEAPON_FIELDS];
        weapon[OWN_WEAPON_COOLDOWN] = own->pawn.weapons[i].cooldown_ticks;
        weapon[OWN_WEAPON_SPENT] = own->pawn.weapons[i].spent_ticks;
        weapon[OWN_WEAPON_LOCKED] = own->pawn.weapons[i].locked;
    }
}

static int32_t position_of(int32_t body_mm, int32_t offset_mm)
{
    return clamp_int((int32_t)((uint32_t)body_mm + (uint32_t)offset_mm), 0, POSITION_MAX_MM);
}

static int32_t countdown_of(int32_t ticks)
{
    return clamp_int(ticks, 0, COUNTDOWN_MAX_TICKS);
}

OwnState own_row_unpack(const int32_t row[OWN_FIELD_COUNT], const Frame *frame)
{
    int index = frame_find(frame, (EntityId)row[OWN_BODY]);
    EntityState body = index >= 0 ? frame_state(frame, index) : (EntityState){0};
    OwnState own = {
        .body = (EntityId)row[OWN_BODY],
        .respawn_ticks = countdown_of(row[OWN_RESPAWN]),
        .objective_step = clamp_int(row[OWN_OBJECTIVE], 0, OBJECTIVES_MAX),
        .pawn.x_mm = position_of(body.x_mm, row[OWN_X]),
        .pawn.y_mm = position_of(body.y_mm, row[OWN_Y]),
        .pawn.push_x_mm = clamp_int(row[OWN_PUSH_X], -PUSH_MAX_MM, PUSH_MAX_MM),
        .pawn.push_y_mm = clamp_int(row[OWN_PUSH_Y], -PUSH_MAX_MM, PUSH_MAX_MM),
        .pawn.flags = row[OWN_FLAGS],
    };
    for (int i = 0; i < WEAPON_COUNT; i++) {
        const int32_t *weapon = &row[OWN_WEAPONS + i * OWN_WEAPON_FIELDS];
        own.pawn.weapons[i] = (WeaponState){
            .cooldown_ticks = countdown_of(weapon[OWN_WEAPON_COOLDOWN]),
            .spent_ticks = countdown_of(weapon[OWN_WEAPON_SPENT]),
            .locked = weapon[OWN_WEAPON_LOCKED],
        };
    }
    return own;
}
