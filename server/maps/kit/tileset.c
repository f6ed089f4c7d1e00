#include <string.h>
#include <zlib.h>

#include "server/maps/kit/kit_files.h"
#include "shared/base/require.h"

enum {
    TILES = KIT_TILE_END - 1,
    WIDTH = TILES * KIT_TILE_PIXELS,
    ROW_BYTES = 1 + WIDTH, /* A row starts with its filter, and zero is none. */
};

void kit_tileset(Buffer *out)
{
    buffer_printf(out,
                  KIT_XML_HEADER
                  "<tileset version=\"1.8\" name=\"tiles\" tilewidth=\"%d\" tileheight=\"%d\" "
                  "tilecount=\"%d\" columns=\"%d\">\n"
                  " <image source=\"" KIT_TILE_IMAGE "\" width=\"%d\" height=\"%d\"/>\n"
                  "</tileset>\n",
                  KIT_TILE_PIXELS, KIT_TILE_PIXELS, TILES, TILES, WIDTH, KIT_TILE_PIXELS);
}

static void put_u32(Buffer *out, uLong value)
{
    const char bytes[] = {(char)(value >> 24), (char)(value >> 16), (char)(value >> 8),
                          (char)value};
    buffer_add(out, bytes, sizeof bytes);
}

static void put_chunk(Buffer *out, const char *type, const uint8_t *data, uInt size)
{
    put_u32(out, size);
    buffer_add(out, type, 4);
    buffer_add(out, (const char *)data, size);
    put_u32(out, crc32(crc32(0, (const Bytef *)type, 4), data, size));
}

void kit_tile_image(Buffer *out)
{
    /* For each tile, its face and then its rim. */
    static const uint8_t palette[2 * TILES][3] = {{138, 148, 173}, {108, 118, 143}, {72, 82, 112},
                                                  {27, 33, 48},    {27, 33, 48},    {36, 43, 61}};
    static const int rims[TILES] = {2, 6, 1};
    uint8_t rows[KIT_TILE_PIXELS][ROW_BYTES] = {{0}};
    for (int y = 0; y < KIT_TILE_PIXELS; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const int tile = x / KIT_TILE_PIXELS;
            const int across = x % KIT_TILE_PIXELS;
            const int depth = min_int(min_int(across, y), KIT_TILE_PIXELS - 1 - max_int(across, y));
            rows[y][1 + x] = (uint8_t)(2 * tile + (depth < rims[tile]));
        }
    }
    uint8_t packed[sizeof rows];
    uLongf size = sizeof packed;
    REQUIRE(compress(packed, &size, (const Bytef *)rows, sizeof rows) == Z_OK);
    enum { BITS = 8, INDEXED = 3 };
    static const uint8_t header[13] = {[3] = WIDTH, [7] = KIT_TILE_PIXELS, BITS, INDEXED};
    buffer_printf(out, "\x89PNG\r\n\x1a\n");
    put_chunk(out, "IHDR", header, sizeof header);
    put_chunk(out, "PLTE", (const uint8_t *)palette, sizeof palette);
    put_chunk(out, "IDAT", packed, (uInt)size);
    put_chunk(out, "IEND", packed, 0);
}
