/* Dust that drifts with the wind. */
#include "client/render/layers/layers.h"
#include "client/render/layers/position_noise.h"

enum { CELL_M = 6, CELLS_ACROSS_MAX = 14 };

#define LIFE_S 3.0F
#define SPEED_PER_WIND_S 1.6F

/* Each cell of ground sends off one speck after another, so nothing needs keeping. */
static void draw_mote(const RenderContext *scene, int column, int row)
{
    Rng grain = grain_at(column, row);
    float lives = scene->clock_s / LIFE_S + rng_range(&grain, 0, 1);
    float spent = lives - floorf(lives);
    grain.state += (uint64_t)floor_to_int(lives);
    Vec2 start = vec2(((float)column + rng_range(&grain, 0, 1)) * CELL_M, (float)row * CELL_M);
    start.y += rng_range(&grain, 0, CELL_M);
    Vec2 velocity = vec2_add_scaled(vec2_from_angle(0.2F, rng_range(&grain, 0, 360)),
                                    vec2_limit(scene->view->round.wind, 4), SPEED_PER_WIND_S);
    Vec2 head = vec2_add_scaled(start, velocity, (spent - 0.5F) * LIFE_S);
    paint_streak(scene->canvas, vec2_add_scaled(head, velocity, -0.3F), head, 0.045F,
                 color_fade(PALETTE_TEXT, 1.1F * spent * (1 - spent)));
}

void motes_draw(const RenderContext *scene)
{
    int left = floor_to_int(scene->bounds.min.x / CELL_M) - 1;
    int right = floor_to_int(scene->bounds.max.x / CELL_M) + 1;
    int bottom = floor_to_int(scene->bounds.max.y / CELL_M) + 1;
    if (!scene->rich || scene->still || right - left > CELLS_ACROSS_MAX) {
        return;
    }
    for (int row = floor_to_int(scene->bounds.min.y / CELL_M) - 1; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            draw_mote(scene, column, row);
        }
    }
}
