#include "shared/bot/gunnery.h"

#include "shared/base/memory.h"
#include "shared/game/cannon.h"
#include "shared/physics/ballistics.h"

/* Steep enough to clear a wall beside the gunner, and to come down behind the target's. */
static const float ELEVATIONS_DEG[] = {62, 55, 45};
static const float MISS_M_PER_DEG = 0.3F;
/* It misses by more at first, as a person does who is still finding the range. */
static const float RANGING_SHOTS = 4;
static const float WALK_S = 1.2F;
static const float THINK_S = 1.5F;
static const float SPECIAL_CHANCE = 0.25F;

static bool is_rival(const Agent *agent, const EntityView *entity)
{
    return entity->kind == KIND_PLAYER && !view_is_friendly(agent->view, entity);
}

/* It keeps its aim on a person until they are ready, so that a late step aside gains nothing. */
static bool is_person_still_aiming(const Agent *agent, const EntityView *entity)
{
    const PlayerInfo *player = view_player_info(agent->view, entity->seat);
    return agent->companion && entity->kind == KIND_PLAYER && player != NULL && !player->bot &&
           !(entity->flags & ENTITY_READY);
}

static void plan_volley(Agent *agent)
{
    const View *view = agent->view;
    const Vec2 middle = vec2((float)view->map->tiles.width / 2, (float)view->map->tiles.height / 2);
    Rng *rng = &agent->rng;
    GunneryMemory *memory = &agent->memory.gunnery;
    memory->volley = view->round.stage;
    memory->settled_tick = agent_tick_after(agent, WALK_S);
    memory->walk = vec2_from_angle(1, rng_range(rng, 0, 360));
    if (view->round.field_m > 0) {
        memory->walk = vec2_direction(agent->position, middle);
    }
    const float share = sqrtf(rng_range(rng, 0, 1));
    memory->miss = vec2_from_angle(share, rng_range(rng, 0, 360));
    memory->shell = rng_chance(rng, SPECIAL_CHANCE) ? SHELL_TWIN : SHELL_PLAIN;
}

static void aim(Agent *agent, Vec2 target, Vec2 wind)
{
    const Tuning *tuning = agent->view->tuning;
    const Vec3 muzzle =
        cannon_flight(agent->position, agent->input, SHELL_PLAIN, 0, tuning).position;
    for (int i = 0; i < COUNT_OF(ELEVATIONS_DEG); i++) {
        const Lob lob = {muzzle, target, ELEVATIONS_DEG[i], tuning->world_gravity, wind};
        LobSolution shot;
        if (ballistics_solve_lob(lob, &shot)) {
            input_set_aim(&agent->input, shot.facing_deg);
            input_set_throw(&agent->input, 100 * shot.speed / tuning->artillery_speed,
                            lob.elevation_deg);
            if (shot.speed <= tuning->artillery_speed) {
                return;
            }
        }
    }
}

void gunnery_think(Agent *agent, bool reads_wind)
{
    const View *view = agent->view;
    const GunneryMemory *memory = &agent->memory.gunnery;
    const EntityView *own = view_find(view, view->own.body);
    const EntityView *rival = agent_nearest(agent, is_rival);
    if (view->round.stage_end_tick == 0 || own == NULL) {
        return;
    }
    if (memory->volley != view->round.stage) {
        plan_volley(agent);
    }
    if (!agent_is_due(agent, memory->settled_tick)) {
        input_set_move(&agent->input, memory->walk);
    }
    const float error_m = agent->skill.aim_error_deg * MISS_M_PER_DEG *
                          (1 + RANGING_SHOTS / (float)max_int(view->round.stage, 1));
    aim(agent,
        rival != NULL ? vec2_add_scaled(rival->position, memory->miss, error_m)
                      : vec2_add_scaled(agent->position, memory->walk, 20),
        reads_wind ? view->round.wind : vec2(0, 0));
    if ((own->flags & ENTITY_READY) || !agent_is_due(agent, agent->memory.use_tick)) {
        return;
    }
    if (own->variant != memory->shell) {
        agent_press(agent, BUTTON_NEXT_SHELL);
    } else if (agent_is_due(agent, memory->settled_tick + (Tick)ticks_from_seconds(THINK_S)) &&
               agent_nearest(agent, is_person_still_aiming) == NULL) {
        agent_press(agent, BUTTON_FIRE);
    } else {
        return;
    }
    /* Long enough for the answer to have come. */
    agent->memory.use_tick = agent_tick_after(agent, 0.8F);
}
