/* Where two outlines overlap: each triangle of one, cut by each of the other. */
#include "shared/vision/outline.h"

typedef struct {
    Vec2 corners[OVERLAP_CORNERS_MAX + 1];
    int count;
} Piece;

/* Keeps what lies on the side of greater angles, as seen along the line. */
static Piece cut(const Piece *piece, Vec2 from, Vec2 to)
{
    Piece kept;
    kept.count = 0;
    const Vec2 line = vec2_sub(to, from);
    for (int i = 0; i < piece->count; i++) {
        const Vec2 here = piece->corners[i];
        const Vec2 next = piece->corners[(i + 1) % piece->count];
        const float here_side = vec2_cross(line, vec2_sub(here, from));
        const float next_side = vec2_cross(line, vec2_sub(next, from));
        if (here_side > 0 && kept.count < OVERLAP_CORNERS_MAX) {
            kept.corners[kept.count++] = here;
        }
        if ((here_side > 0) != (next_side > 0) && kept.count < OVERLAP_CORNERS_MAX) {
            kept.corners[kept.count++] = vec2_lerp(here, next, here_side / (here_side - next_side));
        }
    }
    return kept;
}

static Box bounds_of(Fan fan, int first)
{
    const Vec2 a = fan.points[first];
    const Vec2 b = fan.points[first + 1];
    return (Box){{minf(fan.eye.x, minf(a.x, b.x)), minf(fan.eye.y, minf(a.y, b.y))},
                 {maxf(fan.eye.x, maxf(a.x, b.x)), maxf(fan.eye.y, maxf(a.y, b.y))}};
}

static bool has_area(Fan fan, int first)
{
    return vec2_cross(vec2_sub(fan.points[first], fan.eye),
                      vec2_sub(fan.points[first + 1], fan.eye)) > 1e-5F;
}

void fan_overlap(Fan a, Fan b, OverlapVisitor *visit, void *context)
{
    for (int i = 0; i + 1 < a.count; i++) {
        const Box bounds = bounds_of(a, i);
        for (int k = 0; k + 1 < b.count && has_area(a, i); k++) {
            if (!box_overlaps(bounds, bounds_of(b, k)) || !has_area(b, k)) {
                continue;
            }
            Piece piece = {{a.eye, a.points[i], a.points[i + 1]}, 3};
            piece = cut(&piece, b.eye, b.points[k]);
            piece = cut(&piece, b.points[k], b.points[k + 1]);
            piece = cut(&piece, b.points[k + 1], b.eye);
            if (piece.count >= 3) {
                visit(context, piece.corners, piece.count);
            }
        }
    }
}
