#include "client/hud/hint_progress.h"

#include "client/render/viewer.h"
#include "shared/vision/sight.h"

#define SHOWN_LEAST_S 2.5F
#define SHOWN_MOST_S 9.0F

static unsigned hints_being_tried(const View *view, const EntityView *body, Aim aim)
{
    bool tries[HINT_NONE] = {
        [HINT_MOVE] = vec2_length(body->velocity) > 1,
        [HINT_SNEAK] = (body->flags & ENTITY_SNEAKING) != 0,
        [HINT_DECOY] = aim.throwing == WEAPON_DECOY,
        [HINT_SWORD] = view->own.pawn.weapons[WEAPON_SWORD].cooldown_ticks > 0,
        [HINT_GRENADE] = aim.throwing == WEAPON_GRENADE,
        [HINT_BLASTER] = view->own.pawn.weapons[WEAPON_BLASTER].spent_ticks > 0,
    };
    unsigned bits = 0;
    for (int hint = 0; hint < HINT_NONE; hint++) {
        bits |= (unsigned)tries[hint] << hint;
    }
    return bits;
}

static bool was_tried(const HintProgress *hints)
{
    return (hints->tried >> hints->hint & 1) != 0;
}

void hint_progress_update(HintProgress *hints, const View *view, Aim aim, float elapsed_s)
{
    const EntityView *body = viewer_body(view);
    if (hints->has_played && view->round.phase == PHASE_RESULTS) {
        hints->hint = HINT_NONE;
    }
    /* A hint that nobody can see, as behind a menu, waits. */
    if (hints->hint == HINT_NONE || !aim.active || body == NULL ||
        (body->flags & ENTITY_DOWNED) != 0 || view->round.phase == PHASE_RESULTS) {
        return;
    }
    hints->has_played = true;
    hints->tried |= hints_being_tried(view, body, aim);
    hints->shown_s += elapsed_s;
    if (hints->shown_s > (was_tried(hints) ? SHOWN_LEAST_S : SHOWN_MOST_S)) {
        hints->shown_s = 0;
        do {
            hints->hint++;
        } while (was_tried(hints));
    }
}

#define TIP_S 7.0F

/* These numbers are stored, and each kind's follows them. */
enum { TIP_ALARM, TIP_DOWNED_FRIEND, TIP_FIRST_KIND };
_Static_assert(TIP_FIRST_KIND + KIND_COUNT < 31, "a tip has no bit");

static void offer_tip(HintProgress *hints, int *seen, int bit, const char *tip)
{
    if (hints->tip == NULL && tip != NULL && !(*seen >> bit & 1)) {
        *seen |= 1 << bit;
        hints->tip = tip;
        hints->tip_s = 0;
    }
}

void hint_progress_find_tip(HintProgress *hints, const View *view, Box sight, int *seen,
                            float elapsed_s)
{
    hints->tip_s += elapsed_s;
    hints->tip = hints->tip_s < TIP_S ? hints->tip : NULL;
    const EntityView *body = viewer_body(view);
    if (body == NULL || (body->flags & ENTITY_DOWNED) || view->round.phase != PHASE_PLAY) {
        return;
    }
    for (int i = 0; i < view->event_count; i++) {
        if (view->events[i].kind == EVENT_ALARM) {
            offer_tip(hints, seen, TIP_ALARM,
                      "A kill in the open costs time. Stab from behind, or slip past");
        }
    }
    for (int k = 0; k < view->entity_count; k++) {
        const EntityView *other = &view->entities[k];
        if ((other->flags & ENTITY_DOWNED) && view_is_friendly(view, other)) {
            offer_tip(hints, seen, TIP_DOWNED_FRIEND,
                      "A friend is down. Stand beside them for a moment to revive them");
        } else if (kind_info(other->kind)->tip != NULL &&
                   box_overlaps(sight, box_around(other->position, 0)) &&
                   sight_is_clear(view->terrain, body->position, other->position)) {
            offer_tip(hints, seen, TIP_FIRST_KIND + (int)other->kind, kind_info(other->kind)->tip);
        }
    }
}
