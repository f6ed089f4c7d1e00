/* Exits, stations and signs. */
#include "client/canvas/label.h"
#include "client/render/icon.h"
#include "client/render/layers/layers.h"

enum { NARROWINGS = 4 };

#define SIGN_SIZE_M 0.5F
#define SIGN_WIDTH_M 10.0F

static Rect area_of(const MapObject *object)
{
    return rect_around(object->position, object->size.x, object->size.y);
}

static bool is_convex(Polygon outline)
{
    float winding = polygon_winding(outline);
    for (int i = 0; i < outline.count; i++) {
        if (polygon_corner_is_reflex(outline, winding, i)) {
            return false;
        }
    }
    return true;
}

static void draw_outlined_exit(const RenderContext *scene, const MapObject *exit)
{
    Canvas *canvas = scene->canvas;
    Polygon outline = map_outline(scene->view->map, exit);
    float depth_m = maxf(polygon_depth(outline, exit->position), 0.5F);
    scene_glow(scene, exit->position, depth_m * 2.2F, color_fade(PALETTE_GOOD, 0.2F));
    if (is_convex(outline)) {
        paint_polygon(canvas, outline.corners, outline.count, color_fade(PALETTE_GOOD, 0.12F));
    }
    paint_loop(canvas, outline.corners, outline.count, 0.08F, color_fade(PALETTE_GOOD, 0.85F));
    icon_draw(canvas, icon_exit, exit->position, minf(depth_m * 0.48F, 0.8F),
              color_fade(PALETTE_GOOD, 0.55F));
}

static void draw_exit(const RenderContext *scene, const MapObject *exit)
{
    if (exit->corner_count > 0) {
        draw_outlined_exit(scene, exit);
        return;
    }
    Canvas *canvas = scene->canvas;
    Rect area = area_of(exit);
    float side_m = minf(area.width, area.height);
    float ripple = fmodf(scene->clock_s * 0.6F, 1);
    scene_glow(scene, exit->position, maxf(area.width, area.height) * 1.1F,
               color_fade(PALETTE_GOOD, 0.2F));
    paint_box(canvas, area, 0.3F, color_fade(PALETTE_GOOD, 0.12F));
    paint_box_outline(canvas, area, 0.3F, 0.08F, color_fade(PALETTE_GOOD, 0.85F));
    paint_box_outline(canvas, rect_inset(area, side_m * 0.25F * ripple), 0.3F, 0.05F,
                      color_fade(PALETTE_GOOD, 0.5F * (1 - ripple)));
    icon_draw(canvas, icon_exit, exit->position, minf(side_m * 0.24F, 0.8F),
              color_fade(PALETTE_GOOD, 0.55F));
}

static void draw_station(const RenderContext *scene, const MapObject *station)
{
    const Map *map = scene->view->map;
    bool inside = scene->body != NULL && map_area_contains(map, station, scene->body->position);
    Color color = color_fade(PALETTE_ACCENT, inside ? 0.3F : 0.12F);
    Polygon outline = map_outline(map, station);
    if (outline.count > 0) {
        paint_loop(scene->canvas, outline.corners, outline.count, 0.05F, color);
    } else {
        paint_box_outline(scene->canvas, rect_inset(area_of(station), 0.3F), 0.4F, 0.05F, color);
    }
}

static void draw_sign(const RenderContext *scene, const MapObject *sign)
{
    LabelStyle style = {SIGN_SIZE_M, color_fade(PALETTE_TEXT, 0.72F), ALIGN_CENTRE, .bold = true,
                        .max_width = sign->size.x > 1 ? sign->size.x : SIGN_WIDTH_M};
    float height = label_wrapped_height(scene->canvas, style, sign->text);
    /* Narrowed for as long as that adds no line, so that no word is left alone on the last. */
    LabelStyle narrower = style;
    for (int i = 0; i < NARROWINGS && height > style.size * LABEL_LINE_HEIGHT * 1.5F; i++) {
        narrower.max_width *= 0.88F;
        if (label_wrapped_height(scene->canvas, narrower, sign->text) > height) {
            break;
        }
        style = narrower;
    }
    float first_y = sign->position.y - (height - style.size * LABEL_LINE_HEIGHT) / 2;
    label_draw_wrapped(scene->canvas, vec2(sign->position.x, first_y), style, sign->text);
}

void places_draw(const RenderContext *scene)
{
    const Map *map = scene->view->map;
    ModeId mode = scene->view->round.mode;
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *object = &map->objects[i];
        if (!scene_shows(scene, object->position,
                         maxf(maxf(object->size.x, object->size.y), SIGN_WIDTH_M))) {
            continue;
        }
        if (object->role == MAP_EXIT && (mode_info(mode)->uses & FEATURE_EXIT)) {
            draw_exit(scene, object);
        } else if (object->role == MAP_STATION && (mode_info(mode)->uses & FEATURE_STATIONS)) {
            draw_station(scene, object);
        } else if (object->role == MAP_CHECKPOINT && (mode_info(mode)->uses & FEATURE_STATIONS)) {
            const Pose flag = pose_make(scene->canvas, object->position, 0, 0.6F);
            paint_box(scene->canvas, area_of(object), 0.2F, color_fade(PALETTE_ACCENT, 0.07F));
            pose_path(flag, POINTS({-0.4F, 0.8F}, {-0.4F, -1}), 0.1F, PALETTE_TEXT_DIM);
            pose_polygon(flag, POINTS({-0.4F, -1}, {0.7F, -0.6F}, {-0.4F, -0.2F}), PALETTE_ACCENT);
        } else if (object->role == MAP_SIGN) {
            draw_sign(scene, object);
        }
    }
}
