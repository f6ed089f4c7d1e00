#include "protocol/recording/player_rows.h"

#include <string.h>

#include "protocol/snapshot/own_row.h"
#include "shared/math/scalar.h"

static EntityId id_of_seat(int seat)
{
    return (EntityId)seat | 1U << 16;
}

void player_rows_capture(Frame *rows, const World *world)
{
    frame_reset(rows, world_tick(world), OWN_FIELD_COUNT);
    for (int seat = 0; seat < world_seat_count(world); seat++) {
        if (!world_standings(world)[seat].taken) {
            continue;
        }
        OwnState own = world_own_state(world, seat);
        EntityState body;
        bool has_body =
            own.body != ENTITY_NONE && world_capture(world, entity_id_slot(own.body), &body);
        int32_t row[OWN_FIELD_COUNT];
        own_row_pack(row, &own, has_body ? body.fields : NULL);
        frame_add(rows, id_of_seat(seat), row);
    }
}

OwnState player_rows_own_state(const Frame *rows, int seat, const View *view)
{
    int32_t row[OWN_FIELD_COUNT] = {0};
    int index = frame_find(rows, id_of_seat(seat));
    if (index >= 0) {
        size_t fields = (size_t)min_int(rows->width, OWN_FIELD_COUNT);
        memcpy(row, frame_row(rows, index), fields * sizeof row[0]);
    }
    OwnState own = own_row_unpack(row, &(Frame){0});
    const EntityView *body = view_find(view, own.body);
    if (body) {
        pawn_place(&own.pawn, body->position);
    }
    return own;
}
