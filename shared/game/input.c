#include "shared/game/input.h"

#include "shared/math/scalar.h"

#define STEPS_PER_DEGREE (INPUT_AIM_STEPS / 360.0F)
#define STEPS_PER_FORCE 10.0F

static int8_t move_steps(float share)
{
    return (int8_t)roundf(clampf(share, -1, 1) * INPUT_MOVE_FULL);
}

void input_set_move(Input *input, Vec2 direction)
{
    const Vec2 limited = vec2_limit(direction, 1);
    input->move_x = move_steps(limited.x);
    input->move_y = move_steps(limited.y);
}

void input_set_aim(Input *input, float aim_deg)
{
    input->aim = (uint16_t)aim_steps(aim_deg);
}

void input_set_throw(Input *input, float force, float elevation_deg)
{
    input->force =
        (uint16_t)roundf(clampf(force * STEPS_PER_FORCE, INPUT_FORCE_MIN, INPUT_FORCE_MAX));
    input->elevation =
        (uint8_t)roundf(clampf(elevation_deg, INPUT_ELEVATION_MIN, INPUT_ELEVATION_MAX));
}

int aim_steps(float degrees)
{
    const int steps = floor_to_int(angle_wrap(degrees) * STEPS_PER_DEGREE + 0.5F);
    return (steps + INPUT_AIM_STEPS) % INPUT_AIM_STEPS;
}

Vec2 input_move(Input input)
{
    return vec2_limit(vec2_scale(vec2(input.move_x, input.move_y), 1.0F / INPUT_MOVE_FULL), 1);
}

float input_aim_deg(Input input)
{
    return angle_wrap((float)input.aim / STEPS_PER_DEGREE);
}

float input_force(Input input)
{
    return (float)clamp_int(input.force, INPUT_FORCE_MIN, INPUT_FORCE_MAX) / STEPS_PER_FORCE;
}

float input_elevation_deg(Input input)
{
    return (float)clamp_int(input.elevation, INPUT_ELEVATION_MIN, INPUT_ELEVATION_MAX);
}

Input input_repeated(Input last)
{
    /* Sneaking is part of the movement: a lost packet must not make a noise. Nor may it turn one
     * long press of the use button into two. */
    last.buttons &= BUTTON_SNEAK | BUTTON_USE;
    return last;
}
