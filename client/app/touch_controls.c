#include "client/app/touch_controls.h"

#define THROW_DRAG_UNITS 84.0F
#define CANCEL_TILT 0.25F

static Vec2 tilt_of(const Thumb *thumb, float reach)
{
    return vec2_limit(vec2_scale(vec2_sub(thumb->stick.at, thumb->stick.origin), 1 / reach), 1);
}

/* `up` is the first of four actions: up, down, left and right. */
static void tilt_actions(InputState *input, Action up, Vec2 tilt)
{
    const float amounts[] = {-tilt.y, tilt.y, -tilt.x, tilt.x};
    for (int i = 0; i < COUNT_OF(amounts); i++) {
        input_state_touch(input, up + i, maxf(amounts[i], 0));
    }
}

static bool is_aimed(Action action)
{
    const WeaponId weapon = action_weapon(action);
    return action == ACTION_PING || (weapon != WEAPON_NONE && weapon_is_thrown(weapon));
}

static bool aims_by_button(const TouchControls *touch)
{
    return touch->button.stick.held && is_aimed(touch->button.action);
}

static Action button_at(TouchScene scene, Vec2 pointer)
{
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT && !scene.spectates; weapon++) {
        if (weapon != WEAPON_BLASTER &&
            rect_contains(rect_inset(layout_weapon_slot(scene.layout, weapon), -3), pointer)) {
            return action_of_weapon(weapon);
        }
    }
    return !scene.spectates && rect_contains(scene.layout->ping_button, pointer) ? ACTION_PING
                                                                                 : ACTION_NONE;
}

static void come_down(TouchControls *touch, InputState *input, TouchScene scene, int finger,
                      Vec2 pointer)
{
    const Action action = button_at(scene, pointer);
    Thumb *thumb = action != ACTION_NONE            ? &touch->button
                   : pointer.x < scene.screen.x / 2 ? &touch->left
                                                    : &touch->right;
    if (!thumb->stick.held) {
        *thumb = (Thumb){{true, pointer, pointer}, finger, .action = action};
        if (action != ACTION_NONE) {
            input_state_touch(input, action, 1);
        }
    }
}

/* A stick follows a thumb that overshoots it, so that turning back is never a long way. */
static void drag(Thumb *thumb, Vec2 pointer)
{
    thumb->stick.at = pointer;
    thumb->was_dragged |= vec2_length(tilt_of(thumb, THROW_DRAG_UNITS)) > CANCEL_TILT;
    if (thumb->action == ACTION_NONE) {
        thumb->stick.origin = vec2_add(
            pointer, vec2_limit(vec2_sub(thumb->stick.origin, pointer), 1.3F * TOUCH_STICK_REACH));
    }
}

static bool is_cancelled(const Thumb *thumb)
{
    return is_aimed(thumb->action) && thumb->was_dragged &&
           vec2_length(tilt_of(thumb, THROW_DRAG_UNITS)) <= CANCEL_TILT;
}

static Action lift(Thumb *thumb, InputState *input)
{
    const Thumb was = *thumb;
    *thumb = (Thumb){0};
    if (was.action != ACTION_NONE && is_cancelled(&was)) {
        input_state_cancel_touch(input, was.action);
    } else if (was.action != ACTION_NONE) {
        input_state_touch(input, was.action, 0);
        return was.action;
    }
    return ACTION_NONE;
}

Action touch_controls_handle_event(TouchControls *touch, InputState *input, TouchScene scene,
                                   const PlatformEvent *event, Vec2 pointer)
{
    Action completed = ACTION_NONE;
    if (platform_event_is_touch(event)) {
        come_down(touch, input, scene, event->code, pointer);
    }
    Thumb *const thumbs[] = {&touch->left, &touch->right, &touch->button};
    for (int i = 0; i < COUNT_OF(thumbs); i++) {
        if (thumbs[i]->stick.held && thumbs[i]->finger == event->code) {
            drag(thumbs[i], pointer);
            completed = event->down ? ACTION_NONE : lift(thumbs[i], input);
        }
    }
    const Vec2 aim = tilt_of(&touch->right, TOUCH_STICK_REACH);
    const bool fires =
        scene.spectates ? touch->right.stick.held : vec2_length(aim) >= TOUCH_FIRE_TILT;
    tilt_actions(input, ACTION_MOVE_UP, tilt_of(&touch->left, TOUCH_STICK_REACH));
    tilt_actions(input, ACTION_AIM_UP,
                 aims_by_button(touch) ? tilt_of(&touch->button, THROW_DRAG_UNITS) : aim);
    input_state_touch(input, ACTION_BLASTER, fires && !aims_by_button(touch));
    return completed;
}

TouchLook touch_controls_look(const TouchControls *touch)
{
    return (TouchLook){touch->left.stick, touch->right.stick,
                       aims_by_button(touch) ? touch->button.stick : (TouchStick){0},
                       .cancels = is_cancelled(&touch->button)};
}
