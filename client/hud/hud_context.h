/* What every element of the HUD is drawn from. */
#pragma once

#include "client/canvas/label.h"
#include "client/canvas/paint.h"
#include "client/hud/hint_progress.h"
#include "client/hud/hud_frame.h"
#include "client/hud/hud_log.h"
#include "client/hud/layout.h"
#include "client/hud/net_history.h"
#include "client/render/ease.h"
#include "client/render/icon.h"
#include "client/render/palette.h"
#include "client/render/panel.h"

/* All zero is no challenge. */
typedef struct {
    bool active;
    bool finished;
    int index;
    uint32_t cleared; /* A bit for each target. */
    float taken_s;
} ChallengeProgress;

typedef struct {
    Canvas *canvas;
    const HudFrame *frame;
    const View *view;
    const EntityView *body; /* The viewer's, or NULL. */
    const HudLog *log;
    const HintProgress *hints;
    const NetHistory *net;
    const ChallengeProgress *challenge;
    Layout layout;
    Vec2 screen;
    float clock_s;
} HudContext;
