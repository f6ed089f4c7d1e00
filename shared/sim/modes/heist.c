/* Everyone against the creatures and the clock: carry every treasure to the exit. */

#include "shared/sim/core/round.h"
#include "shared/sim/objects/revival.h"
#include "shared/sim/objects/treasure.h"

/* Fill-in bots leave the fetching to people, so they count only when there are none. */
static int count_carriers(const World *world)
{
    return people_seated(world) > 0 ? people_seated(world) : seats_taken(world);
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

/* A map with a par is one job: its loot is laid once, and all of it must come out. */
static bool is_one_job(const World *world)
{
    return world->map->settings.par_s > 0;
}

static void begin(World *world)
{
    if (!is_one_job(world)) {
        set_goal(world);
        return;
    }
    for (int i = 0; i < world->map->object_count; i++) {
        const MapObject *object = &world->map->objects[i];
        world->round.goal += object->role == MAP_TREASURE || map_object_is(object, KIND_SAFE);
        if (object->role == MAP_TREASURE) {
            treasure_add(world, object->position);
        }
    }
}

static unsigned stars_earned(const World *world)
{
    int spotted = 0;
    for (int seat = 0; seat < world->seats_used; seat++) {
        spotted += world->player_infos[seat].bot && people_seated(world) > 0
                       ? 0
                       : world->player_infos[seat].spotted;
    }
    const float left_s = (float)(world->round.phase_end_tick - world->tick) * TICK_S;
    const bool in_time = round_length_s(world) - left_s <= (float)world->map->settings.par_s;
    return STAR_LOOT | (spotted == 0 ? STAR_UNSEEN : 0) | (in_time ? STAR_TIME : 0);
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
    revivals_step(world);
    int *delivered = &world->round.team_scores[TEAM_BLUE];
    if (is_one_job(world)) {
        *delivered += treasures_deliver(world);
        return;
    }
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
        world->round.stars = won && is_one_job(world) ? stars_earned(world) : 0;
        round_finish(world, won ? OUTCOME_WON : OUTCOME_LOST, won ? TEAM_BLUE : TEAM_NONE,
                     SEAT_NONE);
    }
}

const ModeRules mode_heist = {
    .begin = begin,
    .step = step,
    .judge = judge,
};
