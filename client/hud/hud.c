#include "client/hud/hud.h"

#include <stdlib.h>

#include "client/hud/hud_context.h"
#include "client/render/viewer.h"
#include "shared/base/memory.h"

struct Hud {
    HudLog journal;
    Tutor tutor;
    NetHistory net;
    float clock_s;
};

Hud *hud_create(void)
{
    Hud *hud = NEW(Hud);
    hud->journal = hud_log_make();
    return hud;
}

void hud_destroy(Hud *hud)
{
    free(hud);
}

void hud_update(Hud *hud, const HudFrame *frame, float elapsed_s)
{
    hud->clock_s = ease_clock(hud->clock_s, elapsed_s);
    hud_log_update(&hud->journal, frame->view, elapsed_s);
    tutor_update(&hud->tutor, frame->view, frame->aim, elapsed_s);
    if (frame->stats != NULL) {
        net_history_update(&hud->net, frame->stats, elapsed_s);
    }
}

static void draw_play(const HudContext *sheet)
{
    bool standing = sheet->body != NULL && (sheet->body->flags & ENTITY_DOWNED) == 0;
    if (standing) {
        alarm_draw(sheet);
        detection_draw(sheet);
        health_draw(sheet);
        weapons_draw(sheet);
        side_view_draw(sheet);
    } else if (sheet->view->seat == SEAT_NONE) {
        spectator_draw(sheet);
    } else {
        death_draw(sheet);
    }
    clock_draw(sheet);
    minimap_draw(sheet);
    wind_draw(sheet);
    feed_draw(sheet);
    markers_draw(sheet);
    if (sheet->frame->show_scoreboard) {
        scoreboard_draw(sheet);
        return;
    }
    banner_draw(sheet);
    if (standing) {
        you_draw(sheet);
        lesson_draw(sheet);
        station_draw(sheet);
        hint_draw(sheet);
    }
}

void hud_draw(const Hud *hud, Canvas *canvas, const HudFrame *frame)
{
    HudContext sheet = {
        .canvas = canvas,
        .frame = frame,
        .view = frame->view,
        .body = viewer_body(frame->view),
        .journal = &hud->journal,
        .tutor = &hud->tutor,
        .net = &hud->net,
        .layout = layout_make(canvas_size(canvas)),
        .screen = canvas_size(canvas),
        .clock_s = hud->clock_s,
    };
    if (frame->view->round.phase == PHASE_RESULTS) {
        results_draw(&sheet);
        ballot_draw(&sheet);
    } else {
        draw_play(&sheet);
    }
    chat_draw(&sheet);
    net_graph_draw(&sheet);
    crosshair_draw(&sheet);
}

void hud_add_chat(Hud *hud, const ChatLine *line)
{
    hud_log_add_chat(&hud->journal, line);
}

Rect hud_chat_entry_rect(Vec2 screen)
{
    return layout_make(screen).chat_entry;
}

int hud_ballot_choice_at(Vec2 screen, Vec2 pointer)
{
    Layout layout = layout_make(screen);
    for (int choice = 0; choice < BALLOT_CHOICES; choice++) {
        if (rect_contains(layout.ballot[choice], pointer)) {
            return choice;
        }
    }
    return HUD_VOTE_NONE;
}
