/* Loads a map that must have no fault at all. */
#pragma once

#include "server/maps/mapload.h"
#include "tests/support/check_map.h"

static inline Map *load_clean(const char *name, uint64_t seed)
{
    MapOptions options = map_options_defaults();
    options.seed = seed;
    Notes warnings = {0};
    Error error = {0};
    Map *map = mapload(name, &options, &warnings, &error);
    assert_string_equal(error.text, "");
    assert_no_notes(&warnings);
    return map;
}
