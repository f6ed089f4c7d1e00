/* The game's numbers, listed for a host. */
#pragma once

#include <jansson.h>

#include "shared/game/tuning.h"
#include "shared/platform/buffer.h"

/* A line for each key that starts with `prefix`: its value, unit, limits and meaning. Returns how
 * many. */
int tuning_list_write(const Tuning *tuning, const char *prefix, Buffer *out);

json_t *tuning_list_json(const Tuning *tuning);
