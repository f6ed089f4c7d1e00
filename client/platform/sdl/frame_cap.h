/* Our own limit on the frame rate, because a driver can promise vsync and not wait for it. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t next_ns;
} FrameCap;

/* Call after each frame. Returns how long to sleep: nothing, as long as a real vsync sets the pace.
 */
uint32_t frame_cap_wait_ms(FrameCap *cap, uint64_t now_ns, int refresh_hz);
