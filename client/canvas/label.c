#include "client/canvas/label.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "client/canvas/batch.h"
#include "shared/base/text.h"

enum { ELLIPSIS = 0x2026, PRINTED_BYTES_MAX = 512 };

#define CAPITAL_HEIGHT 0.73F

/* A style at the canvas's present scale, in pixels. */
typedef struct {
    Canvas *canvas;
    int size;
    bool bold;
    float tracking;
    float max_width;
} Pen;

/* The start of a text, and how wide it is. */
typedef struct {
    size_t length;
    float width;
    bool ellipsis;
} Run;

static Pen pen_make(Canvas *canvas, LabelStyle style)
{
    float scale = canvas->to_pixels.scale;
    return (Pen){canvas, floor_to_int(style.size * scale + 0.5F), style.bold,
                 roundf(style.tracking * scale),
                 style.max_width > 0 ? style.max_width * scale + 0.01F : INFINITY};
}

static Glyph pen_glyph(const Pen *pen, uint32_t code_point)
{
    return atlas_glyph(pen->canvas->atlas, code_point, pen->size, pen->bold);
}

/* Returns the bytes read, which are at least one. */
static size_t read_glyph(const Pen *pen, const char *text, size_t length, Glyph *glyph)
{
    uint32_t code_point = 0;
    size_t bytes = text_decode(text, length, &code_point);
    *glyph = pen_glyph(pen, bytes > 0 ? code_point : '?');
    return bytes > 0 ? bytes : 1;
}

/* The most whole characters that fit in `room`. */
static Run fit(const Pen *pen, const char *text, size_t length, float room)
{
    Run run = {0};
    while (run.length < length) {
        Glyph glyph;
        size_t bytes = read_glyph(pen, text + run.length, length - run.length, &glyph);
        float width = run.width + (float)glyph.advance + (run.length > 0 ? pen->tracking : 0);
        if (width > room) {
            break;
        }
        run = (Run){run.length + bytes, width, false};
    }
    return run;
}

static Run fit_with_ellipsis(const Pen *pen, const char *text)
{
    size_t length = strlen(text);
    Run run = fit(pen, text, length, pen->max_width);
    if (run.length < length) {
        float ellipsis_width = (float)pen_glyph(pen, ELLIPSIS).advance + pen->tracking;
        run = fit(pen, text, length, pen->max_width - ellipsis_width);
        run.width += ellipsis_width;
        run.ellipsis = true;
    }
    return run;
}

static Run fit_words(const Pen *pen, const char *text)
{
    size_t length = strcspn(text, "\n");
    size_t end = fit(pen, text, length, pen->max_width).length;
    if (end < length) {
        size_t space = end;
        while (space > 0 && text[space] != ' ') {
            space--;
        }
        Glyph first;
        end = space > 0 ? space : end > 0 ? end : read_glyph(pen, text, length, &first);
    }
    return fit(pen, text, end, INFINITY);
}

static void put_glyph(Canvas *canvas, Vec2 pen_px, Glyph glyph, Color color)
{
    static const Vec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    if (glyph.place.w == 0) {
        return;
    }
    Vec2 pixel = vec2_add(pen_px, vec2((float)glyph.left, (float)glyph.top));
    Vec2 texel = vec2((float)glyph.place.x, (float)glyph.place.y);
    int first = batch_reserve(canvas, 4, 2);
    for (int i = 0; i < 4; i++) {
        Vec2 reach = vec2(corners[i].x * (float)glyph.place.w, corners[i].y * (float)glyph.place.h);
        batch_pixel_corner(canvas, vec2_add(pixel, reach),
                           vec2_scale(vec2_add(texel, reach), 1.0F / ATLAS_SIDE), color);
    }
    batch_quad(canvas, first, first + 1, first + 2, first + 3);
}

static void put_run(const Pen *pen, Vec2 pen_px, const char *text, Run run, Color color)
{
    for (size_t done = 0; done < run.length;) {
        Glyph glyph;
        done += read_glyph(pen, text + done, run.length - done, &glyph);
        put_glyph(pen->canvas, pen_px, glyph, color);
        pen_px.x += (float)glyph.advance + pen->tracking;
    }
    if (run.ellipsis) {
        put_glyph(pen->canvas, pen_px, pen_glyph(pen, ELLIPSIS), color);
    }
}

static void draw_run(const Pen *pen, Vec2 at, LabelStyle style, const char *text, Run run)
{
    static const float share_to_the_left[] = {[ALIGN_CENTRE] = 0.5F, [ALIGN_RIGHT] = 1};
    Vec2 at_px = batch_to_pixels(pen->canvas, at);
    Vec2 pen_px = vec2(roundf(at_px.x - run.width * share_to_the_left[style.align]),
                       roundf(at_px.y + (float)pen->size * CAPITAL_HEIGHT / 2));
    if (style.shadow) {
        float drop = ceilf((float)pen->size / 16);
        put_run(pen, vec2_add(pen_px, vec2(drop, drop)), text, run,
                (Color){2, 4, 10, (uint8_t)(style.color.a * 7 / 8)});
    }
    put_run(pen, pen_px, text, run, style.color);
}

float label_draw(Canvas *canvas, Vec2 at, LabelStyle style, const char *text)
{
    Pen pen = pen_make(canvas, style);
    Run run = fit_with_ellipsis(&pen, text);
    draw_run(&pen, at, style, text, run);
    return run.width * canvas_pixel(canvas);
}

float label_print(Canvas *canvas, Vec2 at, LabelStyle style, const char *format, ...)
{
    char text[PRINTED_BYTES_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return label_draw(canvas, at, style, text);
}

float label_width(Canvas *canvas, LabelStyle style, const char *text)
{
    Pen pen = pen_make(canvas, style);
    return fit_with_ellipsis(&pen, text).width * canvas_pixel(canvas);
}

/* With no `at`, it only measures. */
static float wrap(Canvas *canvas, const Vec2 *at, LabelStyle style, const char *text)
{
    Pen pen = pen_make(canvas, style);
    float height = 0;
    while (*text != '\0') {
        Run run = fit_words(&pen, text);
        if (at != NULL) {
            draw_run(&pen, vec2(at->x, at->y + height), style, text, run);
        }
        height += style.size * LABEL_LINE_HEIGHT;
        text += run.length;
        text += *text == ' ' || *text == '\n';
    }
    return height;
}

float label_draw_wrapped(Canvas *canvas, Vec2 at, LabelStyle style, const char *text)
{
    return wrap(canvas, &at, style, text);
}

float label_wrapped_height(Canvas *canvas, LabelStyle style, const char *text)
{
    return wrap(canvas, NULL, style, text);
}
