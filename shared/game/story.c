#include "shared/game/story.h"

enum { FIRST_INTERVAL_TICKS = 3 * TICK_HZ / 8 };

static bool is_of_another_round(const Story *story, const Round *round, Tick tick)
{
    return story->round_number != round->number || tick + TICK_HZ < story->last_tick;
}

bool story_wants_places(const Story *story, const Round *round, Tick tick)
{
    return round->phase == PHASE_PLAY &&
           (is_of_another_round(story, round, tick) ||
            tick >= story->first_tick + (Tick)story->sample_count * (Tick)story->interval_ticks);
}

/* NULL if there is no room for another. */
static StoryRoute *route_of(Story *story, int seat)
{
    for (int i = 0; i < story->route_count; i++) {
        if (story->routes[i].seat == seat) {
            return &story->routes[i];
        }
    }
    if (story->route_count == STORY_ROUTES_MAX) {
        return NULL;
    }
    StoryRoute *route = &story->routes[story->route_count++];
    route->seat = seat;
    route->count = 0;
    return route;
}

static void thin_out(Story *story)
{
    for (int k = 0; k < story->route_count; k++) {
        StoryRoute *route = &story->routes[k];
        route->count = (route->count + 1) / 2;
        for (int i = 0; i < route->count; i++) {
            route->points[i] = route->points[2 * i];
        }
    }
    story->sample_count /= 2;
    story->interval_ticks *= 2;
}

static void sample_places(Story *story, const View *view)
{
    if (story->sample_count == STORY_POINTS_MAX) {
        thin_out(story);
    }
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *body = &view->entities[i];
        StoryRoute *route = body->kind == KIND_PLAYER ? route_of(story, body->seat) : NULL;
        while (route != NULL && route->count <= story->sample_count) {
            route->points[route->count++] = (RoutePoint){0};
        }
        if (route != NULL) {
            const float most = MAP_SIDE_MAX * 10;
            route->points[story->sample_count] =
                (RoutePoint){(uint16_t)clampf(body->position.x * 10, 1, most),
                             (uint16_t)clampf(body->position.y * 10, 1, most)};
        }
    }
    story->sample_count++;
}

static bool is_worth_telling(const Event *event)
{
    return event->kind == EVENT_DELIVERY || event->kind == EVENT_ALARM ||
           event->kind == EVENT_REVIVE ||
           (event->subject.kind == KIND_PLAYER &&
            (event->kind == EVENT_DEATH || event->kind == EVENT_SPOTTED));
}

/* In a full story, a sighting gives way to anything else. */
static void note_moment(Story *story, const Event *event)
{
    const bool may_replace = story->sighting_count > 0 && event->kind != EVENT_SPOTTED;
    for (int i = story->moment_count - 1;
         may_replace && i >= 0 && story->moment_count == STORY_MOMENTS_MAX; i--) {
        if (story->moments[i].kind == EVENT_SPOTTED) {
            story->sighting_count--;
            story->moments[i] = story->moments[--story->moment_count];
        }
    }
    if (story->moment_count < STORY_MOMENTS_MAX) {
        story->moments[story->moment_count++] = *event;
        story->sighting_count += event->kind == EVENT_SPOTTED;
    }
}

void story_follow(Story *story, const View *view)
{
    if (view->round.phase == PHASE_PLAY) {
        if (is_of_another_round(story, &view->round, view->tick)) {
            story->round_number = view->round.number;
            story->first_tick = view->tick;
            story->interval_ticks = FIRST_INTERVAL_TICKS;
            story->sample_count = story->route_count = story->moment_count = story->sighting_count =
                0;
        }
        story->last_tick = view->tick;
    }
    if (story_wants_places(story, &view->round, view->tick)) {
        sample_places(story, view);
    }
    for (int i = 0; i < view->event_count && story->round_number == view->round.number; i++) {
        if (is_worth_telling(&view->events[i])) {
            note_moment(story, &view->events[i]);
        }
    }
}

void story_set_route(Story *story, const StoryRoute *route)
{
    StoryRoute *place = route_of(story, route->seat);
    if (place != NULL) {
        *place = *route;
    }
}
