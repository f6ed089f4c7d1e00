#include "client/canvas/atlas.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "shared/base/memory.h"
#include "shared/math/scalar.h"

enum {
    SLOT_BITS = 13,
    SLOT_COUNT = 1 << SLOT_BITS,
    ENTRIES_MAX = SLOT_COUNT / 2,
    WHOLE_LINE = -1,
    TILE_WIDTH =
        256, /* Lines are cut up so that they pack well, and may be wider than the atlas. */
    PICTURE_WIDTH_MAX = 8192,
    SHELF_STEP = 4, /* Tiles whose heights round up to the same multiple share a shelf. */
};

typedef struct {
    char *text; /* NULL when the slot is free. */
    int length;
    FontStyle font;
    int room_px; /* Or WHOLE_LINE. */
    int answer;  /* The bytes that fit in the room, or the whole line's width. */
    bool rasterised;
    int first_tile, tile_count;
} Entry;

typedef struct {
    int y, free_width;
} Shelf;

struct Atlas {
    Graphics *graphics;
    Fonts *fonts;
    Entry slots[SLOT_COUNT];
    int entry_count;
    Entry overflow; /* Stands in for any entry that finds no slot. */
    AtlasTile *tiles;
    int tile_count, tile_capacity;
    Shelf shelves[GRAPHICS_ATLAS_SIDE / SHELF_STEP]; /* The open one of each height. */
    int used_rows;
    bool out_of_room;
    bool just_cleared;
    float load_limit;
};

static void clear(Atlas *atlas)
{
    for (int i = 0; i < SLOT_COUNT; i++) {
        free(atlas->slots[i].text);
    }
    memset(atlas->slots, 0, sizeof atlas->slots);
    memset(atlas->shelves, 0, sizeof atlas->shelves);
    atlas->entry_count = 0;
    atlas->tile_count = 0;
    atlas->used_rows = 1; /* The row of the solid texel. */
    atlas->out_of_room = false;
    atlas->just_cleared = true;
}

Atlas *atlas_create(Graphics *graphics, const char *font_path, Error *error)
{
    Fonts *fonts = fonts_create(font_path, error);
    if (fonts == NULL) {
        return NULL;
    }
    Atlas *atlas = NEW(Atlas);
    atlas->graphics = graphics;
    atlas->fonts = fonts;
    clear(atlas);
    graphics_write_atlas(graphics, 0, 0, 1, 1, &(uint8_t){255}, 1);
    return atlas;
}

void atlas_destroy(Atlas *atlas)
{
    clear(atlas);
    fonts_destroy(atlas->fonts);
    free(atlas->tiles);
    free(atlas);
}

/* Clocks and scores keep adding lines, and to run out in mid-frame would make text blink. So it
 * starts again once half is gone of the room that one frame's text left free. */
void atlas_begin_frame(Atlas *atlas)
{
    float load = maxf((float)atlas->used_rows / GRAPHICS_ATLAS_SIDE,
                      (float)atlas->entry_count / ENTRIES_MAX);
    if (atlas->just_cleared) {
        atlas->just_cleared = false;
        atlas->load_limit = (1 + load) / 2;
    }
    if (atlas->out_of_room || load > atlas->load_limit) {
        clear(atlas);
    }
}

/* FNV-1a. */
static uint32_t hash(const TextLine *line, int room_px)
{
    uint32_t sum = 2166136261U ^ (uint32_t)line->font.size_px << 8 ^ (uint32_t)room_px << 17;
    for (int i = 0; i < line->length; i++) {
        sum = (sum ^ (uint8_t)line->text[i]) * 16777619U;
    }
    return sum;
}

static int measure(const Atlas *atlas, const TextLine *line, int length)
{
    return fonts_measure(atlas->fonts, &line->font, line->text, length);
}

/* Lists where each grapheme cluster ends, up to `most` of them, and returns how many there are. */
static int character_ends(const TextLine *line, int *ends, int most)
{
    int count = 0;
    int32_t before = 0;
    int32_t state = 0;
    for (int at = 0; at < line->length && count < most;) {
        int32_t code_point = 0;
        int bytes =
            (int)utf8proc_iterate((const uint8_t *)line->text + at, line->length - at, &code_point);
        code_point = bytes > 0 ? code_point : 0xFFFD;
        if (at > 0 && utf8proc_grapheme_break_stateful(before, code_point, &state)) {
            ends[count++] = at;
        }
        before = code_point;
        at += max_int(bytes, 1);
    }
    if (count < most) {
        ends[count++] = line->length;
    }
    return count;
}

int atlas_first_character(const TextLine *line)
{
    int end = 0;
    character_ends(line, &end, 1);
    return end;
}

/* Letters change shape with their neighbours, so each candidate is measured whole. */
static int search_for_fit(const Atlas *atlas, const TextLine *line, int room_px)
{
    int ends[FONTS_LINE_BYTES_MAX];
    int fitting = 0;
    int too_many = character_ends(line, ends, COUNT_OF(ends)) + 1;
    while (too_many - fitting > 1) {
        int middle = (fitting + too_many) / 2;
        if (measure(atlas, line, ends[middle - 1]) <= room_px) {
            fitting = middle;
        } else {
            too_many = middle;
        }
    }
    return fitting > 0 ? ends[fitting - 1] : 0;
}

