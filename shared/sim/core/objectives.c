#include "shared/sim/core/objectives.h"

void objective_pass(World *world, int seat, int step)
{
    Player *player = &world->players[seat];
    const Entity *body = entity_find(world, player->body);
    if (body != NULL && player->objective_step <= step) {
        player->objective_step = step + 1;
        world_emit_by(world, EVENT_OBJECTIVE, body, WEAPON_NONE, (float)player->objective_step);
    }
}

static bool fulfils(const Event *event, const Objective *objective)
{
    const unsigned button = event->weapon != WEAPON_NONE ? BUTTON_WEAPON(event->weapon) : 0;
    return event->kind == objective->event &&
           (objective->button == 0 || objective->button == button) &&
           (objective->least_amount == 0 || event->amount >= objective->least_amount);
}

void objectives_follow_events(World *world)
{
    for (int i = 0; i < world->events.count; i++) {
        const Event event = world->events.items[i];
        for (int step = 0; step < world->mode->objective_count; step++) {
            if (event.actor.seat != SEAT_NONE && fulfils(&event, &world->mode->objectives[step])) {
                objective_pass(world, event.actor.seat, step);
            }
        }
    }
}
