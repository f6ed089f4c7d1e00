/* The connection's recent statistics. */
#pragma once

#include "client/hud/hud_context.h"

void net_graph_draw(const HudContext *hud);
