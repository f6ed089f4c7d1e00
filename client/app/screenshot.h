/* Where --screenshot may write. */
#pragma once

#include "shared/base/error.h"

/* False if the path holds anything but a BMP picture. That guards every input at once, under any
 * of its names: the replay, the font, the settings, and a hosted server's maps and config. */
bool screenshot_may_replace(const char *path, Error *error);
