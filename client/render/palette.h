/* The night palette, and its forms for colour blindness. A shape or an icon repeats whatever a
 * colour says. */
#pragma once

#include "client/canvas/color.h"
#include "shared/game/view.h"

typedef enum { PALETTE_STANDARD, PALETTE_RED_GREEN, PALETTE_BLUE_YELLOW, PALETTE_COUNT } PaletteId;

/* The colours that must be told apart, as 0xRRGGBB. */
typedef struct {
    uint32_t good, danger, blue, orange;
    uint32_t calm, suspicious, searching, chasing;
} Palette;

extern const Palette *palette_in_use;
void palette_choose(PaletteId id);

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
#define PALETTE_GOOD COLOR_HEX(palette_in_use->good)
#define PALETTE_WARNING COLOR_HEX(0xFFC53D)
#define PALETTE_DANGER COLOR_HEX(palette_in_use->danger)
#define PALETTE_GOLD COLOR_HEX(0xFFD95C)
#define PALETTE_FIRE COLOR_HEX(0xFF9440)
#define PALETTE_DECOY COLOR_HEX(0xC9A2FF)
#define PALETTE_BLUE COLOR_HEX(palette_in_use->blue)
#define PALETTE_ORANGE COLOR_HEX(palette_in_use->orange)

/* A player's colour: their team's in a team match, otherwise their own. Takes any number. */
Color palette_seat(const View *view, int seat);

/* Of a key and its doors. Takes any number. */
Color palette_lock(unsigned lock);

/* Of a creature's cone. */
Color palette_awareness(AwarenessState state);

/* From 0 to PLAYER_COLOURS - 1. */
Color palette_player(int colour);
const char *palette_player_name(int colour);
