/* The module's exports: the page starts the client, tells it of events, and runs its frames. */
#include <string.h>

#include "client/client.h"
#include "client/platform/web/imports.h"
#include "shared/base/text.h"

enum { TEXT_BYTES = 1024 };
enum { MODIFIER_SHIFT = 1, MODIFIER_ALT = 2, MODIFIER_COMMAND = 4 };

static struct {
    ClientProgram *client;
    char texts[2][TEXT_BYTES]; /* The page writes here before a call that takes text. */
    char name[TEXT_BYTES];
    char password[TEXT_BYTES];
} page;

#pragma GCC diagnostic ignored "-Wmissing-prototypes" /* module.ts declares them. */

static uint64_t nanoseconds(double ms)
{
    return (uint64_t)(ms * 1e6);
}

char *EXPORT(text_buffer)(int index)
{
    return page.texts[index];
}

/* The texts are the name and the password. */
void EXPORT(start)(double now_ms, bool joins, bool spectate, bool autopilot, bool verbose)
{
    memcpy(page.password, page.texts[1], TEXT_BYTES);
    const LaunchOptions launch = {
        .address = joins ? "" : NULL,
        .name = text_copy(page.name, TEXT_BYTES, page.texts[0]) > 0 ? page.name : NULL,
        .password = page.password,
        .spectate = spectate,
        .autopilot = autopilot,
        .verbose = verbose,
    };
    Error error;
    page.client = client_create(&launch, canvas_create(NULL, NULL, &error), nanoseconds(now_ms));
}

static void keep_frames_coming(void)
{
    if (client_wants_frame(page.client)) {
        page_request_frame();
    }
}

void EXPORT(frame)(double now_ms, bool visible)
{
    client_frame(page.client, nanoseconds(now_ms), visible);
    keep_frames_coming();
}

static void tell(PlatformEvent event)
{
    client_handle_event(page.client, &event);
    keep_frames_coming();
}

void EXPORT(key)(int code, Key symbol, bool down, bool repeat, int modifiers)
{
    tell((PlatformEvent){PLATFORM_KEY, code, symbol, down, repeat,
                         .shift = modifiers & MODIFIER_SHIFT, .alt = modifiers & MODIFIER_ALT,
                         .command = modifiers & MODIFIER_COMMAND});
}

void EXPORT(text)(void)
{
    tell((PlatformEvent){PLATFORM_TEXT, .text = page.texts[0]});
}

void EXPORT(mouse_motion)(float x, float y, bool down)
{
    tell((PlatformEvent){PLATFORM_MOUSE_MOTION, .down = down, .moved = true, .pointer = {x, y}});
}

void EXPORT(mouse_button)(float x, float y, int button, bool down)
{
    tell((PlatformEvent){PLATFORM_MOUSE_BUTTON, button, .down = down, .pointer = {x, y}});
}

void EXPORT(wheel)(int notches)
{
    tell((PlatformEvent){PLATFORM_WHEEL, .code = notches});
}

void EXPORT(touch)(float x, float y, int finger, bool down, bool moved)
{
    tell((PlatformEvent){PLATFORM_TOUCH, finger, .down = down, .moved = moved, .pointer = {x, y}});
}

/* By its number in the browser's standard gamepad. */
void EXPORT(pad_button)(int index, float amount)
{
    enum { LEFT_TRIGGER = 6, RIGHT_TRIGGER };
    static const PadButton buttons[] = {PAD_A,
                                        PAD_B,
                                        PAD_X,
                                        PAD_Y,
                                        PAD_LEFT_SHOULDER,
                                        PAD_RIGHT_SHOULDER,
                                        [RIGHT_TRIGGER + 1] = PAD_BACK,
                                        PAD_START,
                                        PAD_LEFT_STICK,
                                        PAD_RIGHT_STICK,
                                        PAD_UP,
                                        PAD_DOWN,
                                        PAD_LEFT,
                                        PAD_RIGHT,
                                        PAD_GUIDE};
    if (index == LEFT_TRIGGER || index == RIGHT_TRIGGER) {
        tell((PlatformEvent){PLATFORM_PAD_AXIS, PAD_LEFT_TRIGGER + index - LEFT_TRIGGER,
                             .tilt = amount});
    } else if (index < COUNT_OF(buttons)) {
        tell((PlatformEvent){PLATFORM_PAD_BUTTON, (int)buttons[index], .down = amount > 0});
    }
}

void EXPORT(pad_axis)(int index, float tilt)
{
    if (index <= PAD_RIGHT_Y) {
        tell((PlatformEvent){PLATFORM_PAD_AXIS, index, .tilt = tilt});
    }
}

void EXPORT(pad_removed)(void)
{
    tell((PlatformEvent){.kind = PLATFORM_PAD_REMOVED});
}

void EXPORT(focus_lost)(void)
{
    tell((PlatformEvent){.kind = PLATFORM_FOCUS_LOST});
}

void EXPORT(exposed)(void)
{
    tell((PlatformEvent){.kind = PLATFORM_EXPOSED});
}
