#include "client/platform/sdl/frame_cap.h"

#define SECOND_NS UINT64_C(1000000000)
#define MILLISECOND_NS UINT64_C(1000000)

uint32_t frame_cap_wait_ms(FrameCap *cap, uint64_t now_ns, int refresh_hz)
{
    /* SDL rounds 59.94 Hz down, and a cap just under the real rate would drop frames. */
    uint64_t period_ns = SECOND_NS / (uint64_t)(refresh_hz + 1);
    cap->next_ns += period_ns;
    if (cap->next_ns + period_ns < now_ns) {
        cap->next_ns = now_ns - period_ns;
    }
    return cap->next_ns > now_ns ? (uint32_t)((cap->next_ns - now_ns) / MILLISECOND_NS) : 0;
}
