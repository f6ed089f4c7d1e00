/* Tiled's XML, translated into the tree that document.h describes. */
#pragma once

#include <jansson.h>

#include "shared/base/error.h"

/* It refuses a document that declares an entity, and opens no other file or address. */
json_t *xml_tree_parse(const char *text, const char *path, Error *error);
