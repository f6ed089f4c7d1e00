/* All that decides one run: the settings, with what they leave open filled in. */
#pragma once

#include "protocol/transport/faults.h"
#include "server/soak/plan/hand.h"
#include "server/soak/plan/settings.h"
#include "shared/bot/bot.h"
#include "shared/game/mode.h"

enum { PLAN_DRAWN_BOTS_MAX = 16 };

typedef struct {
    const Settings *settings;
    uint64_t seed;
    int bots;
    const char *map;
    bool has_mode; /* Otherwise the mode that suits the map. */
    ModeId mode;
    Tuning tuning;
    Hand skills;
    Hand brains;
    Faults faults; /* Of each bot's link, in each direction. */
    bool churn;
    double clock_drift;   /* The most that a bot's clock runs fast or slow, as a ratio. */
    int detour_frames[2]; /* When the map changes under the first joins, and back. 0 for never. */
    Tick first_tick;
    uint64_t ticks; /* When to stop. 0 for no limit, as is the settings' `rounds`. */
} Plan;

/* A sweep draws what is not named from the seed; a single run takes the defaults. */
Plan plan_make(const Settings *settings, uint64_t seed);

/* That any run with these settings can have. */
int plan_most_bots(const Settings *settings);

BrainId plan_brain(const Plan *plan, int bot);
SkillId plan_skill(const Plan *plan, int bot);

/* That the injected faults can give a datagram. */
double plan_longest_delay_s(const Plan *plan);

/* Seats for the bots, and for those that churn leaves held. */
int plan_max_clients(const Plan *plan);
