#include "client/render/palette.h"

#include "shared/base/memory.h"

static const Palette palettes[PALETTE_COUNT] = {
    [PALETTE_STANDARD] = {0x5CF2B0, 0xFF4560, 0x4DA8FF, 0xFF9E3D, 0xFFF1C9, 0xFFB400, 0xFF7A2E,
                          0xFF3D55},
    [PALETTE_RED_GREEN] = {0x7FE8FF, 0xFF5A1F, 0x3D8BFF, 0xFFC233, 0xF4F4F4, 0xFFE600, 0x4D8DFF,
                           0xE0431A},
    [PALETTE_BLUE_YELLOW] = {0x4DF2E0, 0xFF2D3D, 0x2FC4D9, 0xFF7A59, 0xF4F4F4, 0xFF9EC0, 0x19C2C2,
                             0xFF1F2E},
};

const Palette *palette_in_use = &palettes[PALETTE_STANDARD];

void palette_choose(PaletteId id)
{
    palette_in_use = &palettes[id];
}

/* No red and no yellow, which belong to danger and treasure. */
static const struct {
    const char *name;
    uint32_t hex;
} player_colours[PLAYER_COLOURS] = {{"Sky", 0x4DD7FF},    {"Pink", 0xFF8AD8},  {"Lime", 0x9BF06B},
                                    {"Lilac", 0xB69CFF},  {"Peach", 0xFFB27A}, {"Mint", 0x52F0CF},
                                    {"Cobalt", 0x7FA2FF}, {"Ivory", 0xF2EBDD}};

Color palette_player(int colour)
{
    return COLOR_HEX(player_colours[colour].hex);
}

const char *palette_player_name(int colour)
{
    return player_colours[colour].name;
}

static Color team_color(Team team)
{
    return team == TEAM_BLUE ? PALETTE_BLUE : team == TEAM_ORANGE ? PALETTE_ORANGE : PALETTE_TEXT;
}

Color palette_seat(const View *view, int seat)
{
    const PlayerInfo *standing = view_player_info(view, seat);
    if (standing == NULL) {
        return PALETTE_TEXT_DIM;
    }
    if (mode_info(view->round.mode)->sides == SIDES_TWO_TEAMS || standing->team == TEAM_ORANGE) {
        return team_color(standing->team);
    }
    return palette_player(player_colour(standing, seat));
}

Color palette_lock(unsigned lock)
{
    return lock == LOCK_RED ? PALETTE_DANGER : lock == LOCK_GREEN ? PALETTE_GOOD : PALETTE_BLUE;
}

Color palette_awareness(AwarenessState state)
{
    switch (state) {
    case AWARENESS_SUSPICIOUS:
        return COLOR_HEX(palette_in_use->suspicious);
    case AWARENESS_CHASE:
        return COLOR_HEX(palette_in_use->chasing);
    case AWARENESS_SEARCH:
        return COLOR_HEX(palette_in_use->searching);
    default:
        return COLOR_HEX(palette_in_use->calm);
    }
}
