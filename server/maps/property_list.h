/* The custom properties of one object, tile or class, in one form for every version of Tiled. */
#pragma once

#include <jansson.h>

/* A dictionary by name in lower case, whose entries are described below. `properties` is a list, a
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
