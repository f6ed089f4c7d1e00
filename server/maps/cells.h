/* The cells of a tile layer, in any of Tiled's encodings and compressions. */
#pragma once

#include "server/maps/reader.h"

/* `block` is the layer itself, or one of its chunks. Returns exactly `count` gids, to be released
 * with free(), or fails the reader and returns NULL. */
uint32_t *cells_decode(Reader *reader, const json_t *layer, const json_t *block, size_t count);