static Entry *find(Atlas *atlas, const TextLine *line, int room_px)
{
    uint32_t index = hash(line, room_px) * 0x9E3779B1U >> (32 - SLOT_BITS);
    for (; atlas->slots[index].text != NULL; index = (index + 1) % SLOT_COUNT) {
        Entry *entry = &atlas->slots[index];
        if (entry->length == line->length && entry->room_px == room_px &&
            memcmp(&entry->font, &line->font, sizeof line->font) == 0 &&
            memcmp(entry->text, line->text, (size_t)line->length) == 0) {
            return entry;
        }
    }
    int answer = room_px == WHOLE_LINE ? measure(atlas, line, line->length)
                                       : search_for_fit(atlas, line, room_px);
    if (atlas->entry_count == ENTRIES_MAX) {
        atlas->out_of_room = true;
        atlas->overflow = (Entry){.answer = answer, .rasterised = true};
        return &atlas->overflow;
    }
    atlas->entry_count++;
    char *text = memcpy(NEW_ARRAY(char, line->length + 1), line->text, (size_t)line->length);
    atlas->slots[index] = (Entry){text, line->length, line->font, room_px, .answer = answer};
    return &atlas->slots[index];
}

int atlas_line_width(Atlas *atlas, const TextLine *line)
{
    return find(atlas, line, WHOLE_LINE)->answer;
}

int atlas_line_fit(Atlas *atlas, const TextLine *line, int room_px)
{
    return find(atlas, line, max_int(room_px, 0))->answer;
}

/* The box round the ink in some columns of a picture. Its left and top are in that picture. */
static AtlasTile ink_bounds(const uint8_t *picture, int width, int height, int first, int end)
{
    int left = end;
    int right = first;
    int top = height;
    int bottom = 0;
    for (int y = 0; y < height; y++) {
        for (int x = first; x < end; x++) {
            if (picture[y * width + x] != 0) {
                left = min_int(left, x);
                right = max_int(right, x + 1);
                top = min_int(top, y);
                bottom = y + 1;
            }
        }
    }
    return (AtlasTile){.width = right - left, .height = bottom - top, .left = left, .top = top};
}

/* Shelf packing. */
static bool place(Atlas *atlas, AtlasTile *tile)
{
    int steps = (tile->height + SHELF_STEP - 1) / SHELF_STEP;
    Shelf *shelf = &atlas->shelves[steps];
    if (tile->width > shelf->free_width) {
        if (atlas->used_rows + steps * SHELF_STEP > GRAPHICS_ATLAS_SIDE) {
            atlas->out_of_room = true;
            return false;
        }
        *shelf = (Shelf){atlas->used_rows, GRAPHICS_ATLAS_SIDE};
        atlas->used_rows += steps * SHELF_STEP;
    }
    tile->x = GRAPHICS_ATLAS_SIDE - shelf->free_width;
    tile->y = shelf->y;
    shelf->free_width -= tile->width;
    return true;
}

/* The picture has room for tall scripts, and cuts off a tower of marks built to cover the screen.
 */
static void rasterise(Atlas *atlas, const TextLine *line, Entry *entry)
{
    int size = line->font.size_px;
    int margin = size / 2 + 1;
    int baseline = size * 3 / 2 + 1;
    int width = clamp_int(entry->answer + 2 * margin, 1, PICTURE_WIDTH_MAX);
    int height = baseline + size * 3 / 4 + 1;
    uint8_t *picture = NEW_ARRAY(uint8_t, width * height);
    fonts_rasterise(atlas->fonts, &line->font, line->text, line->length, picture, width, height,
                    margin, baseline);
    entry->rasterised = true;
    entry->first_tile = atlas->tile_count;
    for (int x = 0; x < width; x += TILE_WIDTH) {
        AtlasTile tile = ink_bounds(picture, width, height, x, min_int(x + TILE_WIDTH, width));
        if (tile.width <= 0 || !place(atlas, &tile)) {
            continue;
        }
        graphics_write_atlas(atlas->graphics, tile.x, tile.y, tile.width, tile.height,
                             picture + tile.top * width + tile.left, width);
        tile.left -= margin;
        tile.top -= baseline;
        atlas->tiles =
            memory_reserve(atlas->tiles, &atlas->tile_capacity, atlas->tile_count + 1, sizeof tile);
        atlas->tiles[atlas->tile_count++] = tile;
        entry->tile_count++;
    }
    free(picture);
}

int atlas_line_tiles(Atlas *atlas, const TextLine *line, const AtlasTile **tiles)
{
    Entry *entry = find(atlas, line, WHOLE_LINE);
    if (!entry->rasterised) {
        rasterise(atlas, line, entry);
    }
    *tiles = entry->tile_count > 0 ? atlas->tiles + entry->first_tile : NULL;
    return entry->tile_count;
}
