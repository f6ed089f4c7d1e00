/* Makes, fades and mixes colours. */
#pragma once

#include "client/platform/graphics.h"
#include "shared/math/scalar.h"

/* Opaque, from 0xRRGGBB. */
#define COLOR_HEX(hex) ((Color){((hex) >> 16) & 0xFF, ((hex) >> 8) & 0xFF, 0xFF & (hex), 0xFF})

/* Keeps `opacity`, from 0 to 1, of the colour's alpha. */
static inline Color color_fade(Color color, float opacity)
{
    color.a = (uint8_t)((float)color.a * clampf(opacity, 0, 1) + 0.5F);
    return color;
}

static inline Color color_mix(Color from, Color to, float fraction)
{
    float held = clampf(fraction, 0, 1);
    return (Color){(uint8_t)lerpf(from.r, to.r, held), (uint8_t)lerpf(from.g, to.g, held),
                   (uint8_t)lerpf(from.b, to.b, held), (uint8_t)lerpf(from.a, to.a, held)};
}
