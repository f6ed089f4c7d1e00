/* What --check-recording says: whether a recording is whole, and what was played in it. */
#pragma once

#include "shared/base/error.h"
#include "shared/platform/buffer.h"

enum { RECORDING_REPORT_ITEMS_MAX = 4096 }; /* Of maps, of players, and of results. */

bool recording_report_write(const char *path, bool as_json, Buffer *out, Error *error);
