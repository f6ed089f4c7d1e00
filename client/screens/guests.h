/* The people in the host's match, other than the host. */
#pragma once

#include <stddef.h>

#include "shared/game/view.h"

/* NULL for the viewer's own seat, a fill-in bot's or an empty one. */
static inline const Standing *guest_at(const View *view, int seat)
{
    const Standing *standing = view_standing(view, seat);
    return standing != NULL && !standing->bot && seat != view->seat ? standing : NULL;
}

/* Accepts NULL. */
static inline int guest_count(const View *view)
{
    int count = 0;
    for (int seat = 0; view != NULL && seat < view->seat_count; seat++) {
        count += guest_at(view, seat) != NULL;
    }
    return count;
}
