#include "client/ui/playback_bar.h"

#include "client/canvas/paint.h"
#include "client/render/palette.h"
#include "client/render/panel.h"
#include "client/ui/widgets.h"

#define MARGIN 16.0F
#define HEIGHT 40.0F
#define WEAPONS_WIDTH 360.0F

/* Under the HUD's chat, and clear of its weapons. */
static Rect bar_rect(Vec2 screen)
{
    return (Rect){MARGIN, screen.y - HEIGHT - 10, screen.x - WEAPONS_WIDTH - MARGIN, HEIGHT};
}

static Rect part_rect(Vec2 screen, PlaybackPart part)
{
    /* A negative edge is measured from the bar's right end. */
    static const struct {
        float left, right;
    } edges[PLAYBACK_PART_COUNT] = {
        [PLAYBACK_PAUSE] = {6, 42},         [PLAYBACK_SEEK] = {112, -416},
        [PLAYBACK_SLOWER] = {-340, -312},   [PLAYBACK_FASTER] = {-252, -224},
        [PLAYBACK_NEXT_VIEW] = {-212, -48}, [PLAYBACK_CLOSE] = {-36, -8},
    };
    Rect bar = bar_rect(screen);
    float left = edges[part].left + (edges[part].left < 0 ? bar.width : 0);
    float right = edges[part].right + (edges[part].right < 0 ? bar.width : 0);
    return (Rect){bar.x + left, bar.y + 6, right - left, HEIGHT - 12};
}

PlaybackPart playback_bar_part_at(Vec2 screen, Vec2 pointer)
{
    for (PlaybackPart part = PLAYBACK_PAUSE; part < PLAYBACK_PART_COUNT; part++) {
        if (rect_contains(rect_inset(part_rect(screen, part), -5), pointer)) {
            return part;
        }
    }
    return PLAYBACK_NOTHING;
}

float playback_bar_fraction_at(Vec2 screen, Vec2 pointer)
{
    Rect line = part_rect(screen, PLAYBACK_SEEK);
    return clampf((pointer.x - line.x) / line.width, 0, 1);
}

static void draw_pause_button(Canvas *canvas, Vec2 at, bool paused)
{
    if (paused) {
        const Vec2 corners[] = {{at.x - 6, at.y - 9}, {at.x + 9, at.y}, {at.x - 6, at.y + 9}};
        paint_polygon(canvas, corners, 3, PALETTE_ACCENT);
    } else {
        paint_box(canvas, (Rect){at.x - 7, at.y - 8, 5, 16}, 1, PALETTE_TEXT);
        paint_box(canvas, (Rect){at.x + 2, at.y - 8, 5, 16}, 1, PALETTE_TEXT);
    }
}

static void draw_time(Canvas *canvas, Vec2 at, Align align, double time_s)
{
    int seconds = (int)time_s;
    label_print(canvas, at, (LabelStyle){14, PALETTE_TEXT, .align = align}, "%d:%02d", seconds / 60,
                seconds % 60);
}

static void draw_time_line(Canvas *canvas, Rect line, PlaybackLook look)
{
    float middle = rect_centre(line).y;
    float fraction = look.duration_s > 0 ? (float)(look.position_s / look.duration_s) : 1;
    panel_draw_bar(canvas, (Rect){line.x, middle - 3, line.width, 6}, fraction, PALETTE_ACCENT);
    paint_disc(canvas, vec2(line.x + line.width * fraction, middle), 7, PALETTE_TEXT);
    draw_time(canvas, vec2(line.x - 14, middle), ALIGN_RIGHT, look.position_s);
    draw_time(canvas, vec2(line.x + line.width + 14, middle), ALIGN_LEFT, look.duration_s);
}

void playback_bar_draw_gap(Canvas *canvas, float start, float end)
{
    Rect line = part_rect(canvas_size(canvas), PLAYBACK_SEEK);
    Rect mark = {line.x + line.width * start, rect_centre(line).y + 8,
                 maxf(line.width * (end - start), 3), 4};
    paint_box(canvas, mark, 1, PALETTE_DANGER);
}

static void draw_button(Canvas *canvas, PlaybackPart part, const char *text)
{
    Rect rect = part_rect(canvas_size(canvas), part);
    LabelStyle style = {14, PALETTE_TEXT, ALIGN_CENTRE, .bold = true, .max_width = rect.width - 8};
    paint_box(canvas, rect, 6, PALETTE_PANEL_RAISED);
    label_draw(canvas, rect_centre(rect), style, text);
}

void playback_bar_draw(Canvas *canvas, PlaybackLook look)
{
    Vec2 screen = canvas_size(canvas);
    panel_draw(canvas, bar_rect(screen));
    draw_pause_button(canvas, rect_centre(part_rect(screen, PLAYBACK_PAUSE)), look.paused);
    draw_time_line(canvas, part_rect(screen, PLAYBACK_SEEK), look);
    draw_button(canvas, PLAYBACK_SLOWER, "−");
    draw_button(canvas, PLAYBACK_FASTER, "+");
    draw_button(canvas, PLAYBACK_NEXT_VIEW, look.viewpoint);
    draw_button(canvas, PLAYBACK_CLOSE, "×");
    Vec2 between = vec2_lerp(rect_centre(part_rect(screen, PLAYBACK_SLOWER)),
                             rect_centre(part_rect(screen, PLAYBACK_FASTER)), 0.5F);
    label_print(canvas, between, (LabelStyle){14, PALETTE_TEXT, .align = ALIGN_CENTRE}, "%g×",
                look.speed);

    const KeyHint hints[] = {{look.on_pad ? "A" : "Space", "Pause"},
                             {"← →", "Seek"},
                             {"↑ ↓", "Speed"},
                             {look.on_pad ? "RB" : "V", "View"}};
    Rect bar = bar_rect(screen);
    key_hints_draw(canvas, vec2(bar.x + bar.width - 8, bar.y - 22), ALIGN_RIGHT, hints, 4);
}
