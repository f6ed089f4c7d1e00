/* What every element of the HUD is drawn from, and the elements, each in a file of its name. */
#pragma once

#include "client/canvas/label.h"
#include "client/canvas/paint.h"
#include "client/hud/hud.h"
#include "client/hud/journal.h"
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
    const Sighting *body; /* The viewer's, or NULL. */
    const Journal *journal;
    const Tutor *tutor;
    const NetHistory *net;
    Layout layout;
    Vec2 screen;
    float clock_s;
} Sheet;

void alarm_draw(const Sheet *sheet);
void ballot_draw(const Sheet *sheet);
void banner_draw(const Sheet *sheet);
void chat_draw(const Sheet *sheet);
void clock_draw(const Sheet *sheet);
void crosshair_draw(const Sheet *sheet);
void death_draw(const Sheet *sheet);
void detection_draw(const Sheet *sheet);
void feed_draw(const Sheet *sheet);
void health_draw(const Sheet *sheet);
void hint_draw(const Sheet *sheet);
void lesson_draw(const Sheet *sheet);
void markers_draw(const Sheet *sheet);
void minimap_draw(const Sheet *sheet);
void net_graph_draw(const Sheet *sheet);
void results_draw(const Sheet *sheet);
void scoreboard_draw(const Sheet *sheet);
void side_view_draw(const Sheet *sheet);
void spectator_draw(const Sheet *sheet);
void station_draw(const Sheet *sheet);
void weapons_draw(const Sheet *sheet);
void wind_draw(const Sheet *sheet);
void you_draw(const Sheet *sheet);

/* As many of the best players as fit. Unless it `fills_area`, its panel ends with them. */
void standings_draw(const Sheet *sheet, Rect area, bool fills_area);
