/* SDL events, as a keyboard, a mouse and a gamepad would send them. */
#pragma once

#include <stdbool.h>

#include "client/platform/sdl/events.h"
#include "tests/support/check.h"

static inline SDL_Event key_event(SDL_Scancode position, SDL_Keycode printed, bool down)
{
    return (SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                               .keysym = {.scancode = position, .sym = printed}}};
}

static inline SDL_Event press_event(SDL_Keycode printed)
{
    return key_event(SDL_SCANCODE_UNKNOWN, printed, true);
}

static inline SDL_Event text_event(const char *text)
{
    SDL_Event event = {.text.type = SDL_TEXTINPUT};
    SDL_strlcpy(event.text.text, text, sizeof event.text.text);
    return event;
}

static inline SDL_Event click_event(Uint8 button, bool down)
{
    return (SDL_Event){
        .button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, .button = button}};
}

static inline SDL_Event wheel_event(int notches)
{
    return (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = notches}};
}

static inline SDL_Event axis_event(SDL_GameControllerAxis axis, float tilt)
{
    return (SDL_Event){.caxis = {.type = SDL_CONTROLLERAXISMOTION,
                                 .axis = (Uint8)axis,
                                 .value = (Sint16)(tilt * SDL_JOYSTICK_AXIS_MAX)}};
}

static inline SDL_Event pad_button_event(SDL_GameControllerButton button, bool down)
{
    return (SDL_Event){.cbutton = {.type = down ? SDL_CONTROLLERBUTTONDOWN : SDL_CONTROLLERBUTTONUP,
                                   .button = (Uint8)button}};
}

/* As the client is given it. Its text lasts until the next call. */
static inline PlatformEvent translated(SDL_Event sdl)
{
    static SdlEvents events;
    PlatformEvent event;
    sdl_events_release(&events);
    assert_true(sdl_events_translate(&events, &sdl, &event));
    return event;
}
