#include "shared/physics/pixel_mask.h"

#include "shared/base/require.h"
#include "shared/math/rng.h"
#include "shared/math/scalar.h"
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
    int last_y = min_int((int)(centre.y + reach) + 1, PIXEL_MASK_SIDE - 1);
    for (int y = max_int((int)(centre.y - reach) - 1, 0); y <= last_y; y++) {
        float rise = (float)y - centre.y;
        if (fabsf(rise) > reach) {
            continue;
        }
        float run = sqrtf(reach * reach - rise * rise);
        int first = -floor_to_int(run - centre.x);
        int last = floor_to_int(centre.x + run);
        if (first <= last) {
            REQUIRE(first >= 0 && last < PIXEL_MASK_SIDE);
            mask->rows[y] |= UINT64_MAX << first & UINT64_MAX >> (PIXEL_MASK_SIDE - 1 - last);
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
