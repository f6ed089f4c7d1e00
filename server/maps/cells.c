#include "server/maps/cells.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "server/maps/document.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

#define SPACES " \t\r\n"

enum {
    CELL_BYTES = 4,
    ZLIB_OR_GZIP = MAX_WBITS + 32,
};

/* The layer's size caps the output, so a compression bomb is stopped one cell past it. */
typedef struct {
    uint32_t *gids;
    size_t capacity; /* One more than the layer needs. */
    size_t count;
} Cells;

static bool decode_list(const json_t *list, Cells *cells, Error *error)
{
    for (; cells->count < json_array_size(list) && cells->count < cells->capacity; cells->count++) {
        if (!gid_from_json(json_array_get(list, cells->count), &cells->gids[cells->count])) {
            return error_set(error, "cell %zu is not a tile number", cells->count + 1);
        }
    }
    return true;
}

static bool decode_csv(const char *text, Cells *cells, Error *error)
{
    text += strspn(text, SPACES);
    for (; *text && cells->count < cells->capacity; cells->count++) {
        const char *digits = text;
        uint64_t gid = 0;
        for (; *text >= '0' && *text <= '9' && gid <= UINT32_MAX; text++) {
            gid = gid * 10 + (uint64_t)(*text - '0');
        }
        if (text == digits || gid > UINT32_MAX || !strchr("," SPACES, *text)) {
            int length = (int)strcspn(digits, ",\n");
            return error_set(error, "cell %zu is \"%.*s\", which is not a tile number",
                             cells->count + 1, length < 20 ? length : 20, digits);
        }
        cells->gids[cells->count] = (uint32_t)gid;
        text += strspn(text, SPACES);
        text += *text == ',';
        text += strspn(text, SPACES);
    }
    return true;
}

/* These three write at most `*size` bytes, and set it to the number written. */

static bool inflate_zlib(const uint8_t *packed, size_t packed_size, uint8_t *bytes, size_t *size)
{
    z_stream stream = {.next_in = packed, .avail_in = (uInt)packed_size};
    stream.next_out = bytes;
    stream.avail_out = (uInt)*size;
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) {
        return false;
    }
    bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0;
    *size = stream.total_out;
    inflateEnd(&stream);
    return whole;
}

static bool inflate_zstd(const uint8_t *packed, size_t packed_size, uint8_t *bytes, size_t *size)
{
    size_t result = ZSTD_decompress(bytes, *size, packed, packed_size);
    if (ZSTD_isError(result)) {
        return ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall;
    }
    *size = result;
    return true;
}

static bool copy_plain(const uint8_t *packed, size_t packed_size, uint8_t *bytes, size_t *size)
{
    *size = packed_size < *size ? packed_size : *size;
    memcpy(bytes, packed, *size);
    return true;
}

static const struct {
    const char *name;
    bool (*unpack)(const uint8_t *packed, size_t packed_size, uint8_t *bytes, size_t *size);
} compressions[] = {
    {"", copy_plain}, {"zlib", inflate_zlib}, {"gzip", inflate_zlib}, {"zstd", inflate_zstd}};

static bool unpack(const char *compression, const uint8_t *packed, size_t packed_size, Cells *cells,
                   Error *error)
{
    int method = 0;
    while (!text_equal_ignoring_case(compressions[method].name, compression)) {
        if (++method == COUNT_OF(compressions)) {
            return error_set(error, "the compression \"%s\" is not zlib, gzip or zstd",
                             compression);
        }
    }
    uint8_t *bytes = (uint8_t *)cells->gids;
    size_t size = cells->capacity * CELL_BYTES;
    if (!compressions[method].unpack(packed, packed_size, bytes, &size)) {
        return error_set(error, "its %s data is damaged or cut short", compression);
    }
    if (size % CELL_BYTES != 0) {
        return error_set(error, "its data ends in the middle of a cell");
    }
    for (; cells->count < size / CELL_BYTES; cells->count++) {
        const uint8_t *cell = bytes + cells->count * CELL_BYTES;
        cells->gids[cells->count] =
            cell[0] | cell[1] << 8 | cell[2] << 16 | (uint32_t)cell[3] << 24;
    }
    return true;
}

static bool decode_base64(const char *text, const char *compression, Cells *cells, Error *error)
{
    size_t length = strlen(text);
    uint8_t *packed = NEW_ARRAY(uint8_t, length + 1);
    size_t packed_size = 0;
    bool decoded = sodium_base642bin(packed, length + 1, text, length, SPACES, &packed_size, NULL,
                                     sodium_base64_VARIANT_ORIGINAL) == 0
                       ? unpack(compression, packed, packed_size, cells, error)
                       : error_set(error, "its data is not valid base64");
    free(packed);
    return decoded;
}

static bool decode(const json_t *layer, const json_t *block, Cells *cells, Error *error)
{
    const char *encoding = document_text(layer, "encoding");
    const char *text = document_text(block, "data");
    if (json_is_array(json_object_get(block, "data"))) {
        return decode_list(json_object_get(block, "data"), cells, error);
    }
    if (text_equal_ignoring_case(encoding, "base64")) {
        return decode_base64(text, document_text(layer, "compression"), cells, error);
    }
    if (!*encoding || text_equal_ignoring_case(encoding, "csv")) {
        return decode_csv(text, cells, error);
    }
    return error_set(error, "the encoding \"%s\" is not csv or base64", encoding);
}

uint32_t *cells_decode(Reader *reader, const json_t *layer, const json_t *block, size_t count)
{
    if (!reader_spend(reader, layer, (int64_t)count)) {
        return NULL;
    }
    Cells cells = {NEW_ARRAY(uint32_t, count + 1), count + 1, 0};
    Error cause;
    if (!decode(layer, block, &cells, &cause)) {
        reader_fail(reader, layer, "%s", cause.text);
    } else if (cells.count > count) {
        reader_fail(reader, layer, "its data holds more than the %zu cells that its size calls for",
                    count);
    } else if (cells.count < count) {
        reader_fail(reader, layer, "its data holds %zu cells, but its size calls for %zu",
                    cells.count, count);
    }
    if (reader->failed) {
        free(cells.gids);
        return NULL;
    }
    return cells.gids;
}
