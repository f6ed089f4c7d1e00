/* A wall's height is drawn inside its own tile, as a face along its south side, so that it never
 * covers ground where something could stand. */
#include "client/canvas/canvas.h"
#include "client/render/layers/layers.h"
#include "client/render/layers/position_noise.h"

#define MOONLIGHT vec2(0.55F, 0.8F) /* Where the shadow of a high wall's top falls. */
#define ROOF COLOR_HEX(0x0C0C20)
#define PARAPET_M 0.36F
#define RIM_M 0.065F

typedef struct {
    Tile tile;
    float face_m;
    Color top, face, rim;
} Masonry;

typedef struct {
    const RenderContext *scene;
    const TileGrid *grid;
    int x, y;
} Spot;

typedef void SpotPainter(Spot spot);

static void for_each_tile(const RenderContext *scene, Tile least, SpotPainter *paint)
{
    const TileGrid *grid = &scene->view->map->tiles;
    int left = max_int(floor_to_int(scene->bounds.min.x), -1);
    int right = min_int(floor_to_int(scene->bounds.max.x), grid->width);
    int bottom = min_int(floor_to_int(scene->bounds.max.y), grid->height);
    for (int y = max_int(floor_to_int(scene->bounds.min.y), -1); y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            if (tile_grid_at(grid, x, y) >= least) {
                paint((Spot){scene, grid, x, y});
            }
        }
    }
}

static Tile beside(Spot spot, int dx, int dy)
{
    return tile_grid_at(spot.grid, spot.x + dx, spot.y + dy);
}

static void cast_shadow(Canvas *canvas, Vec2 from, Vec2 to, float length)
{
    Color dark = color_fade(PALETTE_NIGHT, 0.62F);
    Batch *batch = canvas_batch(canvas);
    int first = batch_reserve(batch, 4, 2);
    batch_corner(batch, from, dark);
    batch_corner(batch, to, dark);
    batch_corner(batch, vec2_add_scaled(to, MOONLIGHT, length), color_fade(dark, 0));
    batch_corner(batch, vec2_add_scaled(from, MOONLIGHT, length), color_fade(dark, 0));
    batch_quad(batch, first, first + 1, first + 2, first + 3);
}

static void draw_shadow(Spot spot)
{
    Tile tile = beside(spot, 0, 0);
    float length = tile == TILE_WALL ? 1.1F : 0.45F;
    Vec2 corner = vec2((float)spot.x + 1, (float)spot.y + 1);
    if (beside(spot, 0, 1) < tile) {
        cast_shadow(spot.scene->canvas, vec2(corner.x - 1, corner.y), corner, length);
    }
    if (beside(spot, 1, 0) < tile) {
        cast_shadow(spot.scene->canvas, vec2(corner.x, corner.y - 1), corner, length);
    }
}

/* Whether high walls meet on all four sides of the tile's corner. */
static bool is_buried(Spot spot, int dx, int dy)
{
    return beside(spot, dx - 1, dy - 1) == TILE_WALL && beside(spot, dx, dy - 1) == TILE_WALL &&
           beside(spot, dx - 1, dy) == TILE_WALL && beside(spot, dx, dy) == TILE_WALL;
}

static void draw_top(Spot spot, Rect top, Color color)
{
    const Vec2 corners[] = {{top.x, top.y},
                            {top.x + 1, top.y},
                            {top.x + 1, top.y + top.height},
                            {top.x, top.y + top.height}};
    Batch *batch = canvas_batch(spot.scene->canvas);
    int first = batch_reserve(batch, 4, 2);
    for (int i = 0; i < 4; i++) {
        batch_corner(batch, corners[i], scene_lit(spot.scene, color, corners[i]));
    }
    batch_quad(batch, first, first + 1, first + 2, first + 3);
}

/* A thick wall is a parapet round a dark roof, which reaches in from each buried corner. */
static void draw_roof(Spot spot, float face_m)
{
    const float reach = 1 - PARAPET_M;
    for (int dy = 0; dy <= 1; dy++) {
        for (int dx = 0; dx <= 1; dx++) {
            if (!is_buried(spot, dx, dy)) {
                continue;
            }
            bool over_face = dy == 0 && (beside(spot, 0, 1) != TILE_WALL ||
                                         beside(spot, 2 * dx - 1, 1) != TILE_WALL);
            paint_rect(spot.scene->canvas,
                       (Rect){(float)spot.x + PARAPET_M * (float)dx,
                              (float)spot.y + PARAPET_M * (float)dy, reach,
                              over_face ? reach - face_m : reach},
                       ROOF);
        }
    }
}

static void draw_face(Spot spot, Rect face, Color color)
{
    Canvas *canvas = spot.scene->canvas;
    Rng grain = grain_at(spot.x, spot.y);
    color = color_mix(color, PALETTE_NIGHT, rng_range(&grain, 0, 0.16F));
    paint_gradient(canvas, face, color, color_mix(color, PALETTE_NIGHT, 0.32F));
    if (spot.scene->rich && face.height > 0.3F) {
        Color mortar = color_fade(PALETTE_NIGHT, 0.4F);
        float joint = maxf(0.03F, canvas_pixel(canvas));
        float course = face.height / 2;
        paint_rect(canvas, (Rect){face.x, face.y + course, 1, joint}, mortar);
        paint_rect(canvas, (Rect){face.x + 0.25F, face.y, joint, course}, mortar);
        paint_rect(canvas, (Rect){face.x + 0.75F, face.y + course, joint, course}, mortar);
    }
}

