#include "shared/sim/modes/lesson.h"

#include <string.h>

#include "shared/game/entity_state.h"
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/player.h"
#include "shared/sim/core/round.h"
#include "shared/sim/core/state.h"

enum { SNEAK_TICKS = 2 * TICK_HZ };

/* So that brushing a cone is forgiven, and the more so after each setback. */
#define DROWSINESS 1.0F
#define DROWSINESS_PER_SETBACK 1.5F
enum { SETBACKS_COUNTED = 4 };

static bool is_in_lesson(const World *world, Vec2 place)
{
    const MapObject *station = map_area_at(world->map, MAP_STATION, place);
    return station != NULL && strcmp(station->text, STATION_LESSON) == 0;
}

/* The nth checkpoint lies past the nth step, so reaching it by any means passes that step. */
static void follow_checkpoints(World *world, int seat, const Entity *body)
{
    Player *player = &world->players[seat];
    for (int i = 0, number = 0; i < world->map->object_count; i++) {
        const MapObject *object = &world->map->objects[i];
        number += object->role == MAP_CHECKPOINT;
        if (object->role == MAP_CHECKPOINT && i >= player->checkpoint &&
            map_area_contains(world->map, object, body->position)) {
            player->checkpoint = i + 1;
            player->setbacks = 0;
            objective_pass(world, seat, min_int(number, world->mode->objective_count) - 1);
        }
    }
}

static void calm_creatures(World *world)
{
    FOR_EACH_WITH (TRAIT_CREATURE, creature, world) {
        Mind *mind = &creature->mind;
        if (is_in_lesson(world, mind->post)) {
            creature->position = mind->post;
            creature->facing_deg = mind->post_facing_deg;
            creature->flags &= ~(unsigned)ENTITY_AIMING;
            creature->health = creature->full_health;
            mind->awareness = awareness_make(mind->route.count > 0);
            mind->navigation = (Navigation){0};
            mind->stimuli = (Stimuli){0};
            mind->last_spotted = ENTITY_NONE;
            bodies_reset_history(world, creature);
        }
    }
}

static void rewind_the_spotted(World *world)
{
    for (int i = 0; i < world->events.count; i++) {
        const Event event = world->events.items[i];
        const Entity *body = entity_find(world, event.subject.id);
        if (event.kind == EVENT_SPOTTED && event.subject.seat != SEAT_NONE && body != NULL &&
            is_in_lesson(world, body->position)) {
            world_emit_by(world, EVENT_SETBACK, body, WEAPON_NONE, 0);
            world->players[event.subject.seat].setbacks++;
            player_respawn(world, event.subject.seat);
            calm_creatures(world);
        }
    }
}

void lesson_step(World *world)
{
    int setbacks = 0;
    for (int seat = 0; seat < world->seats_used; seat++) {
        const Entity *body = player_standing_body(world, seat);
        Player *player = &world->players[seat];
        if (body == NULL) {
            continue;
        }
        /* The first step has no event: it is passed by sneaking for a while. */
        if ((body->flags & ENTITY_SNEAKING) && vec2_length(body->velocity) > 0 &&
            player->objective_step == 0 && ++player->objective_ticks >= SNEAK_TICKS) {
            objective_pass(world, seat, 0);
        }
        follow_checkpoints(world, seat, body);
        setbacks = clamp_int(player->setbacks, setbacks, SETBACKS_COUNTED);
    }
    objectives_follow_events(world);
    if (map_count(world->map, MAP_CHECKPOINT) > 0) {
        FOR_EACH_WITH (TRAIT_CREATURE, creature, world) {
            creature->mind.drowsiness = is_in_lesson(world, creature->mind.post)
                                            ? DROWSINESS + DROWSINESS_PER_SETBACK * (float)setbacks
                                            : 0;
        }
        rewind_the_spotted(world);
    }
}
