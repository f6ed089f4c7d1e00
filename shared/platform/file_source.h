/* A file as a ByteSource, for one that is too large to read whole. Every call blocks. */
#pragma once

#include "shared/base/byte_source.h"
#include "shared/base/error.h"

/* NULL on failure, and for a folder, pipe or device. */
ByteSource *file_source_open(const char *path, Error *error);
