#include "client/input/input_state.h"

#include <string.h>

#include "shared/math/scalar.h"

#define TAP_LEAST_S 0.025F

static bool is_down(float amount)
{
    return amount >= CONTROL_DOWN_AMOUNT;
}

/* True for a press. */
static bool move_to(ActionState *state, float amount)
{
    bool pressed = is_down(amount) && !is_down(state->amount);
    state->presses += pressed;
    state->released |= !is_down(amount) && is_down(state->amount);
    state->linger_s = pressed ? TAP_LEAST_S : state->linger_s;
    state->amount = amount;
    return pressed;
}

static void notice_devices(InputState *actions, Scheme keyboard_scheme, const PlatformEvent *event)
{
    bool unplugged = event->kind == PLATFORM_PAD_REMOVED;
    if (unplugged) {
        memset(actions->pad, 0, sizeof actions->pad);
    }
    if (unplugged || event->kind == PLATFORM_MOUSE_MOTION || actions->scheme != SCHEME_GAMEPAD) {
        actions->scheme = keyboard_scheme;
    }
    if (event->kind == PLATFORM_TOUCH) {
        actions->scheme = SCHEME_GAMEPAD;
    }
    actions->by_touch =
        event->kind == PLATFORM_TOUCH || (actions->by_touch && actions->scheme == SCHEME_GAMEPAD);
    if (event->kind == PLATFORM_FOCUS_LOST) {
        input_state_reset(actions);
    }
}

Action input_state_handle_event(InputState *actions, const Bindings *bindings,
                                Scheme keyboard_scheme, const PlatformEvent *event)
{
    notice_devices(actions, keyboard_scheme, event);
    ControlChange changes[CONTROL_CHANGES_MAX];
    int count = control_changes(event, changes);
    Action pressed = ACTION_NONE;
    for (int i = 0; i < count; i++) {
        bool on_pad = control_is_on_pad(changes[i].control);
        Scheme scheme = on_pad ? SCHEME_GAMEPAD : keyboard_scheme;
        /* An on-screen keyboard's Enter and Backspace are no sign of a real one. */
        const bool edits = event->symbol == KEY_RETURN || event->symbol == KEY_BACKSPACE;
        if (is_down(changes[i].amount) && !(actions->by_touch && edits)) {
            actions->scheme = scheme;
            actions->by_touch = false;
        }
        Action action = bindings_find(bindings, scheme, changes[i].control);
        ActionState *states = on_pad ? actions->pad : actions->keyboard;
        if (action != ACTION_NONE && move_to(&states[action], changes[i].amount)) {
            pressed = action;
        }
    }
    return pressed;
}

void input_state_touch(InputState *actions, Action action, float amount)
{
    move_to(&actions->pad[action], amount);
}

void input_state_cancel_touch(InputState *actions, Action action)
{
    actions->pad[action] = (ActionState){0};
}

void input_state_reset(InputState *actions)
{
    *actions = (InputState){.scheme = actions->scheme, .by_touch = actions->by_touch};
}

static ActionState aged(ActionState state, float elapsed_s)
{
    return (ActionState){.amount = state.amount, .linger_s = maxf(state.linger_s - elapsed_s, 0)};
}

void input_state_end_frame(InputState *actions, float elapsed_s)
{
    for (Action action = 0; action < ACTION_COUNT; action++) {
        actions->keyboard[action] = aged(actions->keyboard[action], elapsed_s);
        actions->pad[action] = aged(actions->pad[action], elapsed_s);
    }
}

bool input_state_held(const InputState *actions, Action action)
{
    return is_down(actions->keyboard[action].amount) || is_down(actions->pad[action].amount);
}

bool input_state_used(const InputState *actions, Action action)
{
    return input_state_held(actions, action) || input_state_presses(actions, action) > 0;
}

int input_state_presses(const InputState *actions, Action action)
{
    return actions->keyboard[action].presses + actions->pad[action].presses;
}

bool input_state_released(const InputState *actions, Action action)
{
    return actions->keyboard[action].released || actions->pad[action].released;
}

static float steering(const InputState *actions, Action action)
{
    const ActionState *key = &actions->keyboard[action];
    return key->linger_s > 0 ? 1 : maxf(key->amount, actions->pad[action].amount);
}

float input_state_axis(const InputState *actions, Action minus, Action plus)
{
    return steering(actions, plus) - steering(actions, minus);
}
