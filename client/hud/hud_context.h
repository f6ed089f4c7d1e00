/* What every element of the HUD is drawn from, and the elements, each in a file of its name. */
#pragma once

#include "client/canvas/label.h"
#include "client/canvas/paint.h"
#include "client/hud/hud.h"
#include "client/hud/hud_log.h"
#include "client/hud/layout.h"
#include "client/hud/net_history.h"
#include "client/hud/tutor.h"
#include "client/render/ease.h"
#include "client/render/icon.h"
#include "client/render/palette.h"
#include "client/render/panel.h"

typedef struct {
    Canvas *canvas;
    const HudFrame *frame;
    const View *view;
    const EntityView *body; /* The viewer's, or NULL. */
    const HudLog *journal;
    const Tutor *tutor;
    const NetHistory *net;
    Layout layout;
    Vec2 screen;
    float clock_s;
} HudContext;

void alarm_draw(const HudContext *sheet);
void ballot_draw(const HudContext *sheet);
void banner_draw(const HudContext *sheet);
void chat_draw(const HudContext *sheet);
void clock_draw(const HudContext *sheet);
void crosshair_draw(const HudContext *sheet);
void death_draw(const HudContext *sheet);
void detection_draw(const HudContext *sheet);
void feed_draw(const HudContext *sheet);
void health_draw(const HudContext *sheet);
void hint_draw(const HudContext *sheet);
void lesson_draw(const HudContext *sheet);
void markers_draw(const HudContext *sheet);
void minimap_draw(const HudContext *sheet);
void net_graph_draw(const HudContext *sheet);
void results_draw(const HudContext *sheet);
void scoreboard_draw(const HudContext *sheet);
void side_view_draw(const HudContext *sheet);
void spectator_draw(const HudContext *sheet);
void station_draw(const HudContext *sheet);
void weapons_draw(const HudContext *sheet);
void wind_draw(const HudContext *sheet);
void you_draw(const HudContext *sheet);

/* As many of the best players as fit. Unless it `fills_area`, its panel ends with them. */
void standings_draw(const HudContext *sheet, Rect area, bool fills_area);
