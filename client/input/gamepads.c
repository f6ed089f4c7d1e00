#include "client/input/gamepads.h"

void gamepads_handle_event(const SDL_Event *event)
{
    /* `which` is a device index on arrival, but an instance id on removal. */
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        SDL_GameControllerOpen(event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
    }
}
