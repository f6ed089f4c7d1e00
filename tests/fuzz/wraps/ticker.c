/* A real ticker needs a socket and a clock. A Venue stands in for it. */
#include "server/loop/ticker.h"

#include "tests/fuzz/kit/venue.h"
#include "tests/support/wrap.h"

WRAP(void, ticker_step, Ticker *ticker)
{
    venue_tick((Venue *)ticker);
}
