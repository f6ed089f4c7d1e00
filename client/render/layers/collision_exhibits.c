/* The shapes of the range's collision station. */
#include "client/canvas/label.h"
#include "client/render/layers/layers.h"
#include "client/render/shape_paint.h"

#define EXHIBIT COLOR_HEX(0x6F63D6)

static bool bounding_boxes_meet(const RenderContext *scene, Box bounds)
{
    return scene->body != NULL &&
           box_overlaps(box_around(scene->body->position, PLAYER_RADIUS_M), bounds);
}

static void draw_exhibit(const RenderContext *scene, const MapObject *exhibit)
{
    Canvas *canvas = scene->canvas;
    PixelMask pixels;
    Shape shape = map_exhibit_shape(exhibit, &pixels);
    Box bounds = shape_bounds(shape);
    bool touched = scene_body_touches(scene, shape);
    shape_paint_fill(canvas, shape, color_fade(EXHIBIT, touched ? TOUCHED_ALPHA / 255.0F : 1));
    shape_paint_outline(canvas, shape, 0.07F, touched ? PALETTE_DANGER : PALETTE_DECOY);

    LabelStyle style = {13 * scene->unit_m, PALETTE_TEXT_DIM, ALIGN_CENTRE, .bold = true,
                        .shadow = true};
    const char *caption = "";
    if (touched) {
        style.color = PALETTE_DANGER;
        caption = "Touched!";
    } else if (bounding_boxes_meet(scene, bounds)) {
        shape_paint_outline(canvas, shape_box(bounds), 0.06F, PALETTE_WARNING);
        shape_paint_outline(canvas, shape_box(box_around(scene->body->position, PLAYER_RADIUS_M)),
                            0.06F, PALETTE_WARNING);
        style.color = PALETTE_WARNING;
        caption = "Close, but clear";
    }
    label_draw(canvas, vec2(exhibit->position.x, bounds.max.y + 0.5F), style, caption);
}

void exhibits_draw(const RenderContext *scene)
{
    const Map *map = scene->view->map;
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *object = &map->objects[i];
        if (object->role == MAP_EXHIBIT &&
            scene_shows(scene, object->position, vec2_length(object->size))) {
            draw_exhibit(scene, object);
        }
    }
}
