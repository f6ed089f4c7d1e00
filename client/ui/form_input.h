/* What keys, a gamepad and the mouse do to a form that has been laid out. Each call may move the
 * focus, and returns the gesture to describe the form with. */
#pragma once

#include "client/input/menu_keys.h"
#include "client/ui/form.h"

Gesture form_read_key(Form *form, MenuKey key);

/* `key` is what the event means to a menu, and `pointer` is in layout units. */
Gesture form_read_event(Form *form, const SDL_Event *event, MenuKey key, Vec2 pointer);
