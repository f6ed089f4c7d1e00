#include "shared/physics/wall_bits.h"

#include <stdlib.h>

#include "shared/base/memory.h"

/* Eight rows are always read together, even from the last row of the last strip. */
enum { OVERREAD_WORDS = 8 };

WallBits wall_bits_create(int width, int height)
{
    const int words = (width / WALL_STRIP_SPACING + 1) * height + OVERREAD_WORDS;
    return (WallBits){NEW_ARRAY(uint32_t, words), NEW_ARRAY(uint32_t, words), height,
                      vec2((float)width, (float)height)};
}

void wall_bits_destroy(WallBits *bits)
{
    free(bits->walls);
    free(bits->suspects);
}

static void put_bit(uint32_t *word, int bit, bool value)
{
    *word = (*word & ~(1U << bit)) | (uint32_t)value << bit;
}

void wall_bits_set(WallBits *bits, int x, int y, bool wall, bool suspect)
{
    for (int strip = (x + 1) / WALL_STRIP_SPACING; strip >= 0; strip--) {
        const int bit = x + 1 - strip * WALL_STRIP_SPACING;
        if (bit >= WALL_STRIP_WIDTH) {
            break;
        }
        put_bit(&bits->walls[strip * bits->height + y], bit, wall);
        put_bit(&bits->suspects[strip * bits->height + y], bit, suspect);
    }
}
