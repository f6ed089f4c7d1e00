/* The view that a session hands out: everyone else as they were a moment ago, and our own player as
 * they will be. */
#include <string.h>

#include "protocol/session/session_state.h"
#include "shared/base/memory.h"

static bool is_running(const Session *session)
{
    return session->clocks.running && !session->status.paused;
}

static Moment input_moment(const Session *session, uint64_t now_ns)
{
    return is_running(session) ? moment_at(clocks_input_time(&session->clocks, now_ns))
                               : (Moment){session->prediction.newest_tick + 1, 0};
}

/* Health and the like are the server's newest word; place, aim and swing are our own. */
static EntityView own_sighting(const Session *session, const View *view, Moment input_time)
{
    const Prediction *prediction = &session->prediction;
    const Pawn *pawn = &prediction->own.pawn;
    EntityView own = entity_view_from_state(&session->confirmed.body, view->tick, 0, 0, vec2(0, 0));
    own.position = prediction_position(prediction, input_time);
    own.velocity = vec2_scale(vec2_sub(pawn_position(pawn), prediction->position_before), TICK_HZ);
    if (is_running(session) && (pawn->flags & PAWN_DOWNED) == 0) {
        Input input = session->controls.latest;
        own.facing_deg = input_aim_deg(input);
        own.flags &= ~(unsigned)ENTITY_SNEAKING;
        own.flags |= (input.buttons & BUTTON_SNEAK) != 0 ? ENTITY_SNEAKING : 0;
        own.action_ticks =
            foresight_swing_ticks_left(&session->foresight, input_time, view->tuning);
    }
    return own;
}

static bool is_drawn_by_us(const EntityView *sighting, int seat, EntityId body)
{
    return foresight_replaces_sighting(sighting, seat) ||
           (sighting->kind == KIND_PLAYER && sighting->seat == seat) ||
           (body != ENTITY_NONE && entity_id_slot(sighting->id) == entity_id_slot(body));
}

static void put_in_own_sightings(Session *session, View *view, Moment input_time)
{
    Picture *picture = &session->picture;
    picture->entities =
        memory_reserve(picture->entities, &picture->sighting_capacity,
                       view->entity_count + 1 + FORESEEN_BOLTS_MAX, sizeof(EntityView));
    EntityId body = session->confirmed.body.id;
    int count = 0;
    int own_index = 0;
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *sighting = &view->entities[i];
        if (!is_drawn_by_us(sighting, view->seat, body)) {
            own_index += entity_id_slot(sighting->id) < entity_id_slot(body);
            picture->entities[count++] = *sighting;
        }
    }
    if (body != ENTITY_NONE) {
        EntityView *own = &picture->entities[own_index];
        memmove(own + 1, own, (size_t)(count++ - own_index) * sizeof *own);
        *own = own_sighting(session, view, input_time);
    }
    view->entities = picture->entities;
    view->entity_count = count;
    view->entity_count +=
        foresight_fly(&session->foresight, view, input_time, &picture->entities[count]);
}

static void put_in_own_events(Session *session, View *view)
{
    Picture *picture = &session->picture;
    Foresight *foresight = &session->foresight;
    picture->events = memory_reserve(picture->events, &picture->event_capacity,
                                     view->event_count + foresight->event_count, sizeof(Event));
    int count = 0;
    for (int i = 0; i < view->event_count; i++) {
        if (!foresight_replaces_event(&view->events[i], view->seat)) {
            picture->events[count++] = view->events[i];
        }
    }
    memcpy(&picture->events[count], foresight->events,
           (size_t)foresight->event_count * sizeof(Event));
    view->events = picture->events;
    view->event_count = count + foresight->event_count;
    foresight->event_count = 0;
}

static void count_frame(SessionStats *stats, SampleQuality quality)
{
    stats->frames_interpolated += quality == SAMPLE_INTERPOLATED;
    stats->frames_extrapolated += quality == SAMPLE_EXTRAPOLATED;
    stats->frames_frozen += quality == SAMPLE_FROZEN;
}

const View *session_view(Session *session, uint64_t now_ns)
{
    Moment drawn = is_running(session) ? moment_at(clocks_drawn_time(&session->clocks, now_ns))
                                       : (Moment){session->confirmed.tick, 0};
    SampleQuality quality;
    View *view = replica_view(session->replica, drawn, &quality);
    if (view == NULL) {
        return NULL;
    }
    if (session->status.phase == SESSION_PLAYING) {
        count_frame(&session->stats, quality);
    }
    view->seat = session->status.seat;
    view->own = session->confirmed.own;
    if (view->seat != SEAT_NONE) {
        view->own.pawn = session->prediction.own.pawn;
        put_in_own_sightings(session, view, input_moment(session, now_ns));
        put_in_own_events(session, view);
    }
    return view;
}
