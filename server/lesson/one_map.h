/* Stands in for the map loader, which a page has no room for: every name loads the one map given.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The bytes are from map_encode_whole, and are borrowed. */
void one_map_set(const uint8_t *bytes, size_t size);
