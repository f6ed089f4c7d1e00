/* One may be shot on the way. */
#include "shared/bot/companion.h"

#include "shared/bot/agent.h"
#include "shared/bot/combat.h"
#include "shared/bot/navigation.h"
#include "shared/bot/stealth.h"
#include "shared/bot/tasks.h"
#include "shared/vision/sight.h"

enum { RESCUERS = 2 };

static const float AT_SIDE_M = 0.9F;
static const float BOT_RESCUE_M = 20;
static const float ORDER_S = 25;
static const float LURE_FROM_M = 15;
static const float STAB_FROM_M = 7;
static const float STALK_S = 10;
static const float TREASURE_BERTH_M = 1.6F;
static const float DOORWAY_M = 1.6F;

/* It sets off at the one distance and stops at the other, so that it does not shuffle. */
static const float FOLLOW_FROM_M = 4.5F;
static const float FOLLOW_TO_M = 2.2F;
static const float FOLLOW_SPREAD_M = 0.6F;

static bool is_persons_seat(const View *view, int seat)
{
    const PlayerInfo *player = view_player_info(view, seat);
    return player != NULL && !player->bot;
}

static bool is_person(const Agent *agent, const EntityView *entity)
{
    return agent_is_teammate(agent, entity) && is_persons_seat(agent->view, entity->seat);
}

const EntityView *companion_leader(const Agent *agent)
{
    return agent->companion && agent_plays_for_deliveries(agent) ? agent_nearest(agent, is_person)
                                                                 : NULL;
}

static int count_nearer_bots(const Agent *agent, Vec2 place, unsigned busy_flags)
{
    int count = 0;
    for (int i = 0; i < agent->view->entity_count; i++) {
        const EntityView *other = &agent->view->entities[i];
        count += agent_is_teammate(agent, other) && !is_person(agent, other) &&
                 !(other->flags & (busy_flags | ENTITY_DOWNED)) &&
                 vec2_distance(other->position, place) < agent_distance_to(agent, place);
    }
    return count;
}

static bool is_fallen_person(const Agent *agent, const EntityView *entity)
{
    return (entity->flags & ENTITY_DOWNED) && is_person(agent, entity) &&
           count_nearer_bots(agent, entity->position, 0) < RESCUERS;
}

static bool is_fallen_bot(const Agent *agent, const EntityView *entity)
{
    return (entity->flags & ENTITY_DOWNED) && agent_is_teammate(agent, entity) &&
           agent_distance_to(agent, entity->position) < BOT_RESCUE_M &&
           count_nearer_bots(agent, entity->position, 0) == 0;
}

static bool revive(Agent *agent)
{
    const EntityView *person = agent_nearest(agent, is_fallen_person);
    const EntityView *fallen = person != NULL ? person : agent_nearest(agent, is_fallen_bot);
    if (fallen == NULL) {
        return false;
    }
    const bool is_there = agent_distance_to(agent, fallen->position) < AT_SIDE_M &&
                          sight_is_clear(agent->view->terrain, agent->position, fallen->position);
    if (!is_there && person != NULL) {
        navigation_run_to(agent, fallen->position);
    } else if (!is_there) {
        stealth_move_to(agent, fallen->position);
    }
    return true;
}

static EntityId thing_under(const View *view, const EntityView *ping)
{
    const unsigned traits = ping->variant == ORDER_FETCH ? TRAIT_LOOT : TRAIT_CREATURE;
    const EntityView *nearest = NULL;
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *thing = &view->entities[i];
        if (kind_has(thing->kind, traits) &&
            (nearest == NULL || vec2_distance(thing->position, ping->position) <
                                    vec2_distance(nearest->position, ping->position))) {
            nearest = thing;
        }
    }
    return nearest != NULL && vec2_within(nearest->position, ping->position, 1) ? nearest->id
                                                                                : ENTITY_NONE;
}

static bool is_leaders_ping(const Agent *agent, const EntityView *entity)
{
    return entity->kind == KIND_PING && is_persons_seat(agent->view, entity->seat);
}

/* Waiting is for all. Any other order is for the nearest whose hands are free. */
static void take_orders(Agent *agent)
{
    CompanionMemory *memory = &agent->memory.companion;
    const EntityView *ping = agent_nearest(agent, is_leaders_ping);
    if (ping == NULL || ping->id == memory->last_ping) {
        return;
    }
    memory->last_ping = ping->id;
    if (ping->variant == ORDER_WAIT || ping->variant == ORDER_FOLLOW) {
        memory->waits = ping->variant == ORDER_WAIT;
        memory->until_tick = 0;
    } else if (ping->variant < ORDER_COUNT && !agent_is_carrying(agent) &&
               count_nearer_bots(agent, ping->position, ENTITY_CARRYING) == 0) {
        memory->order = (Order)ping->variant;
        memory->place = ping->position;
        memory->target = memory->order != ORDER_GO ? thing_under(agent->view, ping) : ENTITY_NONE;
        memory->given_tick = agent->view->tick;
        memory->until_tick =
            agent_tick_after(agent, memory->order == ORDER_FETCH ? 6 * ORDER_S : ORDER_S);
        agent->memory.lure_tick = 0;
    }
}

