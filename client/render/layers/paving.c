/* The floor's pattern, which shows motion without competing with anything. */
#include "client/render/layers/layers.h"
#include "client/render/layers/position_noise.h"

enum { CELL_M = 2 };

#define JOINT color_fade(PALETTE_NIGHT, 0.22F)

typedef struct {
    const RenderContext *scene;
    Rect area;
    Rng grain;
    float joint_m;
} Cell;

static Vec2 spot_in(Cell *cell)
{
    const float x = rng_range(&cell->grain, 0.2F, 1.8F);
    return vec2(cell->area.x + x, cell->area.y + rng_range(&cell->grain, 0.2F, 1.8F));
}

static void draw_tuft(Cell *cell, Vec2 root)
{
    for (int blade = -1; blade <= 1; blade++) {
        const Vec2 foot = vec2(root.x + 0.06F * (float)blade, root.y);
        const Vec2 leaf =
            vec2_from_angle(rng_range(&cell->grain, 0.2F, 0.34F), 28 * (float)blade - 90);
        paint_streak(cell->scene->canvas, vec2_add(foot, leaf), foot, 0.05F,
                     color_fade(cell->scene->look.accent, 0.18F));
    }
}

static void shade(Cell *cell, Rect area)
{
    const float tone = rng_range(&cell->grain, -1, 1);
    if (cell->scene->rich && fabsf(tone) > 0.45F) {
        paint_rect(cell->scene->canvas, area,
                   tone > 0 ? color_fade(cell->scene->look.accent, 0.025F * tone)
                            : color_fade(PALETTE_BLACK, -0.075F * tone));
    }
}

static void outline(const Cell *cell, Rect area)
{
    paint_rect(cell->scene->canvas, (Rect){area.x, area.y, cell->joint_m, area.height}, JOINT);
    paint_rect(cell->scene->canvas, (Rect){area.x, area.y, area.width, cell->joint_m}, JOINT);
}

/* In running bond, with a crack or a tuft now and then. */
static void draw_slab(Cell *cell)
{
    cell->area.x += (float)(floor_to_int(cell->area.y / CELL_M) & 1);
    shade(cell, cell->area);
    outline(cell, cell->area);
    const int wear = cell->scene->rich ? rng_below(&cell->grain, 9) : -1;
    Vec2 crack[4] = {{spot_in(cell).x, cell->area.y}};
    for (int i = 1; i < 4 && wear == 0; i++) {
        crack[i] = vec2_add(crack[i - 1], vec2_from_angle(0.28F, rng_range(&cell->grain, 40, 150)));
    }
    if (wear == 0) {
        paint_path(cell->scene->canvas, crack, 4, 0.035F, color_fade(PALETTE_NIGHT, 0.3F));
    } else if (wear == 1) {
        draw_tuft(cell, crack[0]);
    }
}

static void draw_planks(Cell *cell)
{
    for (int i = 0; i < 3; i++) {
        const Rect plank = {cell->area.x + 0.7F * (float)i, cell->area.y + (float)i * CELL_M / 3,
                            CELL_M, CELL_M / 3.0F};
        shade(cell, plank);
        outline(cell, plank);
    }
}

static void draw_chequer(Cell *cell)
{
    const Vec2 middle = rect_centre(cell->area);
    outline(cell, cell->area);
    if (cell->scene->rich) {
        pose_polygon(pose_make(cell->scene->canvas, middle, 0, 1),
                     POINTS({1, 0}, {0, 1}, {-1, 0}, {0, -1}),
                     color_fade(cell->scene->look.accent, 0.04F));
    }
}

static void draw_grass(Cell *cell)
{
    if (cell->scene->rich && rng_chance(&cell->grain, 0.3F)) {
        const Vec2 patch = spot_in(cell);
        paint_glow(cell->scene->canvas, patch, 1.8F, color_fade(PALETTE_BLACK, 0.22F));
    }
    draw_tuft(cell, spot_in(cell));
    if (rng_chance(&cell->grain, 0.2F)) {
        paint_disc(cell->scene->canvas, spot_in(cell), 0.06F, color_fade(PALETTE_TEXT, 0.2F));
    }
}

static void draw_drifts(Cell *cell)
{
    const Vec2 at = spot_in(cell);
    const float length = rng_range(&cell->grain, 0.5F, 1.1F);
    pose_path(pose_make(cell->scene->canvas, at, -12, length),
              POINTS({-1, 0.1F}, {-0.4F, -0.06F}, {0.3F, -0.06F}, {1, 0.12F}), 0.06F,
              color_fade(cell->scene->look.accent, 0.1F));
    if (cell->scene->rich && rng_chance(&cell->grain, 0.25F)) {
        paint_glow(cell->scene->canvas, at, 2.2F, color_fade(cell->scene->look.accent, 0.07F));
    }
}

static void draw_plate(Cell *cell)
{
    const Rect area = cell->area;
    shade(cell, area);
    outline(cell, area);
    const bool is_grating = rng_chance(&cell->grain, 0.08F);
    for (int i = 0; i < 4 && cell->scene->rich; i++) {
        const Rect rivet = {area.x + (i & 1 ? 1.76F : 0.18F), area.y + (i & 2 ? 1.76F : 0.18F),
                            0.08F, 0.08F};
        const Rect slot = {area.x + 0.45F + 0.32F * (float)i, area.y + 0.4F, 0.14F, 1.2F};
        paint_rect(cell->scene->canvas, is_grating ? slot : rivet,
                   is_grating ? JOINT : color_fade(PALETTE_TEXT, 0.1F));
    }
}

void paving_draw(const RenderContext *scene)
{
    static void (*const painters[])(Cell *) = {
        [PAVING_SLABS] = draw_slab,  [PAVING_PLANKS] = draw_planks, [PAVING_CHEQUER] = draw_chequer,
        [PAVING_GRASS] = draw_grass, [PAVING_DRIFTS] = draw_drifts, [PAVING_PLATES] = draw_plate};
    const TileGrid *tiles = &scene->view->map->tiles;
    const TileRange shown = tile_grid_range(tiles, scene->bounds, 0);
    const float joint_m = maxf(0.04F, canvas_pixel(scene->canvas));
    for (int y = shown.min_y & ~1; y <= shown.max_y; y += CELL_M) {
        for (int x = (shown.min_x & ~1) - CELL_M; x <= shown.max_x; x += CELL_M) {
            Cell cell = {scene, {(float)x, (float)y, CELL_M, CELL_M}, grain_at(x, y), joint_m};
            painters[scene->look.paving](&cell);
        }
    }
}
