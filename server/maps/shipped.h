/* The files of server/maps/shipped, which the build copies into the program. */
#pragma once

typedef struct {
    const char *name; /* Without ".tmx". NULL ends the list. */
    const char *text;
} ShippedFile;

extern const ShippedFile shipped_files[];
