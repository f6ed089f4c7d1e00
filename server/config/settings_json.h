/* The effective settings, for --check-config. */
#pragma once

#include <jansson.h>

#include "server/config/settings.h"

/* Keyed by flag name. Null stands for what is off, or left for the server to choose. */
json_t *settings_json(const ServerSettings *settings);

/* In the value of one option. */
bool settings_differ(const Option *option, const ServerSettings *a, const ServerSettings *b);
