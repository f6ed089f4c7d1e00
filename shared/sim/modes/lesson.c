#include "shared/sim/modes/lesson.h"

#include "shared/sim/core/player.h"

enum { SNEAK_TICKS = 2 * TICK_HZ };

/* Doing a later step passes those before it, so nobody is left behind by their own cleverness. */
static void pass(World *world, int seat, LessonStep step)
{
    Player *player = &world->players[seat];
    const Entity *body = entity_find(world, player->body);
    if (body != NULL && player->lesson_step <= (int)step) {
        player->lesson_step = (int)step + 1;
        world_emit_by(world, EVENT_LESSON, body, WEAPON_NONE, (float)player->lesson_step);
    }
}

/* LESSON_DONE if the event is no step's. */
static LessonStep step_shown_by(const Event *event)
{
    switch (event->kind) {
    case EVENT_THROW:
        return event->weapon == WEAPON_DECOY ? LESSON_DECOY : LESSON_DONE;
    case EVENT_DEATH:
        return event_is_backstab(event) ? LESSON_BACKSTAB : LESSON_DONE;
    case EVENT_PICKUP:
        return LESSON_STEAL;
    case EVENT_DELIVERY:
        return LESSON_LEAVE;
    default:
        return LESSON_DONE;
    }
}

void lesson_step(World *world)
{
    if (map_count(world->map, MAP_STATION) == 0) {
        return;
    }
    for (int seat = 0; seat < world->seats_used; seat++) {
        const Entity *body = player_standing_body(world, seat);
        Player *player = &world->players[seat];
        if (body != NULL && (body->flags & ENTITY_SNEAKING) && vec2_length(body->velocity) > 0 &&
            player->lesson_step == LESSON_SNEAK && ++player->lesson_ticks >= SNEAK_TICKS) {
            pass(world, seat, LESSON_SNEAK);
        }
    }
    for (int i = 0; i < world->events.count; i++) {
        const Event event = world->events.items[i];
        if (event.actor.seat != SEAT_NONE && step_shown_by(&event) != LESSON_DONE) {
            pass(world, event.actor.seat, step_shown_by(&event));
        }
    }
}
