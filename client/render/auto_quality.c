#include "client/render/auto_quality.h"

#include "shared/math/scalar.h"

#define SLOW_FRAME_S (1.0F / 40)
#define PATIENCE_S 2.0F
#define COUNTED_MOST_S 0.1F /* One long stall, such as a dragged window, proves nothing. */

void auto_quality_note_frame(AutoQuality *quality, float elapsed_s)
{
    float counted_s = minf(elapsed_s, COUNTED_MOST_S);
    quality->debt_s =
        maxf(quality->debt_s + (elapsed_s > SLOW_FRAME_S ? counted_s : -counted_s), 0);
    quality->gave_up = quality->gave_up || quality->debt_s > PATIENCE_S;
}
