/* Everyone against the creatures and the clock: carry every treasure to the exit. */
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/player.h"
#include "shared/sim/core/round.h"
#include "shared/sim/objects/treasure.h"
#include "shared/vision/sight.h"

/* Fill-in bots leave the fetching to people, so they count only when there are none. */
static int count_carriers(const World *world)
{
    int people = 0;
    for (int seat = 0; seat < world->seats_used; seat++) {
        people += world->player_infos[seat].taken && !world->player_infos[seat].bot;
    }
    return people > 0 ? people : seats_taken(world);
}

static void set_goal(World *world)
{
    const Tuning *tuning = &world->tuning;
    const float carriers = (float)count_carriers(world);
    /* An easy heist is also a smaller one. A hard one is no larger, as it is slower already. */
    const float ease = minf(tuning->world_difficulty, 1);
    const float full = tuning->heist_treasures + tuning->heist_treasures_each * carriers;
    world->round.goal = max_int((int)(full * ease * ease), 1);
}

static const Entity *find_helper(const World *world, const Entity *downed)
{
    Nearby nearby;
    bodies_near(world, downed->position, REVIVE_REACH_M, &nearby);
    for (int i = 0; i < nearby.count; i++) {
        const Entity *body = nearby.bodies[i];
        if (body->kind == KIND_PLAYER && !(body->flags & ENTITY_DOWNED) &&
            sight_is_clear(world->terrain, body->position, downed->position)) {
            return body;
        }
    }
    return NULL;
}

static void tend(World *world, Player *player)
{
    Entity *body = entity_find(world, player->body);
    if (body == NULL || !(body->flags & ENTITY_DOWNED)) {
        return;
    }
    const Entity *helper = find_helper(world, body);
    if (helper == NULL) {
        player->revival_ticks = 0;
        return;
    }
    /* Nobody is whisked away from under a helper's hands. */
    player->respawn_ticks = max_int(player->respawn_ticks, 2);
    if (++player->revival_ticks >= ticks_from_seconds(world->tuning.heist_revive)) {
        player_revive(world, body, helper);
    }
}

/* Without this, shooting every guard would be the quickest way to steal. */
static bool raises_alarm(const Event *event)
{
    return event->kind == EVENT_DEATH && kind_is_hostile(event->subject.kind) &&
           event->actor.seat != SEAT_NONE && !event_is_backstab(event);
}

static void sound_alarms(World *world)
{
    const Tick cost = (Tick)ticks_from_seconds(world->tuning.heist_alarm);
    for (int i = 0; i < world->events.count && cost > 0; i++) {
        if (raises_alarm(&world->events.items[i])) {
            Tick *end = &world->round.phase_end_tick;
            *end = *end > world->tick + cost ? *end - cost : world->tick;
            Event alarm = event_nowhere(EVENT_ALARM);
            alarm.actor = world->events.items[i].actor;
            alarm.amount = world->tuning.heist_alarm;
            world_emit(world, alarm);
        }
    }
}

static void step(World *world)
{
    sound_alarms(world);
    for (int seat = 0; seat < world->seats_used; seat++) {
        tend(world, &world->players[seat]);
    }
    int *delivered = &world->round.team_scores[TEAM_BLUE];
    if (*delivered == 0) {
        /* Until the first delivery, the job still grows or shrinks with the crew. */
        set_goal(world);
    }
    *delivered += treasures_deliver(world);
    /* A few at a time, so that the crew has a choice but the map is never bare. */
    treasures_lay_out(world, min_int(world->round.goal - *delivered, seats_playing(world) + 1));
}

static void judge(World *world, bool time_up)
{
    const Tuning *tuning = &world->tuning;
    const bool won = world->round.team_scores[TEAM_BLUE] >= world->round.goal;
    for (int seat = 0; seat < world->seats_used; seat++) {
        PlayerInfo *standing = &world->player_infos[seat];
        /* The bonus is for a part in the job: hiding at the start earns nothing. */
        const bool unseen = (won || time_up) && standing->spotted == 0 &&
                            standing->deliveries + standing->revives > 0;
        standing->score = standing->deliveries * (int)tuning->heist_delivery_score +
                          standing->revives * (int)tuning->heist_revive_score +
                          unseen * (int)tuning->heist_unseen_score;
    }
    if (won || time_up) {
        round_finish(world, won ? OUTCOME_WON : OUTCOME_LOST, won ? TEAM_BLUE : TEAM_NONE,
                     SEAT_NONE);
    }
}

const ModeRules mode_heist = {
    .begin = set_goal,
    .step = step,
    .judge = judge,
};
