#include "client/render/governor.h"

#include "shared/math/scalar.h"

#define SLOW_FRAME_S (1.0F / 40)
#define PATIENCE_S 2.0F
#define COUNTED_MOST_S 0.1F /* One long stall, such as a dragged window, proves nothing. */

void governor_note_frame(Governor *governor, float elapsed_s)
{
    float counted_s = minf(elapsed_s, COUNTED_MOST_S);
    governor->debt_s =
        maxf(governor->debt_s + (elapsed_s > SLOW_FRAME_S ? counted_s : -counted_s), 0);
    governor->gave_up = governor->gave_up || governor->debt_s > PATIENCE_S;
}
