#include "shared/game/pawn.h"

#include "shared/game/units.h"

/* Of a push, the tenths that are left after each tick. */
enum { PUSH_KEPT_TENTHS = 9 };

Vec2 pawn_position(const Pawn *pawn)
{
    return vec2_from_mm(pawn->x_mm, pawn->y_mm);
}

void pawn_place(Pawn *pawn, Vec2 position)
{
    pawn->x_mm = mm_from_m(position.x);
    pawn->y_mm = mm_from_m(position.y);
}

Vec2 pawn_gait(const Pawn *pawn, Input input, const Tuning *tuning)
{
    if (pawn->flags & PAWN_DOWNED) {
        return vec2(0, 0);
    }
    float speed =
        pawn->flags & PAWN_CARRYING ? tuning->player_carry_speed : tuning->player_run_speed;
    if (input.buttons & BUTTON_SNEAK) {
        speed = minf(speed, tuning->player_sneak_speed);
    }
    return vec2_scale(input_move(input), speed);
}

static int32_t faded(int32_t push_mm)
{
    return (int32_t)((int64_t)push_mm * PUSH_KEPT_TENTHS / 10);
}

static void walk(Pawn *pawn, Input input, const Tuning *tuning, const Terrain *terrain)
{
    const Vec2 push = vec2_from_mm(pawn->push_x_mm, pawn->push_y_mm);
    const Vec2 step = vec2_add_scaled(push, pawn_gait(pawn, input, tuning), TICK_S);
    if (!vec2_equal(step, vec2(0, 0))) {
        const Circle body = {pawn_position(pawn), PLAYER_RADIUS_M};
        pawn_place(pawn, terrain_slide(terrain, body, step));
    }
    pawn->push_x_mm = faded(pawn->push_x_mm);
    pawn->push_y_mm = faded(pawn->push_y_mm);
}

static void recover(WeaponState *state)
{
    state->cooldown_ticks -= state->cooldown_ticks > 0;
    state->spent_ticks -= state->spent_ticks > 0;
    state->locked = state->locked && state->spent_ticks > 0;
}

unsigned pawn_step(Pawn *pawn, Input input, const Tuning *tuning, const Terrain *terrain)
{
    walk(pawn, input, tuning, terrain);
    const unsigned pressed = pawn->flags & (PAWN_DOWNED | PAWN_UNARMED) ? 0 : input.buttons;
    unsigned used = 0;
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        WeaponState *state = &pawn->weapons[weapon];
        recover(state);
        if ((pressed & BUTTON_WEAPON(weapon)) && weapon_spend(weapon, state, tuning)) {
            used |= BUTTON_WEAPON(weapon);
        }
    }
    return used;
}
