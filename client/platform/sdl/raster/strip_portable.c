#include "client/platform/sdl/raster/strip_kernel.h"

void strip_fill_portable(const Strip *strip)
{
    fill_strip(strip);
}
