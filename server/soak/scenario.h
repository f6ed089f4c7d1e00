/* All that decides one run: the settings, with what they leave open filled in. */
#pragma once

#include "protocol/transport/faults.h"
#include "server/soak/command_line.h"
#include "server/soak/results.h"
#include "shared/bot/bot.h"
#include "shared/game/mode.h"

#define NS_PER_S UINT64_C(1000000000)

typedef struct {
    const SoakSettings *settings;
    uint64_t seed;
    int bots;
    const char *map;
    bool has_mode; /* Otherwise the mode that suits the map. */
    ModeId mode;
    Tuning tuning;
    IdList skills;
    IdList brains;
    Faults faults; /* Of each bot's link, in each direction. */
    bool churn;
    double clock_drift;       /* The most that a bot's clock runs fast or slow, as a ratio. */
    int map_change_frames[2]; /* When the map changes under the first joins, and back. 0 for never.
                               */
    Tick first_tick;
    uint64_t ticks; /* When to stop. 0 for no limit, as is the settings' `rounds`. */
} Scenario;

/* A sweep draws what is not named from the seed; a single run takes the defaults. */
Scenario scenario_make(const SoakSettings *settings, uint64_t seed);

/* Returns whether it had that fault. */
bool scenario_drop_fault(Scenario *scenario, FaultKind kind);

/* False for flags that could not take effect in it. */
bool scenario_check(const Scenario *scenario, Error *error);

/* Assigned round-robin, so that every pairing of brain and skill is played. */
BrainId scenario_brain(const Scenario *scenario, int bot);
SkillId scenario_skill(const Scenario *scenario, int bot);

Route scenario_route(const Scenario *scenario, int bot);

/* That the injected faults can give a datagram. */
double scenario_longest_delay_s(const Scenario *scenario);

/* Seats for the bots, and for those that churn leaves held. */
int scenario_max_clients(const Scenario *scenario);
