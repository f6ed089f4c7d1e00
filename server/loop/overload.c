#include "server/loop/overload.h"

#include "shared/game/units.h"

bool overload_note(Overload *overload, uint64_t skipped_ticks, Shortfall *report)
{
    const uint64_t due_ticks = 1 + skipped_ticks;
    Shortfall *unreported = &overload->unreported;
    unreported->due_ticks += due_ticks;
    unreported->skipped_ticks += skipped_ticks;
    overload->quiet_ticks -= due_ticks < overload->quiet_ticks ? due_ticks : overload->quiet_ticks;

    /* A share of full speed means little over less than a second. */
    const bool fell_short = unreported->skipped_ticks > 0;
    if (unreported->due_ticks < TICK_HZ || (fell_short && overload->quiet_ticks > 0)) {
        return false;
    }
    *report = *unreported;
    *unreported = (Shortfall){0};
    if (fell_short) {
        overload->quiet_ticks = OVERLOAD_REPORT_INTERVAL_S * TICK_HZ;
    }
    return fell_short;
}