/* From behind if it can be done in time, because a kill in the open costs the crew. */
static void attack(Agent *agent, const EntityView *creature)
{
    const bool stalks =
        kind_is_stabbed_if_calm(creature->kind) && !awareness_is_alert(creature->state);
    if (stalks && stealth_backstab_this(agent, creature, STAB_FROM_M)) {
        return;
    }
    if (stalks && !agent_is_due(agent, agent->memory.companion.given_tick +
                                           (Tick)ticks_from_seconds(STALK_S))) {
        stealth_move_to(agent, vec2_mount(creature->position, creature->facing_deg, vec2(-2, 0)));
    } else if (combat_is_creature(agent, creature)) {
        combat_fight(agent, creature);
    } else {
        navigation_run_to(agent, creature->position);
    }
}

static bool obey(Agent *agent)
{
    CompanionMemory *memory = &agent->memory.companion;
    const EntityView *target = view_find(agent->view, memory->target);
    if (agent_is_due(agent, memory->until_tick) || (target == NULL && memory->order != ORDER_GO)) {
        return false;
    }
    if (memory->order == ORDER_ATTACK) {
        attack(agent, target);
    } else if (memory->order == ORDER_GO && agent_distance_to(agent, memory->place) < AT_SIDE_M) {
        stealth_lie_low(agent);
    } else {
        stealth_move_to(agent, target != NULL ? target->position : memory->place);
    }
    if (memory->order == ORDER_DISTRACT && target != NULL &&
        agent_distance_to(agent, target->position) < LURE_FROM_M && stealth_lure(agent, target)) {
        memory->until_tick = 0;
    }
    return true;
}

static bool is_dropped_treasure(const Agent *agent, const EntityView *entity)
{
    return (entity->flags & ENTITY_DROPPED) &&
           count_nearer_bots(agent, entity->position, ENTITY_CARRYING) == 0;
}

static bool is_hemmed_in(const Agent *agent, Vec2 across)
{
    const Terrain *terrain = agent->view->terrain;
    return terrain_ray(terrain, agent->position, vec2_add(agent->position, across), RAY_WALK).hit &&
           terrain_ray(terrain, agent->position, vec2_sub(agent->position, across), RAY_WALK).hit;
}

static void follow(Agent *agent, const EntityView *leader)
{
    CompanionMemory *memory = &agent->memory.companion;
    const float distance_m = agent_distance_to(agent, leader->position);
    const float gap_m = distance_m - FOLLOW_SPREAD_M * (float)(agent->view->seat % 4);
    const bool in_doorway = distance_m > AT_SIDE_M && (is_hemmed_in(agent, vec2(DOORWAY_M, 0)) ||
                                                       is_hemmed_in(agent, vec2(0, DOORWAY_M)));
    memory->following = in_doorway ||
                        !sight_is_clear(agent->view->terrain, agent->position, leader->position) ||
                        gap_m > (memory->following ? FOLLOW_TO_M : FOLLOW_FROM_M);
    if (memory->following && !memory->waits) {
        /* Keeping up is never worth being seen, so its patience does not run out. */
        agent->memory.stealth.progress_tick = agent->view->tick;
        stealth_move_to(agent, leader->position);
    } else {
        stealth_lie_low(agent);
    }
    if ((leader->flags & ENTITY_SNEAKING) && distance_m < agent->view->tuning->player_sight / 2) {
        agent_press(agent, BUTTON_SNEAK);
    }
}

static bool is_forbidden_treasure(const Agent *agent, const EntityView *entity)
{
    return kind_has(entity->kind, TRAIT_LOOT) && !(entity->flags & ENTITY_DROPPED) &&
           entity->id != agent->memory.companion.target;
}

static void step_round_treasure(Agent *agent)
{
    const EntityView *treasure = agent_nearest(agent, is_forbidden_treasure);
    if (treasure == NULL || agent_is_carrying(agent) ||
        agent_distance_to(agent, treasure->position) > TREASURE_BERTH_M) {
        return;
    }
    const Vec2 toward = vec2_direction(agent->position, treasure->position);
    const Vec2 step = vec2_to_frame(input_move(agent->input), toward);
    if (step.x > 0) {
        input_set_move(&agent->input, vec2_from_frame(vec2(-0.2F, copysignf(1, step.y)), toward));
    }
}

/* A bot's own life is not worth the alarm that a kill raises. */
static bool threatens_a_person(const Agent *agent, const EntityView *entity)
{
    return combat_is_hunter(agent, entity) && is_persons_seat(agent->view, entity->subject_seat) &&
           combat_threatens_life(agent->view, entity, entity->subject_seat);
}

static void go_about_business(Agent *agent, const EntityView *leader)
{
    const EntityView *dropped = agent_nearest(agent, is_dropped_treasure);
    if (agent_is_carrying(agent)) {
        stealth_move_to(agent, task_for_treasure(agent).goal);
    } else if (obey(agent)) {
        return;
    } else if (dropped != NULL) {
        stealth_move_to(agent, dropped->position);
    } else {
        follow(agent, leader);
    }
}

void companion_think(Agent *agent, const EntityView *leader)
{
    /* A grenade could kill bystanders, each at the crew's cost. */
    agent->memory.combat.throw_tick = agent->view->tick + 1;
    take_orders(agent);
    if (!revive(agent)) {
        go_about_business(agent, leader);
        step_round_treasure(agent);
    }
    const EntityView *foe = agent_nearest(agent, threatens_a_person);
    if (foe != NULL) {
        combat_attack(agent, foe);
    }
    combat_dodge(agent);
}
