/* What `--check-map` tells a map's maker. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

#include "server/maps/heat.h"
#include "server/maps/mapload.h"

typedef struct {
    Map *map;         /* Not always playable. */
    int wall_tiles;   /* The cells that the file marks as walls. */
    json_t *warnings; /* Every one, as a list of text. */
    Notes errors;     /* It can be played if there are none. */
    Tuning tuning;
    uint64_t seed;
    Heat heat; /* Empty unless bots have played it. */
} MapReport;

/* NULL only if the map cannot even be read. */
MapReport *map_report_create(const char *name, const MapOptions *options, Error *error);
void map_report_destroy(MapReport *report);

void map_report_print_text(const MapReport *report, FILE *out);

/* One object on one line. */
void map_report_print_json(const MapReport *report, FILE *out);

/* Writes an SVG picture of the map with its cones, routes, warnings and heat. */
bool map_report_save_picture(const MapReport *report, const char *path, Error *error);
