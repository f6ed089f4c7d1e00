#include "client/hud/side_view.h"
#include "client/hud/widgets.h"
#include "client/render/trajectory.h"
#include "client/render/viewer.h"
#include "client/render/weapon_look.h"
#include "shared/physics/ballistics.h"

/* The throw being aimed, seen from the side. The artillery station adds the closed-form arc, which
 * knows nothing of wind or walls. */

enum { CURVE_POINTS = 32 };

#define SPAN_LEAST_M 12.0F

/* Distance along the aim and height, at one scale. */
typedef struct {
    Canvas *canvas;
    Vec2 thrower, heading;
    Rect area;
    float units_per_m;
} Plot;

static Vec2 in_profile(Vec2 thrower, Vec2 heading, Vec3 point)
{
    return vec2(vec2_dot(vec2_sub(vec3_flat(point), thrower), heading), (float)point.z);
}

static Vec2 plot_point(const Plot *plot, Vec2 profile)
{
    return vec2(plot->area.x + clampf(profile.x * plot->units_per_m, -8, plot->area.width),
                plot->area.y + plot->area.height - profile.y * plot->units_per_m);
}

static void closed_form(Vec3 curve[CURVE_POINTS], Flight launch, double gravity)
{
    double time_s = fmax(ballistics_landing_time(launch.position.z, launch.velocity.z, gravity), 0);
    for (int i = 0; i < CURVE_POINTS; i++) {
        curve[i] = ballistics_position(launch.position, launch.velocity, vec3(0, 0, -gravity),
                                       time_s * i / (CURVE_POINTS - 1));
    }
}

static void fit_curve(Plot *plot, const Vec3 curve[CURVE_POINTS])
{
    for (int i = 0; i < CURVE_POINTS; i++) {
        Vec2 profile = in_profile(plot->thrower, plot->heading, curve[i]);
        plot->units_per_m = minf(plot->units_per_m, minf(plot->area.width / maxf(profile.x, 1),
                                                         plot->area.height / maxf(profile.y, 1)));
    }
}

static void draw_ground(const Plot *plot, const View *view)
{
    static const float heights_m[] = {
        [TILE_LOW_WALL] = LOW_WALL_HEIGHT_M, [TILE_WALL] = WALL_HEIGHT_M};
    const float step = 2;
    float floor_y = plot->area.y + plot->area.height;
    for (int i = 0; i < (int)(plot->area.width / step); i++) {
        float x = step * (float)i;
        Vec2 ground = vec2_add_scaled(plot->thrower, plot->heading, x / plot->units_per_m);
        float height = heights_m[tile_grid_under(&view->map->tiles, ground)] * plot->units_per_m;
        if (height > 0) {
            paint_rect(plot->canvas, (Rect){plot->area.x + x, floor_y - height, step, height},
                       PALETTE_PANEL_EDGE);
        }
    }
    paint_rect(plot->canvas, (Rect){plot->area.x - 4, floor_y, plot->area.width + 8, 1},
               PALETTE_TEXT_DIM);
}

static void draw_curve(const Plot *plot, const Vec3 curve[CURVE_POINTS], bool dotted, Color color)
{
    Vec2 points[CURVE_POINTS];
    for (int i = 0; i < CURVE_POINTS; i++) {
        points[i] = plot_point(plot, in_profile(plot->thrower, plot->heading, curve[i]));
        if (dotted) {
            paint_disc(plot->canvas, points[i], 1.3F, color);
        }
    }
    if (!dotted) {
        paint_path(plot->canvas, points, CURVE_POINTS, 2, color);
        paint_disc(plot->canvas, points[CURVE_POINTS - 1], 3.5F, color);
    }
}

static void draw_plot(const HudContext *hud, Rect panel, WeaponId weapon, bool compares)
{
    Input input = hud->frame->aim.input;
    Vec2 thrower = hud->body->position;
    Trajectory trajectory;
    trajectory_trace(&trajectory, hud->view, weapon, thrower, input);
    Vec3 real[CURVE_POINTS];
    Vec3 ideal[CURVE_POINTS];
    for (int i = 0; i < CURVE_POINTS; i++) {
        real[i] = trajectory.points[trajectory.contact * i / (CURVE_POINTS - 1)];
    }
    closed_form(ideal, trajectory.launch, hud->view->tuning->world_gravity);

    Rect area = {panel.x + 18, panel.y + 36, panel.width - 36, panel.height - 66};
    Plot plot = {hud->canvas, thrower, vec2_from_angle(1, input_aim_deg(input)), area,
                 area.width / SPAN_LEAST_M};
    fit_curve(&plot, real);
    fit_curve(&plot, ideal);
    draw_ground(&plot, hud->view);
    draw_curve(&plot, real, false, weapon_look(weapon).color);

    float foot_y = panel.y + panel.height - 15;
    label_print(hud->canvas, vec2(panel.x + 14, foot_y),
                (LabelStyle){12, weapon_look(weapon).color, .bold = true}, "%s %.1f m", "Lands at",
                (double)vec2_distance(thrower, vec3_flat(real[CURVE_POINTS - 1])));
    if (compares) {
        draw_curve(&plot, ideal, true, PALETTE_TEXT);
        label_print(hud->canvas, vec2(panel.x + panel.width - 14, foot_y),
                    (LabelStyle){12, PALETTE_TEXT, ALIGN_RIGHT, .bold = true},
                    "In still air %.1f m",
                    (double)vec2_distance(thrower, vec3_flat(ideal[CURVE_POINTS - 1])));
    }
}

void side_view_draw(const HudContext *hud)
{
    Aim aim = hud->frame->aim;
    bool compares = viewer_station(hud->view, STATION_ARTILLERY) != NULL;
    if (!aim.active || hud->layout.side_view.width == 0 ||
        (aim.throwing == WEAPON_NONE && !compares)) {
        return;
    }
    Rect panel = hud->layout.side_view;
    panel_draw(hud->canvas, panel);
    label_print(hud->canvas, vec2(panel.x + 14, panel.y + 18),
                widget_heading(PALETTE_TEXT_DIM, ALIGN_LEFT), "FORCE %.0f",
                (double)input_force(aim.input));
    label_print(hud->canvas, vec2(panel.x + panel.width - 14, panel.y + 18),
                widget_heading(PALETTE_TEXT_DIM, ALIGN_RIGHT), "ELEVATION %.0f\u00B0",
                (double)input_elevation_deg(aim.input));
    draw_plot(hud, panel, aim.throwing != WEAPON_NONE ? aim.throwing : WEAPON_GRENADE, compares);
}
