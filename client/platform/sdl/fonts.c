/* Text from the system's fonts. FriBidi orders a line, fontconfig finds a font for each character,
 * HarfBuzz shapes each run of one font, script and direction, and FreeType draws the glyphs. */
#include "client/platform/fonts.h"

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <fribidi.h>
#include <hb.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/math/scalar.h"

enum {
    FACES_MAX = 64, /* Of each weight. A character that needs one more shows as missing. */
    GLYPH_CACHE_BITS = 12,
    SUBPIXELS = 64,
};

#define FAMILIES "Inter,Noto Sans,DejaVu Sans,sans-serif"

typedef struct {
    FT_Face outlines;
    hb_font_t *shaper;
    int size_px; /* That `outlines` is set to. */
    int rank;    /* In its FallbackList. */
} Face;

/* Every font of the system, best match first, and those that are open. The first is the game's. */
typedef struct {
    FcFontSet *ranked;
    Face faces[FACES_MAX];
    int face_count;
} FallbackList;

typedef struct {
    const Face *face;
    uint32_t id;
    int size_px;
    int left, top, width, height;
    uint8_t *coverage;
} Glyph;

struct Fonts {
    FcConfig *config;
    FT_Library freetype;
    hb_buffer_t *buffer;
    FallbackList weights[2];
    Glyph glyphs[1 << GLYPH_CACHE_BITS]; /* Direct-mapped. */
};

/* Characters that are shaped together. */
typedef struct {
    int start, length;
    Face *face;
    hb_script_t script;
    FriBidiLevel level;
} Run;

typedef struct {
    uint32_t characters[FONTS_LINE_BYTES_MAX];
    int length;
    Run runs[FONTS_LINE_BYTES_MAX]; /* From left to right. */
    int run_count;
} Line;

typedef struct {
    uint8_t *coverage;
    int width, height;
    int left, baseline;
} Picture;

static Face *open_face(Fonts *fonts, FallbackList *list, const char *path, int index, int rank)
{
    FT_Face outlines = NULL;
    if (list->face_count == FACES_MAX ||
        FT_New_Face(fonts->freetype, path, index, &outlines) != 0) {
        return NULL;
    }
    hb_blob_t *file = hb_blob_create_from_file(path);
    hb_face_t *tables = hb_face_create(file, (unsigned)index);
    Face face = {outlines, hb_font_create(tables), 0, rank};
    bool usable = FT_IS_SCALABLE(outlines) && hb_face_get_glyph_count(tables) > 0;
    hb_face_destroy(tables);
    hb_blob_destroy(file);
    if (!usable) {
        hb_font_destroy(face.shaper);
        FT_Done_Face(outlines);
        return NULL;
    }
    list->faces[list->face_count] = face;
    return &list->faces[list->face_count++];
}

/* The best of the system's fonts that has the character, or NULL. The answer does not depend on
 * which fonts are open already, so a name always looks the same. */
static Face *find_fallback(Fonts *fonts, FallbackList *list, uint32_t character)
{
    for (int rank = 0; list->ranked != NULL && rank < list->ranked->nfont; rank++) {
        const FcPattern *font = list->ranked->fonts[rank];
        FcCharSet *provided = NULL;
        if (FcPatternGetCharSet(font, FC_CHARSET, 0, &provided) != FcResultMatch ||
            !FcCharSetHasChar(provided, character)) {
            continue;
        }
        for (int i = 0; i < list->face_count; i++) {
            if (list->faces[i].rank == rank) {
                return &list->faces[i];
            }
        }
        FcChar8 *path = NULL;
        int index = 0;
        FcPatternGetInteger(font, FC_INDEX, 0, &index);
        Face *face = FcPatternGetString(font, FC_FILE, 0, &path) == FcResultMatch
                         ? open_face(fonts, list, (const char *)path, index, rank)
                         : NULL;
        if (face != NULL) {
            return face;
        }
    }
    return NULL;
}

