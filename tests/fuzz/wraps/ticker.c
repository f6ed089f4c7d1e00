/* A real ticker needs a socket and a clock. A Venue stands in for it. */
#include "server/loop/ticker.h"

#include "tests/fuzz/kit/venue.h"
#include "tests/fuzz/wraps/wrap.h"

WRAP(void, ticker_step, Ticker *ticker)
{
    venue_tick((Venue *)ticker);
}
