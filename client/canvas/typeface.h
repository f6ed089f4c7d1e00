/* The system's fonts, found through fontconfig. */
#pragma once

#include <SDL_ttf.h>
#include <stdbool.h>

#include "shared/base/error.h"

typedef struct Typeface Typeface;

/* `preferred_path` may be NULL. NULL if no font opens. */
Typeface *typeface_create(const char *preferred_path, Error *error);
void typeface_destroy(Typeface *typeface);

/* A font that has the character, if the system has any such. Borrowed. */
TTF_Font *typeface_font(Typeface *typeface, uint32_t code_point, bool bold);
