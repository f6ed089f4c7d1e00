/* What a Tiled project says that its maps leave out: the defaults of classes, and the names behind
 * the numbers of enums. */
#pragma once

#include "server/maps/tiled/reader.h"

typedef struct {
    json_t *defaults; /* A property list for each class. */
    json_t *enums;
} Project;

/* From the `.tiled-project` beside the map, or else the nearest above it whose folders hold the
 * map. Empty if there is none. A file that cannot be read is a warning. */
Project project_find(TiledReader *reader);
void project_destroy(Project *project);

/* A property list, or NULL. */
json_t *project_defaults(const Project *project, const char *class_name);

bool project_has_enum(const Project *project, const char *enum_name);

/* NULL unless the number stands for exactly one value. No flag at all is "". */
const char *project_enum_value(const Project *project, const char *enum_name, double number);
