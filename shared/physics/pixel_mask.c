#include "shared/physics/pixel_mask.h"

#include "shared/base/require.h"
#include "shared/math/rng.h"
#include "shared/math/vec2.h"

enum { BLOB_LOBES = 11 };

void pixel_mask_set(PixelMask *mask, int x, int y)
{
    REQUIRE(x >= 0 && y >= 0 && x < PIXEL_MASK_SIDE && y < PIXEL_MASK_SIDE);
    mask->rows[y] |= UINT64_C(1) << x;
}

/* The offset and radius are in halves of the picture's side, from its centre. */
static void paint_disc(PixelMask *mask, Vec2 offset, float radius)
{
    const float half = PIXEL_MASK_SIDE / 2.0F;
    Vec2 centre = vec2_add_scaled(vec2(half - 0.5F, half - 0.5F), offset, half);
    float reach = radius * half;
    for (int y = 0; y < PIXEL_MASK_SIDE; y++) {
        float rise = (float)y - centre.y;
        if (fabsf(rise) > reach) {
            continue;
        }
        float run = sqrtf(reach * reach - rise * rise);
        for (int x = (int)ceilf(centre.x - run); (float)x <= centre.x + run; x++) {
            pixel_mask_set(mask, x, y);
        }
    }
}

PixelMask pixel_mask_blob(uint32_t seed)
{
    Rng rng = rng_make(seed);
    PixelMask mask = {0};
    paint_disc(&mask, vec2(0, 0), 0.66F);
    float first_deg = rng_range(&rng, 0, 360);
    for (int lobe = 0; lobe < BLOB_LOBES; lobe++) {
        float place = (float)lobe + rng_range(&rng, -0.3F, 0.3F);
        float distance = rng_range(&rng, 0.55F, 0.7F);
        float radius = rng_range(&rng, 0.16F, 0.3F);
        paint_disc(&mask, vec2_from_angle(distance, first_deg + place * 360 / BLOB_LOBES), radius);
    }
    return mask;
}
