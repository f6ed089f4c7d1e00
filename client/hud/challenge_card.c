#include "client/hud/challenge_card.h"

#include "client/hud/widgets.h"
#include "client/render/viewer.h"

static Color medal_color(Medal medal)
{
    static const uint32_t hexes[] = {0x97A6CC, 0xD08A4F, 0xD5DAEA, 0xFFD95C};
    return COLOR_HEX(hexes[medal]);
}

static void finish(ChallengeProgress *progress, HudLog *log, Achievements *achievements,
                   float taken_s)
{
    const Medal medal = challenge_medal(progress->index, taken_s);
    const int taken_ms = max_int(floor_to_int(taken_s * 1000 + 0.5F), 1);
    int *best_ms = achievements != NULL ? &achievements->best_ms[progress->index] : NULL;
    const bool is_best = best_ms != NULL && (*best_ms == 0 || taken_ms < *best_ms);
    if (is_best) {
        *best_ms = taken_ms;
    }
    progress->finished = true;
    progress->taken_s = taken_s;
    hud_log_announce(log, medal_color(medal), "%s: %.1f s%s", medal_name(medal), (double)taken_s,
                     is_best ? ", your best yet" : "");
}

void challenge_follow(ChallengeProgress *progress, HudLog *log, const HudFrame *frame,
                      float elapsed_s)
{
    const View *view = frame->view;
    progress->active &= (mode_info(view->round.mode)->uses & FEATURE_STATIONS) != 0;
    progress->taken_s += progress->finished ? 0 : elapsed_s;
    for (int i = 0; i < view->event_count; i++) {
        const Event *event = &view->events[i];
        const int number = floor_to_int(event->amount + 0.5F);
        if (!viewer_is(view, event->actor)) {
            continue;
        }
        if (event->kind == EVENT_CHALLENGE) {
            *progress =
                (ChallengeProgress){number >= 0 && number < CHALLENGE_COUNT, .index = number};
        } else if (progress->active && event->kind == EVENT_TARGET) {
            progress->cleared |= 1U << clamp_int(number, 0, CHALLENGE_TARGETS_MAX);
        } else if (progress->active && event->kind == EVENT_SETBACK &&
                   challenge_get(progress->index)->slip != NULL) {
            progress->taken_s += event->amount;
            hud_log_announce(log, PALETTE_WARNING, "%s: %d s more",
                             challenge_get(progress->index)->slip, number);
        } else if (progress->active && event->kind == EVENT_FINISH) {
            finish(progress, log, frame->achievements, event->amount);
        }
    }
}

/* Returns how many are left. */
static int draw_targets(const HudContext *hud)
{
    Vec2 targets[CHALLENGE_TARGETS_MAX];
    const int count = challenge_targets(hud->view->map, hud->challenge->index, targets);
    int left = 0;
    for (int i = 0; i < count; i++) {
        const Vec2 at = camera_to_screen(hud->frame->camera, targets[i]);
        if (hud->challenge->cleared >> i & 1) {
            icon_draw(hud->canvas, icon_check, vec2(at.x, at.y - 18), 9, PALETTE_GOOD);
        } else {
            paint_dashed_ring(hud->canvas, at, 0.75F * hud->frame->camera->units_per_m, 2, 8,
                              hud->clock_s * 40, PALETTE_GOLD);
            left++;
        }
    }
    return left;
}

void challenge_draw(const HudContext *hud)
{
    const ChallengeProgress *progress = hud->challenge;
    if (!progress->active) {
        return;
    }
    Canvas *canvas = hud->canvas;
    const Challenge *challenge = challenge_get(progress->index);
    const int left = draw_targets(hud);
    Rect panel = hud->layout.lesson;
    const LabelStyle goal = {13, PALETTE_TEXT, .max_width = panel.width - 28};
    const char *advice =
        progress->finished ? "Walk out and in again for another try" : challenge->goal;
    const float foot = panel.y + 54 + label_wrapped_height(canvas, goal, advice);
    const int best_ms =
        hud->frame->achievements != NULL ? hud->frame->achievements->best_ms[progress->index] : 0;
    panel.height = foot + (best_ms > 0 ? 38.0F : 18.0F) - panel.y;
    panel_draw(canvas, panel);
    label_draw(canvas, vec2(panel.x + 14, panel.y + 21), widget_heading(PALETTE_ACCENT, ALIGN_LEFT),
               widget_capitals(challenge->title).text);
    label_print(canvas, vec2(panel.x + panel.width - 14, panel.y + 21),
                (LabelStyle){14, PALETTE_GOLD, ALIGN_RIGHT, .bold = true}, "%d left, %.1f s", left,
                (double)progress->taken_s);
    label_draw_wrapped(canvas, vec2(panel.x + 14, panel.y + 46), goal, advice);
    for (Medal medal = MEDAL_GOLD; medal > MEDAL_NONE; medal--) {
        const float x = panel.x + 20 + (panel.width - 28) / 3 * (float)(MEDAL_GOLD - medal);
        icon_draw(canvas, icon_medal, vec2(x, foot), 7, medal_color(medal));
        label_print(canvas, vec2(x + 10, foot), (LabelStyle){11, .color = medal_color(medal)},
                    "%s %.0f", medal_name(medal),
                    (double)challenge_medal_s(progress->index, medal));
    }
    if (best_ms > 0) {
        const Medal medal = challenge_medal(progress->index, (float)best_ms / 1000);
        label_print(canvas, vec2(panel.x + 14, foot + 20),
                    (LabelStyle){12, medal_color(medal), .bold = true}, "Your best: %.1f s. %s",
                    best_ms / 1000.0, medal_name(medal));
    }
}
