/* The state of reading one Tiled map: its first failure, its work budget and the files it opened.
 * A caller can read several fields and then ask once whether all was well. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "server/maps/map_diagnostics.h"
#include "shared/base/error.h"
#include "shared/platform/file.h"

typedef struct {
    double x, y;
} Pixels;

typedef struct {
    json_t *entries; /* By path. */
    size_t bytes;
} FileCache;

typedef struct {
    const char *path;
    json_t *root;
    Pixels tile;   /* The size of one, which is a metre each way. */
    Pixels origin; /* The top left corner of the map that is built. */
    Notes *warnings;
    Error *error;
    bool failed;
    int64_t steps;
    bool built_in; /* It lies in no folder, so nothing lies beside it. */
    FileCache needed,
        tried; /* See LinkedFile. Those only tried do not use up the others' limits. */
} TiledReader;

/* The message starts with the file, and with the node's line, name or id. Always false. */
__attribute__((format(printf, 3, 4))) bool reader_fail(TiledReader *reader, const json_t *node,
                                                       const char *format, ...);

/* Counts work toward TILED_STEPS_MAX. False once the reader has failed. */
bool reader_spend(TiledReader *reader, const json_t *node, int64_t steps);

/* Zero if the key is absent. It fails beyond TILED_COORDINATE_MAX, so the result fits an int. */
double reader_number(TiledReader *reader, const json_t *node, const char *key);
Pixels reader_pixels(TiledReader *reader, const json_t *node, const char *x_key, const char *y_key);

/* The same, but a number that is wrong reads as zero, as it does in Tiled. */
Pixels pixels_or_zero(const json_t *node, const char *x_key, const char *y_key);

/* The tile in a cell or object, without the bits that flip it. Zero is none. */
static inline uint32_t gid_tile(uint32_t gid)
{
    return gid & 0x0FFFFFFFU;
}

#define GID_FLIPPED_HORIZONTALLY 0x80000000U
#define GID_FLIPPED_VERTICALLY 0x40000000U
#define GID_FLIPPED_DIAGONALLY 0x20000000U

/* Whether the value is a gid, as a JSON number or as text. */
bool gid_from_json(const json_t *value, uint32_t *gid);

/* True for `true`, 1, or an XML element such as <ellipse/>. */
bool reader_flag(const json_t *node, const char *key);

/* A tileset or template that a map refers to. Each is read once. */
typedef struct {
    json_t *root;     /* NULL if it cannot be read. */
    const char *path; /* Its own references start from here. It lasts as long as the reader. */
} LinkedFile;

/* For a file that an object is made from. One that is missing is a warning, and one that is damaged
 * or past a limit fails the reader. */
LinkedFile linked_file_need(TiledReader *reader, const char *from, const char *name);

/* For a tileset that only layers use. Tiled too draws their cells without it, so this never fails
 * the reader. */
LinkedFile linked_file_try(TiledReader *reader, const char *from, const char *name);
