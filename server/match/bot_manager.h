/* The server's own bots, which top the match up and leave as people arrive. */
#pragma once

#include "server/match/team_balance.h"
#include "shared/bot/bot.h"
#include "shared/sim/fog.h"

typedef struct BotManager BotManager;

/* Seats set aside for them, so that they never take a client's. */
int bot_manager_seat_count(const MatchOptions *options);

/* NULL if the brain or the skill is unknown. */
BotManager *bot_manager_create(const MatchOptions *options, PlayerList *players, TeamBalance *teams,
                               Error *error);
void bot_manager_destroy(BotManager *manager);

bool bot_manager_set_wanted(BotManager *manager, int players, Error *error);
void bot_manager_set_skill(BotManager *manager, SkillId skill);

/* Adds or removes bots until the match has the wanted number of players. */
void bot_manager_top_up(BotManager *manager);

/* Chooses each bot's input for the next tick, from the fog as it stands. */
void bot_manager_think(BotManager *manager, Fog *fog);

/* Puts those inputs in their seats' places. */
void bot_manager_take_inputs(const BotManager *manager, Input *inputs);
