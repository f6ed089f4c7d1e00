/* Settings as a JSON object. */
#pragma once

#include <jansson.h>

#include "client/app/settings.h"
#include "shared/base/error.h"

json_t *settings_to_json(const Settings *settings);

/* Takes every good value. A missing key keeps its setting and an unknown one is ignored; a bad
 * value makes it false, with an error that names the key. */
bool settings_from_json(Settings *settings, const json_t *object, Error *error);
