#include "server/loop/cadence.h"

#include "shared/game/units.h"

#define NS_PER_S UINT64_C(1000000000)

uint64_t cadence_deadline_ns(Cadence cadence)
{
    /* Whole seconds go apart, so that the product cannot overflow however long the server runs. */
    return cadence.start_ns + cadence.beats / TICK_HZ * NS_PER_S +
           cadence.beats % TICK_HZ * NS_PER_S / TICK_HZ;
}

uint64_t cadence_advance(Cadence *cadence, uint64_t now_ns)
{
    const uint64_t deadline_ns = cadence_deadline_ns(*cadence);
    const uint64_t overdue = now_ns > deadline_ns ? (now_ns - deadline_ns) * TICK_HZ / NS_PER_S : 0;
    const uint64_t skipped =
        overdue > CADENCE_CATCH_UP_TICKS ? overdue - CADENCE_CATCH_UP_TICKS : 0;
    cadence->beats += 1 + skipped;
    return skipped;
}
