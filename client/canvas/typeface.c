#include "client/canvas/typeface.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>

#include "shared/base/memory.h"

enum {
    FONT_REGULAR,
    FONT_BOLD,
    FONTS_MAX = 12, /* Those two, and the fallbacks for other scripts. */
    OPENING_SIZE_PX = 16
};

#define FAMILIES "Inter,Noto Sans,DejaVu Sans,sans-serif"

struct Typeface {
    FcConfig *config;
    TTF_Font *fonts[FONTS_MAX];
    int font_count;
};

/* The best match that has the character, or NULL. */
static TTF_Font *open_match(FcConfig *config, int weight, uint32_t code_point)
{
    FcPattern *pattern = FcNameParse((const FcChar8 *)FAMILIES ":scalable=true:color=false");
    FcCharSet *wanted = FcCharSetCreate();
    FcCharSetAddChar(wanted, code_point);
    FcPatternAddCharSet(pattern, FC_CHARSET, wanted);
    FcPatternAddInteger(pattern, FC_WEIGHT, weight);
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);

    FcResult result;
    FcPattern *match = FcFontMatch(config, pattern, &result);
    FcCharSet *provided = NULL;
    FcChar8 *path = NULL;
    int face = 0;
    TTF_Font *font = NULL;
    if (match != NULL && FcPatternGetString(match, FC_FILE, 0, &path) == FcResultMatch &&
        FcPatternGetCharSet(match, FC_CHARSET, 0, &provided) == FcResultMatch &&
        FcCharSetHasChar(provided, code_point)) {
        FcPatternGetInteger(match, FC_INDEX, 0, &face);
        font = TTF_OpenFontIndex((const char *)path, OPENING_SIZE_PX, face);
    }
    if (match != NULL) {
        FcPatternDestroy(match);
    }
    FcCharSetDestroy(wanted);
    FcPatternDestroy(pattern);
    return font;
}

static TTF_Font *keep(Typeface *typeface, TTF_Font *font)
{
    if (font != NULL) {
        TTF_SetFontHinting(font, TTF_HINTING_LIGHT);
        typeface->fonts[typeface->font_count++] = font;
    }
    return font;
}

static bool open_weight(Typeface *typeface, const char *preferred_path, int weight)
{
    TTF_Font *font = preferred_path != NULL ? TTF_OpenFont(preferred_path, OPENING_SIZE_PX) : NULL;
    return keep(typeface, font != NULL ? font : open_match(typeface->config, weight, 'a')) != NULL;
}

Typeface *typeface_create(const char *preferred_path, Error *error)
{
    if (TTF_Init() != 0) {
        error_set(error, "cannot start the text renderer: %s", TTF_GetError());
        return NULL;
    }
    Typeface *typeface = NEW(Typeface);
    typeface->config = FcInitLoadConfigAndFonts();
    if (typeface->config == NULL || !open_weight(typeface, preferred_path, FC_WEIGHT_MEDIUM) ||
        !open_weight(typeface, preferred_path, FC_WEIGHT_BOLD)) {
        error_set(error, "no font was found: install one, such as Inter or DejaVu Sans");
        typeface_destroy(typeface);
        return NULL;
    }
    return typeface;
}

void typeface_destroy(Typeface *typeface)
{
    for (int i = 0; i < typeface->font_count; i++) {
        TTF_CloseFont(typeface->fonts[i]);
    }
    if (typeface->config != NULL) {
        FcConfigDestroy(typeface->config);
    }
    free(typeface);
    TTF_Quit();
}

TTF_Font *typeface_font(Typeface *typeface, uint32_t code_point, bool bold)
{
    TTF_Font *own = typeface->fonts[bold ? FONT_BOLD : FONT_REGULAR];
    if (TTF_GlyphIsProvided32(own, code_point)) {
        return own;
    }
    for (int i = FONT_BOLD + 1; i < typeface->font_count; i++) {
        if (TTF_GlyphIsProvided32(typeface->fonts[i], code_point)) {
            return typeface->fonts[i];
        }
    }
    if (typeface->font_count == FONTS_MAX) {
        return own;
    }
    TTF_Font *fallback = keep(typeface, open_match(typeface->config, FC_WEIGHT_MEDIUM, code_point));
    return fallback != NULL ? fallback : own;
}
