/* What a Tiled map may ask of the server. docs/maps.md lists these for map makers. */
#pragma once

enum {
    TILED_BYTES_MAX = 32 << 20, /* The map and the files that it refers to, together. */
    TILED_FILES_MAX = 256,      /* Tilesets and templates. */
    TILED_NODES_MAX = 500000,   /* XML elements but for tile cells, or JSON objects and lists. */
    TILED_VALUES_MAX = 8 << 20, /* JSON values. */
    TILED_XML_DEPTH_MAX = 100,
    TILED_GROUP_DEPTH_MAX = 32,
    TILED_TEMPLATE_CHAIN_MAX = 8,
    TILED_LAYERS_MAX = 1024,
    TILED_ROUTE_POINTS_MAX = 20000,
    TILED_PROPERTIES_MAX = 5000000,   /* Those of a template count for each instance. */
    TILED_COORDINATE_MAX = 100000000, /* Any number of pixels or tiles, either way. */
    /* Cells decoded, and cells tested against each edge of a shape. A small file can ask for any
     * amount of either. */
    TILED_STEPS_MAX = 100000000,
};
