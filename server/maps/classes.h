/* The classes of Tiled objects that mean something to the game, and warnings of the rest. */
#pragma once

#include <jansson.h>

#include "shared/game/map/map.h"
#include "shared/game/map/notes.h"

/* In any letter case. Sets the object's role and kind. */
bool classes_find(const char *class_name, MapObject *object);
bool classes_know(const char *class_name);

/* Objects that were ignored, gathered by class so that several share a warning. */
typedef struct {
    json_t *places; /* A list for each class. */
} Strangers;

Strangers strangers_create(void);
void strangers_add(Strangers *strangers, const char *class_name, Vec2 place);
void strangers_warn_and_destroy(Strangers *strangers, Notes *warnings);
