#include "client/canvas/label.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

enum { PRINTED_BYTES_MAX = 512, ROOM_UNLIMITED = 1 << 24 };

#define ELLIPSIS "\u2026"
#define ELLIPSIS_BYTES ((int)sizeof ELLIPSIS - 1)
#define CAPITAL_HEIGHT 0.73F

/* A style at the canvas's present scale, for one paragraph. */
typedef struct {
    Atlas *atlas;
    FontStyle font;
    int room_px;
} Pen;

/* The game's own sentences are English, so a name at their start must not turn them round. */
static bool runs_right_to_left(const char *text, bool players_words)
{
    bool found = false;
    while (*text != '\0' && *text != '\n') {
        int32_t code_point = 0;
        int bytes = (int)utf8proc_iterate((const uint8_t *)text, -1, &code_point);
        int direction = bytes > 0 ? utf8proc_get_property(code_point)->bidi_class : 0;
        if (direction == UTF8PROC_BIDI_CLASS_L) {
            return false;
        }
        found = found || direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL;
        if (found && players_words) {
            break;
        }
        text += max_int(bytes, 1);
    }
    return found;
}

static Pen pen_make(Canvas *canvas, LabelStyle style, const char *paragraph)
{
    float scale = canvas_batch(canvas)->to_pixels.scale;
    FontStyle font = {floor_to_int(clampf(style.size * scale + 0.5F, 1, FONTS_SIZE_MAX_PX)),
                      floor_to_int(style.tracking * scale + 0.5F), style.bold,
                      runs_right_to_left(paragraph, style.players_words)};
    float room = style.max_width > 0 ? style.max_width * scale + 0.01F : ROOM_UNLIMITED;
    return (Pen){canvas_atlas(canvas), font, floor_to_int(minf(room, ROOM_UNLIMITED))};
}

/* As much of the text as one line may hold, with bytes to spare for an ellipsis. */
static TextLine line_make(const Pen *pen, const char *text, size_t length)
{
    const size_t most = FONTS_LINE_BYTES_MAX - ELLIPSIS_BYTES;
    if (length > most) {
        length = most;
        while (length > most - 3 && ((uint8_t)text[length] & 0xC0) == 0x80) {
            length--;
        }
    }
    return (TextLine){pen->font, text, (int)length};
}

/* A line that has to be cut is copied to `shortened`. */
static TextLine fit_with_ellipsis(const Pen *pen, const char *text,
                                  char shortened[FONTS_LINE_BYTES_MAX], int *width_px)
{
    TextLine line = line_make(pen, text, strlen(text));
    *width_px = atlas_line_width(pen->atlas, &line);
    if (*width_px <= pen->room_px && text[line.length] == '\0') {
        return line;
    }
    TextLine ellipsis = {pen->font, ELLIPSIS, ELLIPSIS_BYTES};
    int room_px = pen->room_px - atlas_line_width(pen->atlas, &ellipsis) - pen->font.tracking_px;
    int kept = atlas_line_fit(pen->atlas, &line, room_px);
    memcpy(shortened, text, (size_t)kept);
    memcpy(shortened + kept, ellipsis.text, (size_t)ellipsis.length);
    line = (TextLine){pen->font, shortened, kept + ellipsis.length};
    *width_px = atlas_line_width(pen->atlas, &line);
    return line;
}

static TextLine fit_words(const Pen *pen, const char *text)
{
    TextLine line = line_make(pen, text, strcspn(text, "\n"));
    if (atlas_line_width(pen->atlas, &line) > pen->room_px) {
        int end = atlas_line_fit(pen->atlas, &line, pen->room_px);
        int space = end;
        while (space > 0 && text[space] != ' ') {
            space--;
        }
        line.length = space > 0 ? space : end > 0 ? end : atlas_first_character(&line);
    }
    return line;
}

static void put_tile(Batch *batch, Vec2 pen_px, AtlasTile tile, Color color)
{
    static const Vec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    Vec2 pixel = vec2_add(pen_px, vec2((float)tile.left, (float)tile.top));
    Vec2 texel = vec2((float)tile.x, (float)tile.y);
    int first = batch_reserve(batch, 4, 2);
    for (int i = 0; i < 4; i++) {
        Vec2 offset = vec2(corners[i].x * (float)tile.width, corners[i].y * (float)tile.height);
        batch_pixel_corner(batch, vec2_add(pixel, offset),
                           vec2_scale(vec2_add(texel, offset), 1.0F / GRAPHICS_ATLAS_SIDE), color);
    }
    batch_quad(batch, first, first + 1, first + 2, first + 3);
}

static void draw_line(Canvas *canvas, Vec2 at, LabelStyle style, const TextLine *line, int width_px)
{
    static const float share_to_the_left[] = {[ALIGN_CENTRE] = 0.5F, [ALIGN_RIGHT] = 1};
    Batch *batch = canvas_batch(canvas);
    float size = (float)line->font.size_px;
    Vec2 at_px = batch_to_pixels(batch, at);
    Vec2 pen_px = vec2(roundf(at_px.x - (float)width_px * share_to_the_left[style.align]),
                       roundf(at_px.y + size * CAPITAL_HEIGHT / 2));
    const AtlasTile *tiles = NULL;
    int count = atlas_line_tiles(canvas_atlas(canvas), line, &tiles);
    for (int i = 0; style.shadow && i < count; i++) {
        float drop = ceilf(size / 16);
        put_tile(batch, vec2_add(pen_px, vec2(drop, drop)), tiles[i],
                 (Color){2, 4, 10, (uint8_t)(style.color.a * 7 / 8)});
    }
    for (int i = 0; i < count; i++) {
        put_tile(batch, pen_px, tiles[i], style.color);
    }
}

/* With no `at`, it only measures. */
static float set_line(Canvas *canvas, const Vec2 *at, LabelStyle style, const char *text)
{
    Pen pen = pen_make(canvas, style, text);
    char shortened[FONTS_LINE_BYTES_MAX];
    int width_px = 0;
    TextLine line = fit_with_ellipsis(&pen, text, shortened, &width_px);
    if (at != NULL) {
        draw_line(canvas, *at, style, &line, width_px);
    }
    return (float)width_px * canvas_pixel(canvas);
}

float label_draw(Canvas *canvas, Vec2 at, LabelStyle style, const char *text)
{
    return set_line(canvas, &at, style, text);
}

float label_width(Canvas *canvas, LabelStyle style, const char *text)
{
    return set_line(canvas, NULL, style, text);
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

float label_caret_offset(Canvas *canvas, LabelStyle style, const char *text, size_t caret)
{
    Pen pen = pen_make(canvas, style, text);
    TextLine before = line_make(&pen, text, caret);
    float width = (float)atlas_line_width(pen.atlas, &before) * canvas_pixel(canvas);
    return pen.font.right_to_left ? maxf(label_width(canvas, style, text) - width, 0) : width;
}

/* With no `at`, it only measures. */
static float wrap(Canvas *canvas, const Vec2 *at, LabelStyle style, const char *text)
{
    Pen pen = pen_make(canvas, style, text);
    float height = 0;
    while (*text != '\0') {
        TextLine line = fit_words(&pen, text);
        if (at != NULL) {
            draw_line(canvas, vec2(at->x, at->y + height), style, &line,
                      atlas_line_width(pen.atlas, &line));
        }
        height += style.size * LABEL_LINE_HEIGHT;
        text += line.length;
        if (*text == '\n') {
            pen = pen_make(canvas, style, text + 1);
        }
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
