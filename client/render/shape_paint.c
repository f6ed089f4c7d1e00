#include "client/render/shape_paint.h"

#include "client/canvas/paint.h"

typedef bool PixelTest(const PixelMask *pixels, int x, int y);

static bool is_on_border(const PixelMask *pixels, int x, int y)
{
    return pixel_mask_at(pixels, x, y) &&
           !(pixel_mask_at(pixels, x - 1, y) && pixel_mask_at(pixels, x + 1, y) &&
             pixel_mask_at(pixels, x, y - 1) && pixel_mask_at(pixels, x, y + 1));
}

static void paint_pixels(Canvas *canvas, PlacedMask mask, PixelTest *wanted, Color color)
{
    float side = mask.size_m / PIXEL_MASK_SIDE;
    Vec2 corner = box_around(mask.centre, mask.size_m / 2).min;
    for (int y = 0; y < PIXEL_MASK_SIDE; y++) {
        int run = 0;
        for (int x = 0; x <= PIXEL_MASK_SIDE; x++) {
            if (wanted(mask.pixels, x, y)) {
                run++;
            } else if (run > 0) {
                paint_rect(canvas,
                           (Rect){corner.x + (float)(x - run) * side, corner.y + (float)y * side,
                                  (float)run * side, side},
                           color);
                run = 0;
            }
        }
    }
}

static void corners_of(Shape shape, Vec2 corners[4])
{
    turned_box_corners(shape.kind == SHAPE_BOX ? turned_box_from_box(shape.box) : shape.turned_box,
                       corners);
}

void shape_paint_fill(Canvas *canvas, Shape shape, Color color)
{
    if (shape.kind == SHAPE_CIRCLE) {
        paint_disc(canvas, shape.circle.centre, shape.circle.radius, color);
    } else if (shape.kind == SHAPE_MASK) {
        paint_pixels(canvas, shape.mask, pixel_mask_at, color);
    } else {
        Vec2 corners[4];
        corners_of(shape, corners);
        paint_polygon(canvas, corners, 4, color);
    }
}

void shape_paint_outline(Canvas *canvas, Shape shape, float width, Color color)
{
    if (shape.kind == SHAPE_CIRCLE) {
        paint_ring(canvas, shape.circle.centre, shape.circle.radius, width, color);
    } else if (shape.kind == SHAPE_MASK) {
        paint_pixels(canvas, shape.mask, is_on_border, color);
    } else {
        Vec2 corners[4];
        corners_of(shape, corners);
        paint_loop(canvas, corners, 4, width, color);
    }
}
