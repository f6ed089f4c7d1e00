#include "protocol/recording/placeholder_map.h"

#include "shared/game/view.h"

enum {
    /* So many bodies would not all miss another map's walls. Only a world that has them makes key
     * blocks early, and so off the beat. */
    TELLING_BODY_COUNT = 64,
    STAND_IN_MARGIN = 48,
};

/* False for what can be over a wall. */
static bool find_footing(const Frame *frame, int index, Vec2 *position)
{
    EntityState state = frame_state(frame, index);
    EntityKind kind = (EntityKind)state.fields[FIELD_KIND];
    *position = bearing_read(state.fields).position;
    return kind == KIND_PLAYER || kind == KIND_GUARD || kind == KIND_TROLL || kind == KIND_BARREL;
}

bool placeholder_map_is_likely(const Map *map, const Frame *frame, bool on_beat)
{
    int bodies = 0;
    for (int i = 0; i < frame->count; i++) {
        Vec2 position;
        if (find_footing(frame, i, &position)) {
            if (tile_grid_under(&map->tiles, position) == TILE_WALL) {
                return false;
            }
            bodies++;
        }
    }
    return on_beat || bodies >= TELLING_BODY_COUNT;
}

Map *placeholder_map_create_stand_in(const Frame *frame)
{
    float furthest_m = 0;
    for (int i = 0; i < frame->count; i++) {
        Vec2 position;
        find_footing(frame, i, &position);
        furthest_m = maxf(furthest_m, maxf(position.x, position.y));
    }
    int side = (int)minf(furthest_m + STAND_IN_MARGIN, MAP_SIDE_MAX);
    return map_create("lost map", side, side);
}
