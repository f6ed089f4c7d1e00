#include "client/render/look.h"

Look look_of(const View *view)
{
    static const struct {
        uint32_t floor, wall, accent, lamp;
        Paving paving;
    } rows[LOOK_COUNT] = {
        [LOOK_MANOR] = {0x2A4A66, 0x5A5FA3, 0x5CE1FF, 0xFFD9A0, PAVING_SLABS},
        [LOOK_HARBOUR] = {0x3F4A55, 0x4F7891, 0x9FD8E8, 0xFFC070, PAVING_PLANKS},
        [LOOK_CRYPT] = {0x37394A, 0x6A6478, 0x8FE0B0, 0xFFA85C, PAVING_SLABS},
        [LOOK_GARDEN] = {0x24494A, 0x6F8494, 0xB8E986, 0xE6F0FF, PAVING_GRASS},
        [LOOK_FIELD] = {0x41452F, 0x80755A, 0xC9C08A, 0xFFD08A, PAVING_GRASS},
        [LOOK_MUSEUM] = {0x3B435E, 0x9096B4, 0xD8DEFF, 0xEAF4FF, PAVING_CHEQUER},
        [LOOK_SNOW] = {0x3A4658, 0x86B4D6, 0xFFFFFF, 0xCFE8FF, PAVING_DRIFTS},
        [LOOK_DESERT] = {0x5C4A3C, 0xA87C58, 0xFFE0A8, 0xFFC070, PAVING_DRIFTS},
        [LOOK_FACTORY] = {0x36434A, 0x8A5A4A, 0xFFC53D, 0xFFB060, PAVING_PLATES},
        [LOOK_PALACE] = {0x473558, 0x9A7C58, 0xFFD95C, 0xFFE2B0, PAVING_CHEQUER},
        [LOOK_LIBRARY] = {0x4D3A38, 0x4F7A6E, 0xE8C090, 0xFFD08A, PAVING_PLANKS},
        [LOOK_MARSH] = {0x28423C, 0x566C5E, 0x7FE8D0, 0xC8FFD8, PAVING_GRASS},
    };
    const LookId id = view->map->settings.look;
    return (Look){COLOR_HEX(rows[id].floor), COLOR_HEX(rows[id].wall), COLOR_HEX(rows[id].accent),
                  COLOR_HEX(rows[id].lamp), rows[id].paving};
}
