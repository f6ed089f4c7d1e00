/* Everything written over the world. It shows what it is given, and changes nothing in the game. */
#pragma once

#include "client/canvas/rect.h"
#include "client/hud/hud_frame.h"
#include "client/render/world_renderer.h"
#include "protocol/session/session.h"

typedef struct Hud Hud;

/* One for each match joined. */
Hud *hud_create(void);
void hud_destroy(Hud *hud);

/* Call once for each View, with the real time since the last. */
void hud_update(Hud *hud, const HudFrame *frame, float elapsed_s);

void hud_draw(const Hud *hud, Canvas *canvas, const HudFrame *frame);

void hud_add_chat(Hud *hud, const ChatLine *line);
