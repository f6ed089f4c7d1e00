#include "shared/bot/bot.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/base/text.h"
#include "shared/bot/combat.h"
#include "shared/bot/companion.h"
#include "shared/bot/gunnery.h"
#include "shared/bot/tasks.h"

enum {
    /* Every floor tile of a map 72 m across. Further goals are reached in stages. */
    TILES_PER_SEARCH = 4096
};

struct Bot {
    const Brain *brain;
    Agent agent;
    /* What the agent's memory is about. */
    int map_serial;
    int round_number;
    EntityId body;
};

static const struct {
    const char *name;
    Skill skill;
} SKILL_ROWS[SKILL_COUNT] = {
    [SKILL_EASY] = {"easy", {.reaction_s = 0.9F, .aim_error_deg = 20, .lead = 0.3F}},
    [SKILL_NORMAL] = {"normal", {.reaction_s = 0.4F, .aim_error_deg = 8, .lead = 0.7F}},
    [SKILL_HARD] = {"hard", {.reaction_s = 0.2F, .aim_error_deg = 3, .lead = 1}},
};

Skill skill_get(SkillId skill)
{
    REQUIRE((unsigned)skill < SKILL_COUNT);
    return SKILL_ROWS[skill].skill;
}

const char *skill_name(SkillId skill)
{
    REQUIRE((unsigned)skill < SKILL_COUNT);
    return SKILL_ROWS[skill].name;
}

bool skill_by_name(const char *name, SkillId *skill)
{
    for (SkillId id = 0; id < SKILL_COUNT; id++) {
        if (text_equal_ignoring_case(name, SKILL_ROWS[id].name)) {
            *skill = id;
            return true;
        }
    }
    return false;
}

#define BRAIN_ROW(NAME, name) {#name, &brain_##name},
static const struct {
    const char *name;
    const Brain *brain;
} BRAIN_ROWS[BRAIN_COUNT] = {BRAINS(BRAIN_ROW)};

static const Brain *brain_get(BrainId brain)
{
    REQUIRE((unsigned)brain < BRAIN_COUNT);
    return BRAIN_ROWS[brain].brain;
}

const char *brain_name(BrainId brain)
{
    REQUIRE((unsigned)brain < BRAIN_COUNT);
    return BRAIN_ROWS[brain].name;
}

bool brain_by_name(const char *name, BrainId *brain)
{
    for (BrainId id = 0; id < BRAIN_COUNT; id++) {
        if (text_equal_ignoring_case(name, BRAIN_ROWS[id].name)) {
            *brain = id;
            return true;
        }
    }
    return false;
}

Bot *bot_create(BrainId brain, SkillId skill, uint64_t seed)
{
    Bot *bot = NEW(Bot);
    bot->brain = brain_get(brain);
    bot->agent.skill = skill_get(skill);
    bot->agent.rng = rng_make(seed);
    bot->agent.pathfinder = pathfinder_create(TILES_PER_SEARCH);
    return bot;
}

void bot_destroy(Bot *bot)
{
    if (bot != NULL) {
        pathfinder_destroy(bot->agent.pathfinder);
        free(bot);
    }
}

void bot_set_skill(Bot *bot, SkillId skill)
{
    bot->agent.skill = skill_get(skill);
}

void bot_share_memory(Bot *bot, const Bot *other)
{
    pathfinder_destroy(bot->agent.pathfinder);
    bot->agent.pathfinder = pathfinder_create_beside(other->agent.pathfinder);
}

void bot_set_companion(Bot *bot, bool companion)
{
    bot->agent.companion = companion;
}

static void forget_if_stale(Bot *bot, const View *view)
{
    if (view->map_serial != bot->map_serial) {
        pathfinder_forget(bot->agent.pathfinder);
    }
    if (view->map_serial != bot->map_serial || view->round.number != bot->round_number ||
        view->own.body != bot->body) {
        bot->map_serial = view->map_serial;
        bot->round_number = view->round.number;
        bot->body = view->own.body;
        bot->agent.memory = (AgentMemory){.stealth.progress_tick = view->tick};
    }
}

Input bot_think(Bot *bot, const View *view)
{
    Agent *agent = &bot->agent;
    forget_if_stale(bot, view);
    agent->input = (Input){.aim = agent->input.aim};
    bool can_act = view->own.body != ENTITY_NONE && !(view->own.pawn.flags & PAWN_DOWNED);
    if (can_act && view->round.phase != PHASE_RESULTS) {
        agent->view = view;
        agent->position = pawn_position(&view->own.pawn);
        const EntityView *leader = companion_leader(agent);
        if (view_is_in_volleys(view)) {
            gunnery_think(agent, !bot->brain->ignores_wind);
        } else if (agent_is_warden(agent)) {
            combat_seek_and_fight(agent);
        } else if (leader != NULL && mode_info(view->round.mode)->sides == SIDES_ALL_TOGETHER) {
            companion_think(agent, leader);
        } else {
            bot->brain->think(agent);
        }
        agent->view = NULL;
    }
    return agent->input;
}
