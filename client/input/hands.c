#include "client/input/hands.h"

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

static void notice_devices(Hands *hands, Scheme keyboard_scheme, const SDL_Event *event)
{
    bool unplugged = event->type == SDL_CONTROLLERDEVICEREMOVED;
    if (unplugged) {
        memset(hands->pad, 0, sizeof hands->pad);
    }
    if (unplugged || event->type == SDL_MOUSEMOTION || hands->scheme != SCHEME_GAMEPAD) {
        hands->scheme = keyboard_scheme;
    }
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        hands_rest(hands);
    }
}

Action hands_handle_event(Hands *hands, const Bindings *bindings, Scheme keyboard_scheme,
                          const SDL_Event *event)
{
    notice_devices(hands, keyboard_scheme, event);
    ControlChange changes[CONTROL_CHANGES_MAX];
    int count = control_changes(event, changes);
    Action pressed = ACTION_NONE;
    for (int i = 0; i < count; i++) {
        bool on_pad = control_is_on_pad(changes[i].control);
        Scheme scheme = on_pad ? SCHEME_GAMEPAD : keyboard_scheme;
        if (is_down(changes[i].amount)) {
            hands->scheme = scheme;
        }
        Action action = bindings_find(bindings, scheme, changes[i].control);
        ActionState *states = on_pad ? hands->pad : hands->keyboard;
        if (action != ACTION_NONE && move_to(&states[action], changes[i].amount)) {
            pressed = action;
        }
    }
    return pressed;
}

void hands_rest(Hands *hands)
{
    *hands = (Hands){.scheme = hands->scheme};
}

static ActionState aged(ActionState state, float elapsed_s)
{
    return (ActionState){.amount = state.amount, .linger_s = maxf(state.linger_s - elapsed_s, 0)};
}

void hands_end_frame(Hands *hands, float elapsed_s)
{
    for (Action action = 0; action < ACTION_COUNT; action++) {
        hands->keyboard[action] = aged(hands->keyboard[action], elapsed_s);
        hands->pad[action] = aged(hands->pad[action], elapsed_s);
    }
}

bool hands_hold(const Hands *hands, Action action)
{
    return is_down(hands->keyboard[action].amount) || is_down(hands->pad[action].amount);
}

bool hands_used(const Hands *hands, Action action)
{
    return hands_hold(hands, action) || hands_presses(hands, action) > 0;
}

int hands_presses(const Hands *hands, Action action)
{
    return hands->keyboard[action].presses + hands->pad[action].presses;
}

bool hands_released(const Hands *hands, Action action)
{
    return hands->keyboard[action].released || hands->pad[action].released;
}

static float steering(const Hands *hands, Action action)
{
    const ActionState *key = &hands->keyboard[action];
    return key->linger_s > 0 ? 1 : maxf(key->amount, hands->pad[action].amount);
}

float hands_axis(const Hands *hands, Action minus, Action plus)
{
    return steering(hands, plus) - steering(hands, minus);
}
