/* A player that is a program: from the View that a client would draw to the Input a person sends.
 * The same seed and views give the same inputs. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "shared/game/input.h"
#include "shared/game/view.h"

/* How sharp a bot is. Every level knows the same things and makes the same plans. */
typedef enum { SKILL_EASY, SKILL_NORMAL, SKILL_HARD, SKILL_COUNT } SkillId;

typedef struct Skill Skill; /* See agent.h. */
Skill skill_get(SkillId skill);

/* "easy", "normal" or "hard". */
const char *skill_name(SkillId skill);

/* In any letter case. */
bool skill_by_name(const char *name, SkillId *skill);

/* The ways to play. Each row names a `Brain brain_<name>` defined in brains/. */
#define BRAINS(ROW)         \
    ROW(DEFAULT, default)   \
    ROW(SPRINTER, sprinter) \
    ROW(KILLER, killer)     \
    ROW(EXAMPLE, example)   \
    ROW(WINDLESS, windless)

#define BRAIN_ENUMERATOR(NAME, name) BRAIN_##NAME,
typedef enum { BRAINS(BRAIN_ENUMERATOR) BRAIN_COUNT } BrainId;
#undef BRAIN_ENUMERATOR

typedef struct Agent Agent;

typedef struct {
    const char *summary; /* A few words, for --help. */
                         /* Called only while the bot has a body that can move. */
    void (*think)(Agent *agent);
    bool ignores_wind; /* Volleys and a warden's beat are played alike by all, but for this. */
} Brain;

#define BRAIN_DECLARATION(NAME, name) extern const Brain brain_##name;
BRAINS(BRAIN_DECLARATION)
#undef BRAIN_DECLARATION

const char *brain_name(BrainId brain);

/* In any letter case. */
bool brain_by_name(const char *name, BrainId *brain);

typedef struct Bot Bot;

Bot *bot_create(BrainId brain, SkillId skill, uint64_t seed);
void bot_destroy(Bot *bot);
void bot_set_skill(Bot *bot, SkillId skill);

/* Call it before the bot first thinks. It then plans its routes in the other's memory, which
 * changes none of them. Use both from one thread, and destroy them in any order. */
void bot_share_memory(Bot *bot, const Bot *other);

/* When deliveries score and a person plays, a companion follows, revives and obeys pings, whatever
 * its brain. Set this for fill-in bots: with no person on its team, it plays
 * for itself. */
void bot_set_companion(Bot *bot, bool companion);

/* Meant for every tick, but views may be skipped or repeated, and the map may change between two.
 * It keeps no pointer into the view, and never allocates. `rewind` is left at zero. */
Input bot_think(Bot *bot, const View *view);
