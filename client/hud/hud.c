#include "client/hud/hud.h"

#include <stdlib.h>

#include "client/hud/cannon_panel.h"
#include "client/hud/challenge_card.h"
#include "client/hud/help_panels.h"
#include "client/hud/hud_context.h"
#include "client/hud/invitation_card.h"
#include "client/hud/lobby_panel.h"
#include "client/hud/markers.h"
#include "client/hud/messages.h"
#include "client/hud/minimap.h"
#include "client/hud/net_graph.h"
#include "client/hud/player_status.h"
#include "client/hud/round_status.h"
#include "client/hud/scores.h"
#include "client/hud/side_view.h"
#include "client/hud/touch_overlay.h"
#include "client/hud/use_prompt.h"
#include "client/render/viewer.h"
#include "shared/base/memory.h"

struct Hud {
    HudLog log;
    HintProgress hints;
    NetHistory net;
    ChallengeProgress challenge;
    float clock_s;
};

Hud *hud_create(void)
{
    Hud *hud = NEW(Hud);
    hud->log = hud_log_make();
    return hud;
}

void hud_destroy(Hud *hud)
{
    free(hud);
}

void hud_update(Hud *hud, const HudFrame *frame, float elapsed_s)
{
    hud->clock_s = ease_clock(hud->clock_s, elapsed_s);
    hud_log_update(&hud->log, frame->view, elapsed_s);
    hint_progress_update(&hud->hints, frame->view, frame->aim, elapsed_s);
    challenge_follow(&hud->challenge, &hud->log, frame, elapsed_s);
    if (frame->show_hints && frame->achievements != NULL) {
        hint_progress_find_tip(&hud->hints, frame->view, camera_bounds(frame->camera, -2),
                               &frame->achievements->tips_seen, elapsed_s);
    }
    if (frame->stats != NULL) {
        net_history_update(&hud->net, frame->stats, elapsed_s);
    }
}

static void draw_play(const HudContext *context)
{
    bool standing = context->body != NULL && (context->body->flags & ENTITY_DOWNED) == 0;
    if (standing) {
        hurt_flash_draw(context);
        detection_draw(context);
        health_draw(context);
        light_meter_draw(context);
        use_prompt_draw(context);
        if (context->layout.by_touch) {
            touch_controls_draw(context);
        } else if (!view_is_in_volleys(context->view)) {
            weapons_draw(context);
        }
        side_view_draw(context);
    } else if (context->view->seat == SEAT_NONE) {
        spectator_draw(context);
    } else {
        death_draw(context);
    }
    if (view_is_in_volleys(context->view)) {
        volley_clock_draw(context);
    } else {
        (context->view->round.phase == PHASE_LOBBY ? lobby_draw : clock_draw)(context);
        minimap_draw(context);
    }
    wind_draw(context);
    feed_draw(context);
    markers_draw(context);
    sound_markers_draw(context);
    if (context->frame->show_scoreboard) {
        scoreboard_draw(context);
        return;
    }
    banner_draw(context);
    const bool spectates = context->view->seat == SEAT_NONE;
    if (spectates && context->layout.standings.width > 0 &&
        context->view->round.phase == PHASE_PLAY) {
        Rect area = context->layout.standings;
        area.y = context->frame->invitation != NULL ? area.y : context->layout.invitation.y;
        standings_draw(context, area, false);
    }
    if ((spectates || phase_precedes_play(context->view->round.phase)) &&
        context->frame->invitation != NULL && context->layout.invitation.width > 0) {
        invitation_card_draw(context->canvas, context->layout.invitation,
                             context->frame->invitation);
    }
    if (standing) {
        own_label_draw(context);
        objectives_draw(context);
        challenge_draw(context);
        const bool aims =
            view_is_in_volleys(context->view) && context->view->round.phase == PHASE_PLAY;
        (aims ? cannon_panel_draw : hint_draw)(context);
    }
}

void hud_draw(const Hud *hud, Canvas *canvas, const HudFrame *frame)
{
    HudContext context = {
        .canvas = canvas,
        .frame = frame,
        .view = frame->view,
        .body = viewer_body(frame->view),
        .log = &hud->log,
        .hints = &hud->hints,
        .net = &hud->net,
        .layout = layout_make(canvas_size(canvas), frame->by_touch),
        .screen = canvas_size(canvas),
        .challenge = &hud->challenge,
        .clock_s = frame->reduced_motion ? 0 : hud->clock_s,
    };
    if (frame->view->round.phase == PHASE_RESULTS) {
        results_draw(&context);
        ballot_draw(&context);
    } else {
        draw_play(&context);
    }
    touch_menu_draw(&context);
    chat_draw(&context);
    net_graph_draw(&context);
    crosshair_draw(&context);
}

void hud_add_chat(Hud *hud, const ChatLine *line)
{
    hud_log_add_chat(&hud->log, line);
}
