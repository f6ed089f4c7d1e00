/* SDL's event queue, read as PlatformEvents. Gamepads are opened and closed as they come and go. */
#pragma once

#include <SDL.h>

#include "client/platform/events.h"

/* All zero is ready. */
typedef struct {
    char *text; /* Of the last event. */
} SdlEvents;

/* False for an event that the client has no use for. */
bool sdl_events_translate(SdlEvents *events, const SDL_Event *sdl, PlatformEvent *event);

/* False once the queue is empty, and then it holds no memory. */
bool sdl_events_poll(SdlEvents *events, PlatformEvent *event);

void sdl_events_release(SdlEvents *events);
