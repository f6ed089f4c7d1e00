#include "shared/sim/modes/challenge_run.h"

#include "shared/game/challenge.h"
#include "shared/sim/core/player.h"
#include "shared/sim/core/state.h"
#include "shared/vision/cone.h"
#include "shared/vision/sight.h"

enum { SLIP_S = 3 };

#define TOUCH_M 0.8F
#define BOUNCE_M 1.0F

static bool was_struck(const World *world, const Entity *body, Clearing clearing, Vec2 target)
{
    for (int i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        const Entity *ball =
            event->kind == EVENT_BOUNCE ? entity_find(world, event->actor.id) : NULL;
        const bool bounced = ball != NULL && ball->maker.id == body->id &&
                             vec2_within(event->position, target, BOUNCE_M);
        const bool blasted = event->kind == EVENT_HIT && event->weapon == WEAPON_GRENADE &&
                             event->actor.id == body->id && event->subject.kind == KIND_DUMMY &&
                             vec2_within(event->position, target, BOUNCE_M);
        if (clearing == CLEARED_BY_BOUNCE ? bounced : blasted) {
            return true;
        }
    }
    return false;
}

static bool clears(const World *world, const Entity *body, Clearing clearing, Vec2 target)
{
    if (clearing == CLEARED_BY_SIGHT) {
        return sight_sees(world->terrain,
                          cone_make(body->position, body->facing_deg, body->fov_deg, body->range_m),
                          target, world->tuning.world_bush_reveal);
    }
    return clearing == CLEARED_BY_TOUCH ? vec2_within(body->position, target, TOUCH_M)
                                        : was_struck(world, body, clearing, target);
}

static bool slips(const World *world, const Entity *body)
{
    for (int i = 0; i < world->events.count; i++) {
        if (world->events.items[i].kind == EVENT_SPOTTED &&
            world->events.items[i].subject.id == body->id) {
            return true;
        }
    }
    for (int i = 0; i < world->map->object_count; i++) {
        const MapObject *object = &world->map->objects[i];
        PixelMask pixels;
        if (object->role == MAP_EXHIBIT &&
            vec2_within(object->position, body->position, vec2_length(object->size)) &&
            shape_overlaps(map_exhibit_shape(object, &pixels), shape_circle(entity_circle(body)))) {
            return true;
        }
    }
    return false;
}

static void run_on(World *world, Player *player, const Entity *body)
{
    ChallengeRun *run = &player->challenge;
    const Challenge *challenge = challenge_get(run->number - 1);
    const bool slipping = challenge->slip != NULL && slips(world, body);
    run->ticks++;
    if (slipping && !run->slipping) {
        run->ticks += SLIP_S * TICK_HZ;
        world_emit_by(world, EVENT_SETBACK, body, WEAPON_NONE, SLIP_S);
    }
    run->slipping = slipping;

    Vec2 targets[CHALLENGE_TARGETS_MAX];
    const int count = challenge_targets(world->map, run->number - 1, targets);
    for (int i = 0; i < count; i++) {
        if ((run->targets_left >> i & 1) && clears(world, body, challenge->clearing, targets[i])) {
            run->targets_left &= ~(1U << i);
            /* A hit earns its grenade back, so that good aim never waits. */
            player->pawn.weapons[WEAPON_GRENADE].spent_ticks = 0;
            world_emit_by(world, EVENT_TARGET, body, WEAPON_NONE, (float)i);
        }
    }
    if (run->targets_left == 0) {
        world_emit_by(world, EVENT_FINISH, body, WEAPON_NONE, (float)run->ticks * TICK_S);
    }
}

void challenges_step(World *world)
{
    for (int seat = 0; seat < world->seats_used; seat++) {
        const Entity *body = player_standing_body(world, seat);
        Player *player = &world->players[seat];
        const int index = body != NULL ? challenge_at(world->map, body->position) : CHALLENGE_NONE;
        if (body != NULL && index + 1 != player->challenge.number) {
            Vec2 targets[CHALLENGE_TARGETS_MAX];
            const int count =
                index != CHALLENGE_NONE ? challenge_targets(world->map, index, targets) : 0;
            player->challenge = (ChallengeRun){index + 1, .targets_left = (1U << count) - 1};
            world_emit_by(world, EVENT_CHALLENGE, body, WEAPON_NONE,
                          (float)(count > 0 ? index : CHALLENGE_NONE));
        } else if (body != NULL && player->challenge.targets_left != 0) {
            run_on(world, player, body);
        }
    }
}
