#include "client/canvas/pose.h"

#include "shared/base/require.h"

typedef struct {
    Vec2 points[POSE_POINTS_MAX];
} Placed;

static const Vec2 *place(Placed *placed, Pose pose, const Vec2 *points, int count)
{
    REQUIRE(count <= POSE_POINTS_MAX);
    for (int i = 0; i < count; i++) {
        placed->points[i] = pose_at(pose, points[i].x, points[i].y);
    }
    return placed->points;
}

void pose_disc(Pose pose, float forward, float right, float radius, Color color)
{
    paint_disc(pose.canvas, pose_at(pose, forward, right), radius * pose.scale, color);
}

void pose_polygon(Pose pose, const Vec2 *points, int count, Color color)
{
    Placed placed;
    paint_polygon(pose.canvas, place(&placed, pose, points, count), count, color);
}

void pose_path(Pose pose, const Vec2 *points, int count, float width, Color color)
{
    Placed placed;
    paint_path(pose.canvas, place(&placed, pose, points, count), count, width * pose.scale, color);
}

void pose_loop(Pose pose, const Vec2 *points, int count, float width, Color color)
{
    Placed placed;
    paint_loop(pose.canvas, place(&placed, pose, points, count), count, width * pose.scale, color);
}
