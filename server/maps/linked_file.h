/* The tilesets and templates that a map refers to. Each is read once. */
#pragma once

#include "server/maps/reader.h"
#include "shared/platform/file.h"

typedef struct {
    json_t *root;     /* NULL if it cannot be read. */
    const char *path; /* Its own references start from here. It lasts as long as the reader. */
} LinkedFile;

/* For a file that an object is made from. One that is missing is a warning, and one that is damaged
 * or past a limit fails the reader. */
LinkedFile linked_file_need(Reader *reader, const char *from, const char *name);

/* For a tileset that only layers use. Tiled too draws their cells without it, so this never fails
 * the reader. */
LinkedFile linked_file_try(Reader *reader, const char *from, const char *name);
