/* Assertions about maps, and about what is said of them. */
#pragma once

#include <string.h>

#include "server/maps/map_diagnostics.h"
#include "shared/game/map/map.h"
#include "tests/support/check_vec2.h"

/* One string a row: '#' is a wall, '=' a low wall, and '.' floor. */
#define assert_tiles(map, ...) check_tiles(map, (const char *const[]){__VA_ARGS__, NULL})

static inline void check_tiles(const Map *map, const char *const *rows)
{
    int y = 0;
    for (; rows[y] != NULL; y++) {
        char row[MAP_SIDE_MAX + 1] = "";
        for (int x = 0; x < map->tiles.width; x++) {
            row[x] = ".=#"[tile_grid_at(&map->tiles, x, y)];
        }
        assert_string_equal(row, rows[y]);
    }
    assert_int_equal(map->tiles.height, y);
}

static inline void assert_mentions(const char *text, const char *part)
{
    if (strstr(text, part) == NULL) {
        fail_msg("\"%s\" does not mention \"%s\"", text, part);
    }
}

static inline void assert_noted(const Notes *notes, const char *part)
{
    for (int i = 0; i < notes->count; i++) {
        if (strstr(notes->lines[i], part) != NULL) {
            return;
        }
    }
    fail_msg("none of %d notes mentions \"%s\"; the first is \"%s\"", notes->count, part,
             notes->lines[0]);
}

static inline void assert_no_notes(const Notes *notes)
{
    assert_string_equal(notes->lines[0], "");
}
