#include "client/app/rest.h"

#include "shared/math/scalar.h"

#define SLOWING_S 1.2F
#define FIRST_FRAME_S (1.0F / 60)

void rest_wake(Rest *rest)
{
    rest->still_s = 0;
}

bool rest_has_begun(const Rest *rest)
{
    return rest->still_s >= REST_AFTER_S;
}

float rest_advance(Rest *rest, float elapsed_s)
{
    /* Things move on from where they stopped, however long ago the last frame was. */
    const float passed_s = rest->has_stopped ? minf(elapsed_s, FIRST_FRAME_S) : elapsed_s;
    const float pace = minf((REST_AFTER_S - rest->still_s) / SLOWING_S, 1);
    rest->still_s = minf(rest->still_s + passed_s, REST_AFTER_S);
    rest->has_stopped = rest_has_begun(rest);
    return passed_s * pace;
}
