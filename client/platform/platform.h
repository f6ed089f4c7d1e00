/* The window and the log, and what this platform can do at all. Calls the other way, from the
 * platform into the client, are in client/client.h. */
#pragma once

#include "client/platform/events.h"

/* The menus offer only what is true here. What is false is never called, so it may be a stub. */
typedef struct {
    bool can_host;   /* hosting.h. */
    bool can_browse; /* discovery.h, and any address. Otherwise there is one server to join. */
    bool can_replay; /* The recordings of storage.h. */
    bool can_quit;
    bool starts_by_touch;
} PlatformAbilities;

PlatformAbilities platform_abilities(void);

/* In the points that pointer events use, which on a HiDPI screen are not pixels. */
Vec2 platform_window_size(void);

void platform_set_fullscreen(bool on);
void platform_set_window_size(int width, int height); /* Only where it can quit. */
void platform_show_pointer(bool shown);

typedef enum {
    TEXT_INPUT_OFF,
    TEXT_INPUT_READY,  /* PLATFORM_TEXT events come. */
    TEXT_INPUT_WANTED, /* An on-screen keyboard shows too. */
    TEXT_INPUT_SECRET, /* One that learns nothing from what is typed. */
} TextInput;

void platform_set_text_input(TextInput input);

/* What the present layout prints on that key, or "" if unknown. Valid until the next call. */
const char *platform_key_label(Key key);

typedef enum { PLATFORM_LOG_INFO, PLATFORM_LOG_WARNING, PLATFORM_LOG_ERROR } PlatformLogLevel;

/* One line. It is cleaned, so it may quote a player. */
__attribute__((format(printf, 2, 3))) void platform_log(PlatformLogLevel level, const char *format,
                                                        ...);
