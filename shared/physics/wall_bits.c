#include "shared/physics/wall_bits.h"

#include <stdlib.h>

#include "shared/base/memory.h"

static int words_for(int columns, int rows)
{
    return (columns / WALL_STRIP_SPACING + 1) * rows;
}

WallBits wall_bits_create(int width, int height)
{
    const int upright = words_for(width, height);
    const int words = upright + words_for(height, width) + WALL_ROWS_PER_READ;
    return (WallBits){NEW_ARRAY(uint32_t, words), NEW_ARRAY(uint32_t, words), width, height,
                      upright};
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

/* `word` is the row's in the first strip. */
static void put_column(WallBits *bits, int word, int rows, int column, bool wall, bool suspect)
{
    for (int strip = (column + 1) / WALL_STRIP_SPACING; strip >= 0; strip--) {
        const int bit = column + 1 - strip * WALL_STRIP_SPACING;
        if (bit >= WALL_STRIP_WIDTH) {
            break;
        }
        put_bit(&bits->walls[word + strip * rows], bit, wall);
        put_bit(&bits->suspects[word + strip * rows], bit, suspect);
    }
}

void wall_bits_set(WallBits *bits, int x, int y, bool wall, bool suspect)
{
    put_column(bits, y, bits->height, x, wall, suspect);
    put_column(bits, bits->transposed + x, bits->width, y, wall, suspect);
}
