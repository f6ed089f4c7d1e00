#include "client/render/icon.h"

#include "client/render/palette.h"

static Color cut_out(Color color)
{
    return color_fade(PALETTE_PANEL, (float)color.a / 255);
}

void icon_blaster(Pose pose, Color color)
{
    pose_polygon(pose,
                 POINTS({1, -0.38F}, {0.6F, -0.14F}, {-0.5F, -0.14F}, {-0.3F, -0.38F},
                        {-0.5F, -0.62F}, {0.6F, -0.62F}),
                 color);
    pose_polygon(pose,
                 POINTS({0.6F, 0.38F}, {0.2F, 0.62F}, {-0.9F, 0.62F}, {-0.7F, 0.38F},
                        {-0.9F, 0.14F}, {0.2F, 0.14F}),
                 color);
}

void icon_sword(Pose pose, Color color)
{
    Pose blade = pose_make(pose.canvas, pose.origin, -45, pose.scale);
    pose_polygon(
        blade,
        POINTS({1.2F, 0}, {0.85F, 0.17F}, {-0.45F, 0.17F}, {-0.45F, -0.17F}, {0.85F, -0.17F}),
        color);
    pose_path(blade, POINTS({-0.52F, -0.48F}, {-0.52F, 0.48F}), 0.18F, color);
    pose_path(blade, POINTS({-0.6F, 0}, {-1.1F, 0}), 0.22F, color);
}

void icon_grenade(Pose pose, Color color)
{
    pose_disc(pose, -0.12F, 0.22F, 0.7F, color);
    pose_path(pose, POINTS({0.2F, -0.2F}, {0.48F, -0.56F}), 0.4F, color);
    pose_disc(pose, 0.76F, -0.86F, 0.15F, color);
    paint_arc(pose.canvas, pose_at(pose, -0.12F, 0.22F), 0.42F * pose.scale, 0.12F * pose.scale,
              170, 80, cut_out(color));
}

void icon_decoy(Pose pose, Color color)
{
    pose_disc(pose, 0, 0, 0.34F, color);
    for (int side = 0; side < 2; side++) {
        float from_deg = (float)side * 180 - 40;
        paint_arc(pose.canvas, pose.origin, 0.62F * pose.scale, 0.14F * pose.scale, from_deg, 80,
                  color);
        paint_arc(pose.canvas, pose.origin, 0.94F * pose.scale, 0.14F * pose.scale, from_deg, 80,
                  color_fade(color, 0.6F));
    }
}

void icon_gem(Pose pose, Color color)
{
    Color light = color_mix(color, color_fade(PALETTE_WHITE, (float)color.a / 255), 0.6F);
    Color dark = color_mix(color, color_fade(COLOR_HEX(0x7A3A00), (float)color.a / 255), 0.35F);
    pose_polygon(pose,
                 POINTS({0, 0.95F}, {-1, -0.2F}, {-0.52F, -0.78F}, {0.52F, -0.78F}, {1, -0.2F}),
                 color);
    pose_polygon(pose, POINTS({-0.36F, -0.2F}, {-1, -0.2F}, {-0.52F, -0.78F}, {0, -0.78F}), light);
    pose_polygon(pose, POINTS({0, 0.95F}, {0.36F, -0.2F}, {1, -0.2F}), dark);
}

void icon_exit(Pose pose, Color color)
{
    pose_path(pose, POINTS({0.1F, -0.75F}, {-0.75F, -0.75F}, {-0.75F, 0.75F}, {0.1F, 0.75F}), 0.2F,
              color);
    pose_path(pose, POINTS({-0.3F, 0}, {0.45F, 0}), 0.24F, color);
    pose_polygon(pose, POINTS({1, 0}, {0.4F, 0.5F}, {0.4F, -0.5F}), color);
}

void icon_eye(Pose pose, Color color)
{
    pose_loop(pose,
              POINTS({-1, 0}, {-0.65F, -0.37F}, {-0.24F, -0.56F}, {0.24F, -0.56F}, {0.65F, -0.37F},
                     {1, 0}, {0.65F, 0.37F}, {0.24F, 0.56F}, {-0.24F, 0.56F}, {-0.65F, 0.37F}),
              0.16F, color);
    pose_disc(pose, 0, 0, 0.3F, color);
}

