#include "protocol/snapshot/schema.h"

#include "protocol/snapshot/own_row.h"
#include "shared/game/entity_state.h"

/* An order is about the number of bits in a usual value, with its sign. A field that has no row
 * here is still sent correctly, only in more bits. */
static const Schema ENTITIES = {
    .field_count = FIELD_COUNT,
    .fields =
        {
            /* Predictor, source, busy, order against an earlier row, order against nothing. */
            [FIELD_KIND] = {PREDICT_SAME, 0, false, 3, 4},
            [FIELD_FLAGS] = {PREDICT_SAME, 0, false, 4, 6},
            [FIELD_X] = {PREDICT_MOTION, FIELD_STEP_X, true, 1, 16},
            [FIELD_Y] = {PREDICT_MOTION, FIELD_STEP_Y, true, 1, 16},
            [FIELD_STEP_X] = {PREDICT_SAME, 0, true, 1, 7},
            [FIELD_STEP_Y] = {PREDICT_SAME, 0, true, 1, 7},
            [FIELD_FACING] = {PREDICT_ANGLE, 0, true, 5, 12},
            [FIELD_HEALTH] = {PREDICT_SAME, 0, false, 6, 8},
            [FIELD_ACTION] = {PREDICT_COUNTDOWN, 0, false, 5, 5},
            [FIELD_STATE] = {PREDICT_SAME, 0, false, 2, 3},
            [FIELD_SUSPICION] = {PREDICT_SAME, 0, false, 3, 7},
            [FIELD_SUBJECT] = {PREDICT_SAME, 0, false, 4, 5},
            [FIELD_FOCUS_X] = {PREDICT_SAME, 0, false, 2, 10},
            [FIELD_FOCUS_Y] = {PREDICT_SAME, 0, false, 2, 10},
            [FIELD_PROGRESS] = {PREDICT_SAME, 0, false, 2, 7},
            [FIELD_Z] = {PREDICT_SAME, 0, false, 10, 11},
            [FIELD_LAUNCH_VX] = {PREDICT_SAME, 0, false, 13, 16},
            [FIELD_LAUNCH_VY] = {PREDICT_SAME, 0, false, 13, 16},
            [FIELD_LAUNCH_VZ] = {PREDICT_SAME, 0, false, 13, 14},
            [FIELD_LAUNCH_TICK] = {PREDICT_STAMP, 0, false, 2, 3},
            [FIELD_OWNER] = {PREDICT_SAME, 0, false, 4, 5},
            [FIELD_TEAM] = {PREDICT_SAME, 0, false, 2, 2},
            [FIELD_FOV] = {PREDICT_SAME, 0, false, 10, 11},
            [FIELD_RANGE] = {PREDICT_SAME, 0, false, 10, 11},
            [FIELD_WIDTH] = {PREDICT_SAME, 0, false, 10, 13},
            [FIELD_HEIGHT] = {PREDICT_SAME, 0, false, 10, 12},
            [FIELD_VARIANT] = {PREDICT_SAME, 0, false, 2, 2},
        },
};

#define WEAPON_FIELD(NAME, field) [OWN_WEAPONS + WEAPON_##NAME * OWN_WEAPON_FIELDS + (field)]
#define WEAPON_CODING(NAME, ...)                                                   \
    WEAPON_FIELD(NAME, OWN_WEAPON_COOLDOWN) = {PREDICT_COUNTDOWN, 0, false, 6, 6}, \
                       WEAPON_FIELD(NAME, OWN_WEAPON_SPENT) = {PREDICT_COUNTDOWN, 0, false, 6, 8},

static const Schema OWN_STATE = {
    .field_count = OWN_FIELD_COUNT,
    .fields = {[OWN_BODY] = {PREDICT_SAME, 0, false, 18, 18},
               [OWN_RESPAWN] = {PREDICT_COUNTDOWN, 0, false, 8, 8},
               [OWN_X] = {PREDICT_SAME, 0, false, 16, 16},
               [OWN_Y] = {PREDICT_SAME, 0, false, 16, 16},
               [OWN_PUSH_X] = {PREDICT_SAME, 0, false, 4, 6},
               [OWN_PUSH_Y] = {PREDICT_SAME, 0, false, 4, 6},
               WEAPON_TABLE(WEAPON_CODING)},
};

const Schema *schema_of_entities(void)
{
    return &ENTITIES;
}

const Schema *schema_of_own_state(void)
{
    return &OWN_STATE;
}

bool schema_is_valid(const Schema *schema)
{
    if (schema->field_count < 1 || schema->field_count > SCHEMA_FIELDS_MAX) {
        return false;
    }
    for (int i = 0; i < schema->field_count; i++) {
        FieldCoding field = schema->fields[i];
        if (field.predictor >= PREDICTOR_COUNT || field.source >= schema->field_count ||
            field.delta_order > SCHEMA_ORDER_MAX || field.whole_order > SCHEMA_ORDER_MAX) {
            return false;
        }
        if (field.predictor == PREDICT_MOTION &&
            schema->fields[field.source].predictor == PREDICT_MOTION) {
            return false;
        }
    }
    return true;
}
