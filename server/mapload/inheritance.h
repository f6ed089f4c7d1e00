/* What a Tiled object takes from its template and its tile, which may lie in other files. */
#pragma once

#include "server/mapload/reader.h"

/* A new node with the object's own fields over those that it inherits. Its class is under "class",
 * its "properties" are a dictionary, and a tile object has its tileset's "objectalignment".
 * A file that is missing is a warning. Release with json_decref. */
json_t *inheritance_resolve(Reader *reader, json_t *object);
