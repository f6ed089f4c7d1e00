#include "client/input/control.h"

#include <stdio.h>

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/math/scalar.h"

enum { MOUSE_BUTTONS_MAX = 16 };

static int axis_changes(const SDL_ControllerAxisEvent *event, ControlChange *changes)
{
    float tilt = (float)event->value / SDL_JOYSTICK_AXIS_MAX;
    changes[0] = (ControlChange){{CONTROL_PAD_AXIS_PLUS, event->axis}, clampf(tilt, 0, 1)};
    changes[1] = (ControlChange){{CONTROL_PAD_AXIS_MINUS, event->axis}, clampf(-tilt, 0, 1)};
    return 2;
}

static int wheel_changes(const SDL_MouseWheelEvent *event, ControlChange *changes)
{
    if (event->y == 0) {
        return 0;
    }
    Control notch = {CONTROL_WHEEL, event->y > 0 ? 1 : -1};
    changes[0] = (ControlChange){notch, 1};
    changes[1] = (ControlChange){notch, 0};
    return 2;
}

int control_changes(const SDL_Event *event, ControlChange changes[CONTROL_CHANGES_MAX])
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        changes[0] = (ControlChange){{CONTROL_KEY, (int)event->key.keysym.scancode},
                                     event->type == SDL_KEYDOWN};
        return event->key.repeat ? 0 : 1;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        changes[0] = (ControlChange){{CONTROL_MOUSE_BUTTON, event->button.button},
                                     event->type == SDL_MOUSEBUTTONDOWN};
        return 1;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        changes[0] = (ControlChange){{CONTROL_PAD_BUTTON, event->cbutton.button},
                                     event->type == SDL_CONTROLLERBUTTONDOWN};
        return 1;
    case SDL_MOUSEWHEEL:
        return wheel_changes(&event->wheel, changes);
    case SDL_CONTROLLERAXISMOTION:
        return axis_changes(&event->caxis, changes);
    default:
        return 0;
    }
}

bool control_equal(Control a, Control b)
{
    return a.kind == b.kind && a.code == b.code;
}

bool control_is_on_pad(Control control)
{
    return control.kind >= CONTROL_PAD_BUTTON;
}

static ControlText joined(const char *first, const char *second)
{
    ControlText result;
    snprintf(result.text, sizeof result.text, "%s%s", first, second ? second : "?");
    return result;
}

static ControlText numbered(const char *first, int number)
{
    ControlText result;
    snprintf(result.text, sizeof result.text, "%s%d", first, number);
    return result;
}

static ControlText key_label(SDL_Scancode scancode)
{
    const char *printed = SDL_GetKeyName(SDL_GetKeyFromScancode(scancode));
    return joined("", printed[0] ? printed : SDL_GetScancodeName(scancode));
}

static ControlText mouse_label(int button)
{
    static const char *const names[] = {"Left click", "Middle click", "Right click"};
    return button <= COUNT_OF(names) ? joined("", names[button - 1]) : numbered("Mouse ", button);
}

static ControlText pad_button_label(int button)
{
    static const char *const names[] = {
        "A",  "B",  "X",  "Y",        "Back",       "Guide",      "Start",      "L3",
        "R3", "LB", "RB", "D-pad up", "D-pad down", "D-pad left", "D-pad right"};
    return button < COUNT_OF(names) ? joined("", names[button]) : numbered("Button ", button);
}

static ControlText pad_axis_label(int axis, bool plus)
{
    static const char *const names[SDL_CONTROLLER_AXIS_MAX][2] = {
        {"Left stick ←", "Left stick →"},
        {"Left stick ↑", "Left stick ↓"},
        {"Right stick ←", "Right stick →"},
        {"Right stick ↑", "Right stick ↓"},
        {"LT", "LT"},
        {"RT", "RT"},
    };
    return axis < COUNT_OF(names) ? joined("", names[axis][plus]) : numbered("Axis ", axis);
}

ControlText control_label(Control control)
{
    switch (control.kind) {
    case CONTROL_KEY:
        return key_label((SDL_Scancode)control.code);
    case CONTROL_MOUSE_BUTTON:
        return mouse_label(control.code);
    case CONTROL_WHEEL:
        return joined("Wheel ", control.code > 0 ? "up" : "down");
    case CONTROL_PAD_BUTTON:
        return pad_button_label(control.code);
    case CONTROL_PAD_AXIS_PLUS:
    case CONTROL_PAD_AXIS_MINUS:
        return pad_axis_label(control.code, control.kind == CONTROL_PAD_AXIS_PLUS);
    default:
        return joined("", "");
    }
}

/* A few keys have no name, or share one, so those are stored by number. */
static ControlText key_name(SDL_Scancode scancode)
{
    const char *name = SDL_GetScancodeName(scancode);
    return SDL_GetScancodeFromName(name) == scancode ? joined("key ", name)
                                                     : numbered("scancode ", (int)scancode);
}

ControlText control_name(Control control)
{
    switch (control.kind) {
    case CONTROL_KEY:
        return key_name((SDL_Scancode)control.code);
    case CONTROL_MOUSE_BUTTON:
        return numbered("mouse ", control.code);
    case CONTROL_WHEEL:
        return joined("wheel ", control.code > 0 ? "up" : "down");
    case CONTROL_PAD_BUTTON:
        return joined("button ", SDL_GameControllerGetStringForButton(control.code));
    case CONTROL_PAD_AXIS_PLUS:
        return joined("axis +", SDL_GameControllerGetStringForAxis(control.code));
    case CONTROL_PAD_AXIS_MINUS:
        return joined("axis -", SDL_GameControllerGetStringForAxis(control.code));
    default:
        return joined("", "none");
    }
}

/* There are only a few hundred controls, so the one that has the name is found by asking each. */
bool control_by_name(const char *name, Control *control)
{
    static const struct {
        ControlKind kind;
        int first_code;
        int last_code;
    } ranges[] = {
        {CONTROL_NONE, 0, 0},
        {CONTROL_KEY, 1, SDL_NUM_SCANCODES - 1},
        {CONTROL_MOUSE_BUTTON, 1, MOUSE_BUTTONS_MAX},
        {CONTROL_WHEEL, -1, -1},
        {CONTROL_WHEEL, 1, 1},
        {CONTROL_PAD_BUTTON, 0, SDL_CONTROLLER_BUTTON_MAX - 1},
        {CONTROL_PAD_AXIS_PLUS, 0, SDL_CONTROLLER_AXIS_MAX - 1},
        {CONTROL_PAD_AXIS_MINUS, 0, SDL_CONTROLLER_AXIS_MAX - 1},
    };
    for (int i = 0; i < COUNT_OF(ranges); i++) {
        for (int code = ranges[i].first_code; code <= ranges[i].last_code; code++) {
            Control candidate = {ranges[i].kind, code};
            if (text_equal_ignoring_case(control_name(candidate).text, name)) {
                *control = candidate;
                return true;
            }
        }
    }
    return false;
}
