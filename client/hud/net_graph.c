#include "client/hud/net_graph.h"

/* The last twelve seconds of the connection. */

#define ROW_HEIGHT 23.0F

typedef struct {
    const char *name;
    const char *unit;
    float usual_most; /* The graph's top, unless a sample is higher. */
} Row;

static void draw_series(Canvas *canvas, Rect area, const float *samples, float usual_most)
{
    float most = usual_most;
    for (int i = 0; i < NET_HISTORY_SAMPLES; i++) {
        most = maxf(most, samples[i]);
    }
    Vec2 points[NET_HISTORY_SAMPLES];
    for (int i = 0; i < NET_HISTORY_SAMPLES; i++) {
        points[i] = vec2(area.x + area.width * (float)i / (NET_HISTORY_SAMPLES - 1),
                         area.y + area.height * (1 - clampf(samples[i] / most, 0, 1)));
    }
    paint_rect(canvas, area, color_fade(PALETTE_PANEL_RAISED, 0.7F));
    paint_path(canvas, points, NET_HISTORY_SAMPLES, 1.2F,
               most > usual_most ? PALETTE_WARNING : PALETTE_GOOD);
}

void net_graph_draw(const HudContext *hud)
{
    static const Row rows[NET_SERIES_COUNT] = {
        [NET_PING_MS] = {"Ping", "ms", 60},
        [NET_LOSS_PERCENT] = {"Loss", "%", 2},
        [NET_DOWN_KB_S] = {"Down", "kB/s", 30},
        [NET_UP_KB_S] = {"Up", "kB/s", 8},
        [NET_DELAY_MS] = {"Interpolation", "ms", 100},
        [NET_ERROR_CM] = {"Prediction", "cm", 5},
    };
    if (!hud->frame->show_net_graph || hud->frame->stats == NULL) {
        return;
    }
    Canvas *canvas = hud->canvas;
    Rect panel = hud->layout.net_graph;
    panel_draw(canvas, panel);
    for (int i = 0; i < NET_SERIES_COUNT; i++) {
        const float *samples = hud->net->series[i];
        float y = panel.y + 20 + ROW_HEIGHT * (float)i;
        label_draw(canvas, vec2(panel.x + 12, y), (LabelStyle){12, .color = PALETTE_TEXT_DIM},
                   rows[i].name);
        draw_series(canvas, (Rect){panel.x + 100, y - 8, 96, 16}, samples, rows[i].usual_most);
        label_print(canvas, vec2(panel.x + panel.width - 12, y),
                    (LabelStyle){12, PALETTE_TEXT, .align = ALIGN_RIGHT}, "%.1f %s",
                    (double)samples[NET_HISTORY_SAMPLES - 1], rows[i].unit);
    }
}
