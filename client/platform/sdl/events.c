#include "client/platform/sdl/events.h"

#include <SDL.h>

#include "client/platform/platform.h"

#define SAME(ours, theirs) _Static_assert((int)(ours) == (int)(theirs), "codes pass unchanged")
SAME(KEY_SPACE, SDL_SCANCODE_SPACE);
SAME(KEY_UP, SDL_SCANCODE_UP);
SAME(KEY_COUNT, SDL_NUM_SCANCODES);
SAME(MOUSE_RIGHT, SDL_BUTTON_RIGHT);
SAME(PAD_TOUCHPAD, SDL_CONTROLLER_BUTTON_TOUCHPAD);
SAME(PAD_RIGHT_TRIGGER, SDL_CONTROLLER_AXIS_TRIGGERRIGHT);

const char *platform_key_label(Key key)
{
    return SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)key));
}

static Key symbol_of(SDL_Keycode symbol)
{
    switch (symbol) {
    case SDLK_RETURN:
        return KEY_RETURN;
    case SDLK_ESCAPE:
        return KEY_ESCAPE;
    case SDLK_BACKSPACE:
        return KEY_BACKSPACE;
    case SDLK_TAB:
        return KEY_TAB;
    case SDLK_SPACE:
        return KEY_SPACE;
    case SDLK_DELETE:
        return KEY_DELETE;
    default:
        if (symbol >= SDLK_a && symbol <= SDLK_z) {
            return (Key)(KEY_A + symbol - SDLK_a);
        }
        return symbol & SDLK_SCANCODE_MASK ? (Key)(symbol & ~SDLK_SCANCODE_MASK) : KEY_UNKNOWN;
    }
}

static PlatformEvent from_key(SdlEvents *events, const SDL_KeyboardEvent *key)
{
    PlatformEvent event = {
        .kind = PLATFORM_KEY,
        .code = (int)key->keysym.scancode,
        .symbol = symbol_of(key->keysym.sym),
        .down = key->type == SDL_KEYDOWN,
        .repeat = key->repeat != 0,
        .shift = (key->keysym.mod & KMOD_SHIFT) != 0,
        .alt = (key->keysym.mod & KMOD_ALT) != 0,
        .command = (key->keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0,
    };
    if (platform_event_symbol(&event) == KEY_V && event.command && SDL_IsTextInputActive()) {
        events->text = SDL_GetClipboardText();
        return (PlatformEvent){PLATFORM_TEXT, .text = events->text};
    }
    return event;
}

static bool from_window(const SDL_WindowEvent *window, PlatformEvent *event)
{
    switch (window->event) {
    case SDL_WINDOWEVENT_CLOSE:
        *event = (PlatformEvent){.kind = PLATFORM_CLOSE};
        return true;
    case SDL_WINDOWEVENT_FOCUS_LOST:
        *event = (PlatformEvent){.kind = PLATFORM_FOCUS_LOST};
        return true;
    case SDL_WINDOWEVENT_SHOWN:
    case SDL_WINDOWEVENT_EXPOSED:
    case SDL_WINDOWEVENT_RESTORED:
    case SDL_WINDOWEVENT_SIZE_CHANGED:
        *event = (PlatformEvent){.kind = PLATFORM_EXPOSED};
        return true;
    default:
        return false;
    }
}

bool sdl_events_translate(SdlEvents *events, const SDL_Event *sdl, PlatformEvent *event)
{
    switch (sdl->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        *event = from_key(events, &sdl->key);
        return true;
    case SDL_TEXTINPUT:
        events->text = SDL_strdup(sdl->text.text);
        *event = (PlatformEvent){PLATFORM_TEXT, .text = events->text};
        return events->text != NULL;
    case SDL_MOUSEMOTION:
        *event = (PlatformEvent){PLATFORM_MOUSE_MOTION,
                                 .down = (sdl->motion.state & SDL_BUTTON_LMASK) != 0,
                                 .moved = sdl->motion.xrel != 0 || sdl->motion.yrel != 0,
                                 .pointer = {(float)sdl->motion.x, (float)sdl->motion.y}};
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        *event = (PlatformEvent){PLATFORM_MOUSE_BUTTON, sdl->button.button,
                                 .down = sdl->type == SDL_MOUSEBUTTONDOWN,
                                 .pointer = {(float)sdl->button.x, (float)sdl->button.y}};
        return true;
    case SDL_MOUSEWHEEL:
        *event = (PlatformEvent){PLATFORM_WHEEL, .code = sdl->wheel.y};
        return sdl->wheel.y != 0;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        *event = (PlatformEvent){PLATFORM_PAD_BUTTON, sdl->cbutton.button,
                                 .down = sdl->type == SDL_CONTROLLERBUTTONDOWN};
        return sdl->cbutton.button < PAD_BUTTON_COUNT;
    case SDL_CONTROLLERAXISMOTION:
        *event = (PlatformEvent){
            PLATFORM_PAD_AXIS, sdl->caxis.axis,
            .tilt = SDL_max((float)sdl->caxis.value / SDL_JOYSTICK_AXIS_MAX, -1.0F)};
        return sdl->caxis.axis < PAD_AXIS_COUNT;
    /* `which` is a device index on arrival, but an instance id on removal. A pad that was there
     * from the start arrives too. */
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(sdl->cdevice.which);
        return false;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(sdl->cdevice.which));
        *event = (PlatformEvent){.kind = PLATFORM_PAD_REMOVED};
        return true;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
        events->text = sdl->drop.file;
        *event = (PlatformEvent){PLATFORM_FILE_DROPPED, .text = events->text};
        return sdl->type == SDL_DROPFILE;
    case SDL_WINDOWEVENT:
        return from_window(&sdl->window, event);
    default:
        *event = (PlatformEvent){.kind = PLATFORM_QUIT};
        return sdl->type == SDL_QUIT;
    }
}

bool sdl_events_poll(SdlEvents *events, PlatformEvent *event)
{
    SDL_Event sdl;
    do {
        sdl_events_release(events);
        if (!SDL_PollEvent(&sdl)) {
            return false;
        }
    } while (!sdl_events_translate(events, &sdl, event));
    return true;
}

void sdl_events_release(SdlEvents *events)
{
    SDL_free(events->text);
    events->text = NULL;
}
