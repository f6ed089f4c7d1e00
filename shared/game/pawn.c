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

static int steps_left(const Pawn *pawn)
{
    return (int)((uint32_t)pawn->flags >> PAWN_STEPS_SHIFT & PAWN_STEPS_MAX);
}

void pawn_ration(Pawn *pawn, float distance_m)
{
    const int steps = min_int(ticks_from_seconds(distance_m / PAWN_RATIONED_SPEED), PAWN_STEPS_MAX);
    pawn->flags &= ~(PAWN_STEPS_MAX << PAWN_STEPS_SHIFT);
    pawn->flags |= PAWN_RATIONED | steps << PAWN_STEPS_SHIFT;
}

float pawn_ration_left_m(const Pawn *pawn)
{
    return (float)steps_left(pawn) * PAWN_RATIONED_SPEED * TICK_S;
}

Vec2 pawn_gait(const Pawn *pawn, Input input, const Tuning *tuning)
{
    if (pawn->flags & PAWN_DOWNED) {
        return vec2(0, 0);
    }
    if (pawn->flags & PAWN_RATIONED) {
        return vec2_scale(input_move(input), steps_left(pawn) > 0 ? PAWN_RATIONED_SPEED : 0);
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

Vec2 pawn_stride(const Pawn *pawn, Input input, const Tuning *tuning)
{
    const Vec2 push = vec2_from_mm(pawn->push_x_mm, pawn->push_y_mm);
    return vec2_add_scaled(push, pawn_gait(pawn, input, tuning), TICK_S);
}

static void walk(Pawn *pawn, Input input, const Tuning *tuning, const Terrain *terrain)
{
    const Vec2 step = pawn_stride(pawn, input, tuning);
    if (!vec2_equal(step, vec2(0, 0))) {
        const Circle body = {pawn_position(pawn), PLAYER_RADIUS_M};
        pawn_place(pawn, terrain_slide(terrain, body, step));
    }
    if (steps_left(pawn) > 0 && (input.move_x != 0 || input.move_y != 0)) {
        pawn->flags -= 1 << PAWN_STEPS_SHIFT;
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
    const bool uses = (input.buttons & BUTTON_USE) && !(pawn->flags & PAWN_DOWNED);
    unsigned used = uses && !(pawn->flags & PAWN_USING) ? BUTTON_USE : 0;
    pawn->flags = (pawn->flags & ~PAWN_USING) | (uses ? PAWN_USING : 0);
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        WeaponState *state = &pawn->weapons[weapon];
        recover(state);
        if ((pressed & BUTTON_WEAPON(weapon)) && !(pawn->flags & PAWN_LACKS(weapon)) &&
            weapon_spend(weapon, state, tuning)) {
            used |= BUTTON_WEAPON(weapon);
        }
    }
    return used;
}
