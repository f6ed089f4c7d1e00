#include "shared/game/map/cover.h"

#include "shared/base/memory.h"

enum {
    NOOK_WIDTH = 2,
    NOOK_DEPTH = 3,
    NOOK_ROOM_SIDE_LEAST = 9,
    NOOK_LAYOUTS = 8, /* Four corners, and two ways to open. */
    PIECE_TRIES = 14,
    THEME_PIECES = 7,
    /* Objects cost memory and download time, so the far rooms of a huge map get only tiles. */
    PROPS_MOST = 12000,
};

typedef enum { PILLAR, SCREEN, LOW_WALL, CRATE, BIG_CRATE, BARREL, BUSH } Piece;

/* Larger pieces come first, while there is still room for them. */
static const Piece themes[][THEME_PIECES] = {
    {BUSH, BUSH, LOW_WALL, BUSH, LOW_WALL, CRATE, BUSH},          /* A garden. */
    {BIG_CRATE, BIG_CRATE, CRATE, CRATE, BARREL, BARREL, BUSH},   /* A store. */
    {PILLAR, SCREEN, PILLAR, SCREEN, BUSH, CRATE, BUSH},          /* A hall. */
    {SCREEN, BIG_CRATE, LOW_WALL, LOW_WALL, BUSH, BARREL, CRATE}, /* A yard. */
};

/* A rectangle given as seen from one of a room's corners: bit 0 of the layout mirrors x, bit 1
 * mirrors y, and bit 2 swaps the axes. */
static TileRect from_corner(TileRect floor, int layout, TileRect local)
{
    TileRect rect = layout & 4 ? (TileRect){local.y, local.x, local.height, local.width} : local;
    rect.x = floor.x + (layout & 1 ? floor.width - rect.x - rect.width : rect.x);
    rect.y = floor.y + (layout & 2 ? floor.height - rect.y - rect.height : rect.y);
    return rect;
}

static bool is_all_wall(const Plan *plan, TileRect rect)
{
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            if (tile_grid_at(&plan->map->tiles, x, y) != TILE_WALL) {
                return false;
            }
        }
    }
    return true;
}

static bool try_nook(Plan *plan, TileRect floor, int layout)
{
    int length = layout & 4 ? floor.width : floor.height;
    TileRect back = from_corner(floor, layout, (TileRect){0, -1, NOOK_WIDTH + 2, 1});
    TileRect flank = from_corner(floor, layout, (TileRect){-1, 0, 1, length});
    TileRect screen = from_corner(floor, layout, (TileRect){NOOK_WIDTH, 0, 1, NOOK_DEPTH});
    if (!is_all_wall(plan, back) || !is_all_wall(plan, flank) ||
        !plan_is_clear(plan, screen, PLOT_LANE | PLOT_TAKEN)) {
        return false;
    }
    plan_build(plan, screen, TILE_WALL);
    TileRect way_in = from_corner(floor, layout, (TileRect){0, 0, NOOK_WIDTH, NOOK_DEPTH + 1});
    plan_mark(plan, way_in, PLOT_TAKEN);
    return true;
}

void cover_build_nooks(Plan *plan)
{
    for (int i = 0; i < plan->room_count; i++) {
        TileRect floor = plan->rooms[i].floor;
        int first = rng_below(&plan->rng, NOOK_LAYOUTS);
        bool done = min_int(floor.width, floor.height) < NOOK_ROOM_SIDE_LEAST;
        for (int k = 0; k < NOOK_LAYOUTS && !done; k++) {
            done = try_nook(plan, floor, (first + k) % NOOK_LAYOUTS);
        }
    }
}

static TileRect draw_footprint(Plan *plan, TileRect floor, Piece piece)
{
    if (piece == SCREEN || piece == LOW_WALL) {
        int length = 2 + rng_below(&plan->rng, 2);
        bool upright = rng_chance(&plan->rng, 0.5F);
        return plan_random_spot(plan, floor, upright ? 1 : length, upright ? length : 1);
    }
    int side = piece == BARREL || piece == CRATE ? 1 : 2;
    return plan_random_spot(plan, floor, side, side);
}

static bool has_room_for(const Plan *plan, Piece piece, TileRect footprint)
{
    if (!plan_is_clear(plan, footprint, PLOT_SOLID | PLOT_LANE | PLOT_TAKEN | PLOT_LEAFY)) {
        return false;
    }
    return piece == BUSH || plan_is_clear(plan, tile_rect_grown(footprint, 1), PLOT_SOLID);
}

static void place(Plan *plan, Piece piece, TileRect footprint)
{
    Vec2 centre = tile_rect_centre(footprint);
    if (piece <= LOW_WALL) {
        plan_build(plan, footprint, piece == LOW_WALL ? TILE_LOW_WALL : TILE_WALL);
        return;
    }
    plan_mark(plan, footprint, piece == BUSH ? PLOT_LEAFY : PLOT_SOLID);
    if (piece == BUSH) {
        float side = rng_range(&plan->rng, 2.4F, 3);
        map_add_object(plan->map, MAP_BUSH, centre)->size = vec2(side, side);
    } else if (piece == BARREL) {
        map_add_entity(plan->map, KIND_BARREL, centre);
    } else {
        /* However it is turned, a big crate's diagonal fits its footprint. */
        MapObject *crate = map_add_entity(plan->map, KIND_CRATE, centre);
        crate->size = piece == BIG_CRATE ? vec2(1.6F, 1.2F) : vec2(1, 1);
        crate->facing_deg = piece == BIG_CRATE ? (float)(15 * rng_below(&plan->rng, 12)) : 0;
    }
}

static void try_piece(Plan *plan, TileRect floor, Piece piece)
{
    if (piece > LOW_WALL && plan->map->object_count >= PROPS_MOST) {
        piece = piece == BUSH ? LOW_WALL : SCREEN;
    }
    for (int attempt = 0; attempt < PIECE_TRIES; attempt++) {
        TileRect footprint = draw_footprint(plan, floor, piece);
        if (has_room_for(plan, piece, footprint)) {
            place(plan, piece, footprint);
            return;
        }
    }
}

void cover_furnish_rooms(Plan *plan)
{
    for (int rank = 1; rank < plan->room_count; rank++) {
        const Piece *theme = themes[rng_below(&plan->rng, COUNT_OF(themes))];
        for (int i = 0; i < THEME_PIECES; i++) {
            try_piece(plan, plan_room_by_distance(plan, rank)->floor, theme[i]);
        }
    }
}