static bool open_weight(Fonts *fonts, FallbackList *list, const char *preferred_path, int weight)
{
    FcPattern *pattern = FcNameParse((const FcChar8 *)FAMILIES ":scalable=true:color=false");
    FcPatternAddInteger(pattern, FC_WEIGHT, weight);
    FcConfigSubstitute(fonts->config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    list->ranked = FcFontSort(fonts->config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    return (preferred_path != NULL && open_face(fonts, list, preferred_path, 0, -1) != NULL) ||
           find_fallback(fonts, list, 'a') != NULL;
}

Fonts *fonts_create(const char *preferred_path, Error *error)
{
    Fonts *fonts = NEW(Fonts);
    fonts->buffer = hb_buffer_create();
    fonts->config = FcInitLoadConfigAndFonts();
    if (fonts->config == NULL || FT_Init_FreeType(&fonts->freetype) != 0 ||
        !open_weight(fonts, &fonts->weights[0], preferred_path, FC_WEIGHT_MEDIUM) ||
        !open_weight(fonts, &fonts->weights[1], preferred_path, FC_WEIGHT_BOLD)) {
        error_set(error, "no font was found: install one, such as Inter or DejaVu Sans");
        fonts_destroy(fonts);
        return NULL;
    }
    return fonts;
}

void fonts_destroy(Fonts *fonts)
{
    for (int i = 0; i < COUNT_OF(fonts->glyphs); i++) {
        free(fonts->glyphs[i].coverage);
    }
    for (int weight = 0; weight < COUNT_OF(fonts->weights); weight++) {
        FallbackList *list = &fonts->weights[weight];
        for (int i = 0; i < list->face_count; i++) {
            hb_font_destroy(list->faces[i].shaper);
        }
        if (list->ranked != NULL) {
            FcFontSetDestroy(list->ranked);
        }
    }
    FT_Done_FreeType(fonts->freetype); /* With its faces. */
    if (fonts->config != NULL) {
        FcConfigDestroy(fonts->config);
    }
    hb_buffer_destroy(fonts->buffer);
    free(fonts);
}

static bool face_has(const Face *face, uint32_t character)
{
    hb_codepoint_t glyph;
    return hb_font_get_nominal_glyph(face->shaper, character, &glyph);
}

/* Marks and joiners are shaped with the letter before them, so they must share its font. */
static bool attaches_to(const Face *face, uint32_t character)
{
    switch (hb_unicode_general_category(hb_unicode_funcs_get_default(), character)) {
    case HB_UNICODE_GENERAL_CATEGORY_FORMAT:
        return true;
    case HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK:
        return face_has(face, character);
    default:
        return false;
    }
}

static Face *choose_face(Fonts *fonts, FallbackList *list, Face *before, uint32_t character)
{
    if (before != NULL && attaches_to(before, character)) {
        return before;
    }
    Face *own = &list->faces[0];
    Face *fallback = face_has(own, character) ? NULL : find_fallback(fonts, list, character);
    return fallback != NULL ? fallback : own;
}

/* Spaces, digits, punctuation and marks have no script of their own. */
static bool is_neutral(hb_script_t script)
{
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED;
}

static void split_into_runs(Fonts *fonts, const FontStyle *style, Line *line)
{
    FriBidiLevel levels[FONTS_LINE_BYTES_MAX] = {0};
    FriBidiParType direction = style->right_to_left ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
    REQUIRE(fribidi_log2vis(line->characters, line->length, &direction, NULL, NULL, NULL, levels));
    FallbackList *list = &fonts->weights[style->bold != 0];
    Run *run = NULL;
    line->run_count = 0;
    for (int i = 0; i < line->length; i++) {
        uint32_t character = line->characters[i];
        Face *face = choose_face(fonts, list, run != NULL ? run->face : NULL, character);
        hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
        if (run == NULL || face != run->face || levels[i] != run->level ||
            (script != run->script && !is_neutral(script) && !is_neutral(run->script))) {
            run = &line->runs[line->run_count++];
            *run = (Run){i, 0, face, HB_SCRIPT_COMMON, levels[i]};
        }
        run->script = is_neutral(script) ? run->script : script;
        run->length++;
    }
}

/* Rule L2 of the bidirectional algorithm: from the highest level down, reverse each stretch that
 * is at that level or above. */
static void order_runs(Line *line)
{
    Run *runs = line->runs;
    int highest = 0;
    for (int i = 0; i < line->run_count; i++) {
        highest = max_int(highest, runs[i].level);
    }
    for (int level = highest; level > 0; level--) {
        for (int start = 0; start < line->run_count;) {
            int end = start;
            while (end < line->run_count && runs[end].level >= level) {
                end++;
            }
            for (int left = start, right = end - 1; left < right; left++, right--) {
                Run swapped = runs[left];
                runs[left] = runs[right];
                runs[right] = swapped;
            }
            start = end + 1;
        }
    }
}

static void decode(hb_buffer_t *buffer, const char *text, int length, Line *line)
{
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf8(buffer, text, length, 0, length);
    const hb_glyph_info_t *characters = hb_buffer_get_glyph_infos(buffer, NULL);
    line->length = (int)hb_buffer_get_length(buffer);
    for (int i = 0; i < line->length; i++) {
        line->characters[i] = characters[i].codepoint;
    }
}

static bool letters_stand_apart(hb_script_t script)
{
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_LATIN || script == HB_SCRIPT_GREEK ||
           script == HB_SCRIPT_CYRILLIC;
}

/* Leaves the run's glyphs in the buffer, from left to right. */
static void shape(hb_buffer_t *buffer, const Line *line, const Run *run, int size_px)
{
    /* Inter would turn "->" into an arrow, and the x of "64x64" into a multiplication sign. */
    static const hb_feature_t as_typed[] = {
        {HB_TAG('c', 'a', 'l', 't'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
        {HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END}};
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, line->characters, line->length, run->start, run->length);
    hb_buffer_set_script(buffer, run->script);
    hb_buffer_set_direction(buffer, run->level % 2 != 0 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_font_set_scale(run->face->shaper, size_px * SUBPIXELS, size_px * SUBPIXELS);
    hb_shape(run->face->shaper, buffer, as_typed,
             letters_stand_apart(run->script) ? COUNT_OF(as_typed) : 0);
}

/* One that cannot be drawn is blank. */
static const Glyph *find_glyph(Fonts *fonts, Face *face, uint32_t id, int size_px)
{
    uint32_t key = (id << 9 | (uint32_t)size_px) + (uint32_t)(uintptr_t)face * 0x10001U;
    Glyph *glyph = &fonts->glyphs[key * 0x9E3779B1U >> (32 - GLYPH_CACHE_BITS)];
    if (glyph->face == face && glyph->id == id && glyph->size_px == size_px) {
        return glyph;
    }
    free(glyph->coverage);
    *glyph = (Glyph){face, id, .size_px = size_px};
    if (face->size_px != size_px) {
        FT_Set_Pixel_Sizes(face->outlines, 0, size_px);
        face->size_px = size_px;
    }
    if (FT_Load_Glyph(face->outlines, id,
                      FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) {
        return glyph;
    }
    const FT_Bitmap *bitmap = &face->outlines->glyph->bitmap;
    glyph->left = face->outlines->glyph->bitmap_left;
    glyph->top = -face->outlines->glyph->bitmap_top;
    glyph->width = (int)bitmap->width;
    glyph->height = glyph->width > 0 ? (int)bitmap->rows : 0;
    glyph->coverage = NEW_ARRAY(uint8_t, glyph->width * glyph->height + 1);
    for (int y = 0; y < glyph->height; y++) {
        memcpy(glyph->coverage + y * glyph->width, bitmap->buffer + y * bitmap->pitch,
               bitmap->width);
    }
    return glyph;
}

/* Coverage adds up, so that joined letters meet without a seam. */
static void stamp(const Picture *picture, const Glyph *glyph, int pen_x, int pen_y)
{
    int left = picture->left + pen_x + glyph->left;
    int top = picture->baseline + pen_y + glyph->top;
    for (int y = max_int(top, 0); y < min_int(top + glyph->height, picture->height); y++) {
        for (int x = max_int(left, 0); x < min_int(left + glyph->width, picture->width); x++) {
            uint8_t *pixel = &picture->coverage[y * picture->width + x];
            int ink = glyph->coverage[(y - top) * glyph->width + x - left];
            *pixel = (uint8_t)min_int(*pixel + ink, 255);
        }
    }
}

static int to_pixels(hb_position_t subpixels)
{
    return floor_to_int((float)subpixels / SUBPIXELS + 0.5F);
}

/* Returns the line's width. With no picture, it only measures. */
static int set_line(Fonts *fonts, const FontStyle *style, const char *text, int length,
                    const Picture *picture)
{
    REQUIRE(length <= FONTS_LINE_BYTES_MAX);
    if (length == 0) {
        return 0;
    }
    Line line;
    decode(fonts->buffer, text, length, &line);
    split_into_runs(fonts, style, &line);
    order_runs(&line);
    int pen_x = 0;
    for (int k = 0; k < line.run_count; k++) {
        const Run *run = &line.runs[k];
        shape(fonts->buffer, &line, run, style->size_px);
        unsigned count = 0;
        const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(fonts->buffer, &count);
        const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(fonts->buffer, NULL);
        int tracking = letters_stand_apart(run->script) ? style->tracking_px : 0;
        for (unsigned i = 0; i < count; i++) {
            bool starts_letter =
                i == 0 ? run > line.runs : glyphs[i].cluster != glyphs[i - 1].cluster;
            pen_x += starts_letter ? tracking : 0;
            if (picture != NULL) {
                stamp(picture, find_glyph(fonts, run->face, glyphs[i].codepoint, style->size_px),
                      pen_x + to_pixels(places[i].x_offset), -to_pixels(places[i].y_offset));
            }
            pen_x += to_pixels(places[i].x_advance);
        }
    }
    return pen_x;
}

int fonts_measure(Fonts *fonts, const FontStyle *style, const char *text, int length)
{
    return set_line(fonts, style, text, length, NULL);
}

void fonts_rasterise(Fonts *fonts, const FontStyle *style, const char *text, int length,
                     uint8_t *coverage, int width, int height, int left, int baseline)
{
    Picture picture = {.width = width, .height = height, .left = left, .baseline = baseline};
    picture.coverage = coverage;
    set_line(fonts, style, text, length, &picture);
}
