#include "client/input/control.h"

#include <stdio.h>

#include "client/platform/platform.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/math/scalar.h"

enum { MOUSE_BUTTONS_MAX = 16 };

/* These three tables are the settings file's format. A key with no name is stored by number. */
/* clang-format off */
static const char *const key_names[KEY_COUNT] = {
    [4] = "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R",
    "S", "T", "U", "V", "W", "X", "Y", "Z", "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    "Return", "Escape", "Backspace", "Tab", "Space", "-", "=", "[", "]", "\\", "#", ";", "'", "`",
    ",", ".", "/", "CapsLock", "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11",
    "F12", "PrintScreen", "ScrollLock", "Pause", "Insert", "Home", "PageUp", "Delete", "End",
    "PageDown", "Right", "Left", "Down", "Up", "Numlock", "Keypad /", "Keypad *", "Keypad -",
    "Keypad +", "Keypad Enter", "Keypad 1", "Keypad 2", "Keypad 3", "Keypad 4", "Keypad 5",
    "Keypad 6", "Keypad 7", "Keypad 8", "Keypad 9", "Keypad 0", "Keypad .",
    [101] = "Application", "Power", "Keypad =", "F13", "F14", "F15", "F16", "F17", "F18", "F19",
    "F20", "F21", "F22", "F23", "F24", "Execute", "Help", "Menu", "Select", "Stop", "Again", "Undo",
    "Cut", "Copy", "Paste", "Find", "Mute", "VolumeUp", "VolumeDown",
    [133] = "Keypad ,", "Keypad = (AS400)",
    [153] = "AltErase", "SysReq", "Cancel", "Clear", "Prior",
    [159] = "Separator", "Out", "Oper", "Clear / Again", "CrSel", "ExSel",
    [176] = "Keypad 00", "Keypad 000", "ThousandsSeparator", "DecimalSeparator", "CurrencyUnit",
    "CurrencySubUnit", "Keypad (", "Keypad )", "Keypad {", "Keypad }", "Keypad Tab",
    "Keypad Backspace", "Keypad A", "Keypad B", "Keypad C", "Keypad D", "Keypad E", "Keypad F",
    "Keypad XOR", "Keypad ^", "Keypad %", "Keypad <", "Keypad >", "Keypad &", "Keypad &&",
    "Keypad |", "Keypad ||", "Keypad :", "Keypad #", "Keypad Space", "Keypad @", "Keypad !",
    "Keypad MemStore", "Keypad MemRecall", "Keypad MemClear", "Keypad MemAdd", "Keypad MemSubtract",
    "Keypad MemMultiply", "Keypad MemDivide", "Keypad +/-", "Keypad Clear", "Keypad ClearEntry",
    "Keypad Binary", "Keypad Octal", "Keypad Decimal", "Keypad Hexadecimal",
    [224] = "Left Ctrl", "Left Shift", "Left Alt", "Left GUI", "Right Ctrl", "Right Shift",
    "Right Alt", "Right GUI",
    [257] = "ModeSwitch", "AudioNext", "AudioPrev", "AudioStop", "AudioPlay", "AudioMute",
    "MediaSelect", "WWW", "Mail", "Calculator", "Computer", "AC Search", "AC Home", "AC Back",
    "AC Forward", "AC Stop", "AC Refresh", "AC Bookmarks", "BrightnessDown", "BrightnessUp",
    "DisplaySwitch", "KBDIllumToggle", "KBDIllumDown", "KBDIllumUp", "Eject", "Sleep", "App1",
    "App2", "AudioRewind", "AudioFastForward", "SoftLeft", "SoftRight", "Call", "EndCall",
};
static const char *const pad_button_names[PAD_BUTTON_COUNT] = {
    "a", "b", "x", "y", "back", "guide", "start", "leftstick", "rightstick", "leftshoulder",
    "rightshoulder", "dpup", "dpdown", "dpleft", "dpright", "misc1", "paddle1", "paddle2",
    "paddle3", "paddle4", "touchpad",
};
static const char *const pad_axis_names[PAD_AXIS_COUNT] = {
    "leftx", "lefty", "rightx", "righty", "lefttrigger", "righttrigger",
};
/* clang-format on */

