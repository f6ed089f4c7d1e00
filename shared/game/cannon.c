#include "shared/game/cannon.h"

#define MUZZLE_HEIGHT_M 1.2
#define BARRELS_APART_M 0.45F
#define BARRELS_APART_DEG 4.0F
#define BOUNCE 0.65F

const ShellInfo *shell_info(unsigned type)
{
    static const ShellInfo rows[SHELL_COUNT] = {
        [SHELL_PLAIN] = {"Plain", "One heavy blast", 1, 0, 1, 1},
        [SHELL_TWIN] = {"Twin", "Two lighter ones, side by side", 2, 0, 0.55F, 0.9F},
        [SHELL_BOUNCING] = {"Bouncing", "Bursts at its second touch", 1, 1, 1.3F, 1},
        [SHELL_WELL] = {"Well", "Bends every shot of the next volley", 1, 0, 0.45F, 0.8F},
    };
    return &rows[type < SHELL_COUNT ? type : SHELL_PLAIN];
}

Flight cannon_flight(Vec2 gunner, Input aim, ShellType type, int barrel, const Tuning *tuning)
{
    const float side = (float)barrel - (float)(shell_info(type)->barrels - 1) / 2;
    const Vec2 muzzle = vec2_mount(gunner, input_aim_deg(aim), vec2(0, side * BARRELS_APART_M));
    return (Flight){
        .position = vec3_lift(muzzle, MUZZLE_HEIGHT_M),
        .velocity = vec3_from_angles((double)(tuning->artillery_speed * input_force(aim) / 100),
                                     input_aim_deg(aim) + side * BARRELS_APART_DEG,
                                     input_elevation_deg(aim)),
        .radius = kind_radius_m(KIND_SHELL),
        .bounce = BOUNCE,
    };
}
