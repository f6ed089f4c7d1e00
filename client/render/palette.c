#include "client/render/palette.h"

#include "shared/base/memory.h"

static Color team_color(Team team)
{
    return team == TEAM_BLUE ? PALETTE_BLUE : team == TEAM_ORANGE ? PALETTE_ORANGE : PALETTE_TEXT;
}

Color palette_seat(const View *view, int seat)
{
    /* No red and no yellow, which belong to danger and treasure. */
    static const uint32_t hexes[] = {0x4DD7FF, 0xFF8AD8, 0x9BF06B, 0xB69CFF,
                                     0xFFB27A, 0x52F0CF, 0x7FA2FF, 0xF2EBDD};
    const PlayerInfo *standing = view_player_info(view, seat);
    if (standing == NULL) {
        return PALETTE_TEXT_DIM;
    }
    if (mode_info(view->round.mode)->sides == SIDES_TWO_TEAMS) {
        return team_color(standing->team);
    }
    return COLOR_HEX(hexes[seat % COUNT_OF(hexes)]);
}

Color palette_awareness(AwarenessState state)
{
    switch (state) {
    case AWARENESS_SUSPICIOUS:
        return COLOR_HEX(0xFFB400);
    case AWARENESS_CHASE:
        return COLOR_HEX(0xFF3D55);
    case AWARENESS_SEARCH:
        return COLOR_HEX(0xFF7A2E);
    default:
        return COLOR_HEX(0xFFF1C9);
    }
}
