/* OwnState as a row of fields. The order is on the wire. A new weapon extends the row, so any
 * other new field must come after the weapons that exist then, and later weapons after it. */
#pragma once

#include "protocol/snapshot/frame.h"
#include "shared/game/view.h"

enum {
    OWN_BODY,
    OWN_RESPAWN,
    OWN_OBJECTIVE,
    OWN_X, /* From the body's place in the snapshot, so that a position is not sent twice. */
    OWN_Y,
    OWN_PUSH_X,
    OWN_PUSH_Y,
    OWN_FLAGS,
    OWN_WEAPONS,
};

/* From OWN_WEAPONS on, these repeat for each weapon. */
enum {
    OWN_WEAPON_COOLDOWN,
    OWN_WEAPON_SPENT,
    OWN_WEAPON_LOCKED,
    OWN_WEAPON_FIELDS,
};

enum { OWN_FIELD_COUNT = OWN_WEAPONS + WEAPON_COUNT * OWN_WEAPON_FIELDS };

/* `body` is the fields of the player's own entity, or NULL if the snapshot has none. */
void own_row_pack(int32_t row[OWN_FIELD_COUNT], const OwnState *own, const int32_t *body);

/* Safe for any values: each comes out within what the rules can step. */
OwnState own_row_unpack(const int32_t row[OWN_FIELD_COUNT], const Frame *frame);
