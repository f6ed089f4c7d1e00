/* Parses a Tiled map, tileset or template, in either format, to a tree laid out as Tiled's JSON.
 * From XML, every attribute is a string. */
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

/* The custom properties of one object, tile or class, in one form for every version of Tiled: a
 * dictionary by name in lower case, whose entries are described below. `properties` is a list, a
 * dictionary as before Tiled 1.2, or NULL. Release with json_decref. */
json_t *property_list_read(const json_t *properties);

typedef struct {
    const char *name;  /* As it was written, but clean. */
    const char *value; /* Clean, and cut a little beyond MAP_TEXT_BYTES. Empty if it is not set. */
    const char *type;  /* "int", "class", "object" and so on. Empty for a string. */
    const char *custom_type; /* The name of its enum or class, if it has one. */
} Property;

Property property_of(const json_t *entry);

/* The key under which a name is found in any letter case. */
typedef struct {
    char text[128];
} NameKey;

NameKey name_key(const char *name);
