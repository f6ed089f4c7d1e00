#include "shared/bot/bot.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/bot/escort.h"

enum {
    /* Every floor tile of a map 72 m across. Further goals are reached in stages. */
    TILES_PER_SEARCH = 4096
};

struct Bot {
    const Brain *brain;
    Pilot pilot;
    /* What the pilot's memory is about. */
    int map_serial;
    int round_number;
    EntityId body;
};

Bot *bot_create(BrainId brain, SkillId skill, uint64_t seed)
{
    Bot *bot = NEW(Bot);
    bot->brain = brain_get(brain);
    bot->pilot.skill = skill_get(skill);
    bot->pilot.rng = rng_make(seed);
    bot->pilot.pathfinder = pathfinder_create(TILES_PER_SEARCH);
    return bot;
}

void bot_destroy(Bot *bot)
{
    if (bot != NULL) {
        pathfinder_destroy(bot->pilot.pathfinder);
        free(bot);
    }
}

void bot_set_companion(Bot *bot, bool companion)
{
    bot->pilot.companion = companion;
}

static void forget_if_stale(Bot *bot, const View *view)
{
    if (view->map_serial != bot->map_serial) {
        pathfinder_forget(bot->pilot.pathfinder);
    }
    if (view->map_serial != bot->map_serial || view->round.number != bot->round_number ||
        view->own.body != bot->body) {
        bot->map_serial = view->map_serial;
        bot->round_number = view->round.number;
        bot->body = view->own.body;
        bot->pilot.memory = (Memory){.prowl.progress_tick = view->tick};
    }
}

Input bot_think(Bot *bot, const View *view)
{
    Pilot *pilot = &bot->pilot;
    forget_if_stale(bot, view);
    pilot->input = (Input){.aim = pilot->input.aim};
    bool can_act = view->own.body != ENTITY_NONE && !(view->own.pawn.flags & PAWN_DOWNED);
    if (can_act && view->round.phase != PHASE_RESULTS) {
        pilot->view = view;
        pilot->position = pawn_position(&view->own.pawn);
        bot->brain->think(pilot);
        escort_spare_treasure(pilot);
        pilot->view = NULL;
    }
    return pilot->input;
}