int control_changes(const PlatformEvent *event, ControlChange changes[CONTROL_CHANGES_MAX])
{
    switch (event->kind) {
    case PLATFORM_KEY:
        changes[0] = (ControlChange){{CONTROL_KEY, event->code}, event->down};
        return event->repeat ? 0 : 1;
    case PLATFORM_MOUSE_BUTTON:
        changes[0] = (ControlChange){{CONTROL_MOUSE_BUTTON, event->code}, event->down};
        return 1;
    case PLATFORM_PAD_BUTTON:
        changes[0] = (ControlChange){{CONTROL_PAD_BUTTON, event->code}, event->down};
        return 1;
    case PLATFORM_WHEEL:
        changes[0] = (ControlChange){{CONTROL_WHEEL, event->code > 0 ? 1 : -1}, 1};
        changes[1] = (ControlChange){changes[0].control, 0};
        return 2;
    case PLATFORM_PAD_AXIS:
        changes[0] = (ControlChange){{CONTROL_PAD_AXIS_PLUS, event->code}, maxf(event->tilt, 0)};
        changes[1] = (ControlChange){{CONTROL_PAD_AXIS_MINUS, event->code}, maxf(-event->tilt, 0)};
        return 2;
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
    snprintf(result.text, sizeof result.text, "%s%s", first, second);
    return result;
}

static ControlText numbered(const char *first, int number)
{
    ControlText result;
    snprintf(result.text, sizeof result.text, "%s%d", first, number);
    return result;
}

static ControlText key_label(Key key)
{
    const char *printed = platform_key_label(key);
    printed = printed[0] != '\0' ? printed : key_names[key];
    return printed != NULL ? joined("", printed) : numbered("Key ", (int)key);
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
    static const char *const names[PAD_AXIS_COUNT][2] = {
        {"Left stick ←", "Left stick →"},
        {"Left stick ↑", "Left stick ↓"},
        {"Right stick ←", "Right stick →"},
        {"Right stick ↑", "Right stick ↓"},
        {"LT", "LT"},
        {"RT", "RT"},
    };
    return joined("", names[axis][plus]);
}

ControlText control_label(Control control)
{
    switch (control.kind) {
    case CONTROL_KEY:
        return key_label((Key)control.code);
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

ControlText control_name(Control control)
{
    switch (control.kind) {
    case CONTROL_KEY:
        return key_names[control.code] != NULL ? joined("key ", key_names[control.code])
                                               : numbered("scancode ", control.code);
    case CONTROL_MOUSE_BUTTON:
        return numbered("mouse ", control.code);
    case CONTROL_WHEEL:
        return joined("wheel ", control.code > 0 ? "up" : "down");
    case CONTROL_PAD_BUTTON:
        return joined("button ", pad_button_names[control.code]);
    case CONTROL_PAD_AXIS_PLUS:
        return joined("axis +", pad_axis_names[control.code]);
    case CONTROL_PAD_AXIS_MINUS:
        return joined("axis -", pad_axis_names[control.code]);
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
        {CONTROL_KEY, 1, KEY_COUNT - 1},
        {CONTROL_MOUSE_BUTTON, 1, MOUSE_BUTTONS_MAX},
        {CONTROL_WHEEL, -1, -1},
        {CONTROL_WHEEL, 1, 1},
        {CONTROL_PAD_BUTTON, 0, PAD_BUTTON_COUNT - 1},
        {CONTROL_PAD_AXIS_PLUS, 0, PAD_AXIS_COUNT - 1},
        {CONTROL_PAD_AXIS_MINUS, 0, PAD_AXIS_COUNT - 1},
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