/* A line of light round the top. Beside a neighbour's face it goes on down to this tile's end. */
static void draw_rims(Spot spot, const Masonry *masonry, Rect top, Color color)
{
    Canvas *canvas = spot.scene->canvas;
    float pixel = canvas_pixel(canvas);
    float rim = pixel * maxf(roundf(RIM_M / pixel), 1);
    bool has_face = top.height < 1;
    if (beside(spot, 0, -1) < masonry->tile) {
        paint_rect(canvas, (Rect){top.x, top.y, 1, rim}, color);
    }
    if (has_face) {
        paint_rect(canvas, (Rect){top.x, top.y + top.height - rim, 1, rim}, color);
    }
    for (int side = -1; side <= 1; side += 2) {
        float x = side < 0 ? top.x : top.x + 1 - rim;
        if (beside(spot, side, 0) < masonry->tile) {
            paint_rect(canvas, (Rect){x, top.y, rim, top.height}, color);
        } else if (!has_face && beside(spot, side, 1) < masonry->tile) {
            float drop = masonry->face_m + rim;
            paint_rect(canvas, (Rect){x, top.y + 1 - drop, rim, drop}, color);
        }
    }
}

static void draw_block(Spot spot, const Masonry *masonry)
{
    bool has_face = beside(spot, 0, 1) < masonry->tile;
    Rect top = {(float)spot.x, (float)spot.y, 1, has_face ? 1 - masonry->face_m : 1};
    Vec2 centre = tile_centre(spot.x, spot.y);
    draw_top(spot, top, masonry->top);
    if (has_face) {
        draw_face(spot, (Rect){top.x, top.y + top.height, 1, masonry->face_m},
                  scene_lit(spot.scene, masonry->face, centre));
    }
    draw_rims(spot, masonry, top, scene_lit(spot.scene, masonry->rim, centre));
}

static void draw_high(Spot spot)
{
    const Masonry stone = {TILE_WALL, 0.46F, spot.scene->look.wall,
                           color_mix(spot.scene->look.wall, PALETTE_NIGHT, 0.28F),
                           color_mix(spot.scene->look.wall, PALETTE_TEXT, 0.45F)};
    if (is_buried(spot, 0, 0) && is_buried(spot, 1, 0) && is_buried(spot, 0, 1) &&
        is_buried(spot, 1, 1)) {
        paint_rect(spot.scene->canvas, (Rect){(float)spot.x, (float)spot.y, 1, 1}, ROOF);
        return;
    }
    draw_block(spot, &stone);
    draw_roof(spot, stone.face_m);
}

/* Striped, to say that sight passes over it. */
static void draw_low(Spot spot)
{
    const Color top = color_mix(spot.scene->look.wall, spot.scene->look.floor, 0.35F);
    const Masonry kerb = {TILE_LOW_WALL, 0.22F, top, color_mix(top, PALETTE_NIGHT, 0.35F),
                          color_mix(top, PALETTE_TEXT, 0.3F)};
    if (beside(spot, 0, 0) != TILE_LOW_WALL) {
        return;
    }
    draw_block(spot, &kerb);
    float depth_m = beside(spot, 0, 1) == TILE_FLOOR ? 1 - kerb.face_m : 1;
    for (int i = 0; i < 2; i++) {
        Vec2 head = vec2((float)spot.x + 0.4F + 0.5F * (float)i, (float)spot.y + 0.14F);
        paint_line(spot.scene->canvas, head, vec2(head.x - 0.3F, head.y + depth_m - 0.28F), 0.12F,
                   color_fade(PALETTE_NIGHT, 0.22F));
    }
}

static void draw_beyond_the_map(const RenderContext *scene)
{
    const TileGrid *grid = &scene->view->map->tiles;
    Box screen = scene->bounds;
    Box map = {{-1, -1}, {(float)grid->width + 1, (float)grid->height + 1}};
    Box sides[] = {{screen.min, {screen.max.x, map.min.y}},
                   {{screen.min.x, map.max.y}, screen.max},
                   {screen.min, {map.min.x, screen.max.y}},
                   {{map.max.x, screen.min.y}, screen.max}};
    for (int i = 0; i < 4; i++) {
        Vec2 size = vec2_sub(sides[i].max, sides[i].min);
        if (size.x > 0 && size.y > 0) {
            paint_rect(scene->canvas, (Rect){sides[i].min.x, sides[i].min.y, size.x, size.y}, ROOF);
        }
    }
}

void walls_draw_shadows(const RenderContext *scene)
{
    for_each_tile(scene, TILE_LOW_WALL, draw_shadow);
}

void walls_draw_low(const RenderContext *scene)
{
    for_each_tile(scene, TILE_LOW_WALL, draw_low);
}

void walls_draw_high(const RenderContext *scene)
{
    draw_beyond_the_map(scene);
    for_each_tile(scene, TILE_WALL, draw_high);
}
