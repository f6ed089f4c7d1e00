/* SDL's event queue, read as PlatformEvents. Gamepads are opened and closed as they come and go. */
#pragma once

#include "client/platform/events.h"

/* All zero is ready. */
typedef struct {
    char *text; /* Of the last event. */
} SdlEvents;

/* False once the queue is empty, and then it holds no memory. */
bool sdl_events_poll(SdlEvents *events, PlatformEvent *event);

void sdl_events_release(SdlEvents *events);
