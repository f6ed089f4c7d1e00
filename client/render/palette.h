/* The night palette. Blue against orange suits every common kind of colour blindness, and a shape
 * or an icon repeats whatever a colour says. */
#pragma once

#include "client/canvas/color.h"
#include "shared/game/view.h"

/* Panels and text. */
#define PALETTE_NIGHT COLOR_HEX(0x070A14)
#define PALETTE_PANEL COLOR_HEX(0x0D1324)
#define PALETTE_PANEL_RAISED COLOR_HEX(0x1B2540)
#define PALETTE_PANEL_EDGE COLOR_HEX(0x33426B)
#define PALETTE_TEXT COLOR_HEX(0xEEF3FF)
#define PALETTE_TEXT_DIM COLOR_HEX(0x97A6CC)
#define PALETTE_WHITE COLOR_HEX(0xFFFFFF)
#define PALETTE_BLACK COLOR_HEX(0x000000)

/* Meanings. */
#define PALETTE_ACCENT COLOR_HEX(0x5CE1FF)
#define PALETTE_GOOD COLOR_HEX(0x5CF2B0)
#define PALETTE_WARNING COLOR_HEX(0xFFC53D)
#define PALETTE_DANGER COLOR_HEX(0xFF4560)
#define PALETTE_GOLD COLOR_HEX(0xFFD95C)
#define PALETTE_FIRE COLOR_HEX(0xFF9440)
#define PALETTE_DECOY COLOR_HEX(0xC9A2FF)
#define PALETTE_BLUE COLOR_HEX(0x4DA8FF)
#define PALETTE_ORANGE COLOR_HEX(0xFF9E3D)

/* A player's colour: their team's in a team match, otherwise their own. Takes any number. */
Color palette_seat(const View *view, int seat);

/* Of a creature's cone. */
Color palette_awareness(AwarenessState state);