void icon_skull(Pose pose, Color color)
{
    pose_disc(pose, 0, -0.15F, 0.76F, color);
    pose_path(pose, POINTS({0, 0.4F}, {0, 0.88F}), 0.85F, color);
    pose_disc(pose, -0.31F, -0.05F, 0.21F, cut_out(color));
    pose_disc(pose, 0.31F, -0.05F, 0.21F, cut_out(color));
}

void icon_cross(Pose pose, Color color)
{
    pose_path(pose, POINTS({-0.8F, 0}, {0.8F, 0}), 0.52F, color);
    pose_path(pose, POINTS({0, -0.8F}, {0, 0.8F}), 0.52F, color);
}

void icon_check(Pose pose, Color color)
{
    pose_path(pose, POINTS({-0.75F, 0.05F}, {-0.25F, 0.55F}, {0.8F, -0.55F}), 0.3F, color);
}

void icon_star(Pose pose, Color color)
{
    Vec2 points[10];
    for (int i = 0; i < COUNT_OF(points); i++) {
        points[i] = vec2_from_angle(i % 2 == 0 ? 0.46F : 1, 90 + 36 * (float)i);
    }
    /* The two tips beside the first corner are out of its sight, so each tip is its own kite. */
    for (int i = 0; i < COUNT_OF(points); i += 2) {
        pose_polygon(pose,
                     POINTS(vec2_scale(points[i + 1], -0.2F), points[i], points[i + 1],
                            points[(i + 2) % COUNT_OF(points)]),
                     color);
    }
}

void icon_pin(Pose pose, Color color)
{
    pose_disc(pose, 0, -0.3F, 0.64F, color);
    pose_polygon(pose, POINTS({0, 1}, {-0.55F, 0.02F}, {0.55F, 0.02F}), color);
    pose_disc(pose, 0, -0.3F, 0.26F, cut_out(color));
}

void icon_draw(Canvas *canvas, Icon *icon, Vec2 centre, float radius, Color color)
{
    icon((Pose){canvas, centre, vec2(radius, 0), radius}, color);
}

void icon_draw_pointer(Canvas *canvas, Vec2 centre, Vec2 direction, float radius, Color color)
{
    Pose pose = {canvas, centre, vec2_scale(direction, radius), radius};
    pose_polygon(pose, POINTS({1, 0}, {-0.7F, 0.8F}, {-0.3F, 0}, {-0.7F, -0.8F}), color);
}

void icon_bell(Pose pose, Color color)
{
    pose_polygon(pose,
                 POINTS({0, 0}, {0, -0.9F}, {0.45F, -0.6F}, {0.6F, 0.2F}, {0.9F, 0.55F},
                        {-0.9F, 0.55F}, {-0.6F, 0.2F}, {-0.45F, -0.6F}, {0, -0.89F}),
                 color);
    pose_disc(pose, 0, 0.78F, 0.2F, color);
}

void icon_footsteps(Pose pose, Color color)
{
    for (int foot = -1; foot <= 1; foot += 2) {
        const float side = (float)foot;
        pose_disc(pose, 0.42F * side, 0.3F * side - 0.25F, 0.32F, color);
        pose_disc(pose, 0.42F * side, 0.3F * side + 0.35F, 0.2F, color);
    }
}

void icon_medal(Pose pose, Color color)
{
    pose_path(pose, POINTS({-0.5F, -1}, {0, -0.1F}, {0.5F, -1}), 0.26F, color_fade(color, 0.6F));
    pose_disc(pose, 0, 0.35F, 0.62F, color);
}

void icon_draw_emblem(Canvas *canvas, const View *view, int seat, Vec2 centre, float radius)
{
    const PlayerInfo *player = view_player_info(view, seat);
    if (player != NULL && player->team == TEAM_ORANGE) {
        pose_polygon(pose_make(canvas, centre, 0, 1.35F * radius),
                     POINTS({1, 0}, {0, 1}, {-1, 0}, {0, -1}), palette_seat(view, seat));
    } else {
        paint_disc(canvas, centre, radius, palette_seat(view, seat));
    }
}

void icon_key(Pose pose, Color color)
{
    paint_ring(pose.canvas, pose_at(pose, -0.5F, 0), 0.38F * pose.scale, 0.24F * pose.scale, color);
    pose_path(pose, POINTS({-0.1F, 0}, {0.9F, 0}, {0.9F, 0.5F}), 0.24F, color);
}
