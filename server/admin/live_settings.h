/* The config keys that can change while the server runs. */
#pragma once

#include "server/app/web_host.h"
#include "server/config/options.h"

typedef struct {
    const ServerSettings *first; /* As the server started. Borrowed, as are the next three. */
    MatchOptions *options;       /* Kept current, for the status. */
    Match *match;
    WebHost *web;
    ServerSettings *reread; /* As of the last reload, if any. */
    char *name;             /* SERVER_NAME_BYTES, which `options` points to. Borrowed. */
    char motd[MOTD_BYTES];
    char *password;
    const Option *unapplied; /* A key whose last change failed, so that a reload tries it again. */
} LiveSettings;

void live_settings_release(LiveSettings *live);

/* The settings that the next reload is compared with. */
const ServerSettings *live_settings_latest(const LiveSettings *live);

/* False also for the keys that choose maps, which must be loaded first. */
bool live_settings_can_apply(const char *key);

/* Puts that key of `from` into effect. A failure changes nothing. */
bool live_settings_apply(LiveSettings *live, const char *key, const ServerSettings *from,
                         Error *error);
