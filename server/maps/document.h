/* A Tiled map, tileset or template as a tree in the layout of Tiled's JSON, whichever of the two
 * formats it was saved in. From XML, every attribute is a string. */
#pragma once

#include <jansson.h>
#include <stddef.h>

#include "shared/base/error.h"

/* The key under which a node from XML holds its line. */
#define DOCUMENT_LINE "#line"

/* The text is UTF-8 and terminated. `path` is only for errors. Release with json_decref. */
json_t *document_parse(const char *text, const char *path, Error *error);

/* The same for Tiled's file of object types, which in JSON is a bare list. */
json_t *document_parse_list(const char *text, const char *path, Error *error);

/* The string under that key, or "". Any node may be NULL. */
const char *document_text(const json_t *node, const char *key);

/* Of an object or a tile. */
const char *document_class(const json_t *node);
