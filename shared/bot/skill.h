/* How sharp a bot is. Every level knows the same things and makes the same plans. */
#pragma once

#include <stdbool.h>

typedef enum { SKILL_EASY, SKILL_NORMAL, SKILL_HARD, SKILL_COUNT } SkillId;

typedef struct {
    float reaction_s;    /* From a foe coming into view to the first answer. */
    float aim_error_deg; /* The most that its aim strays. */
    float lead;          /* The share of a target's motion that it allows for. */
} Skill;

Skill skill_get(SkillId skill);

/* "easy", "normal" or "hard". */
const char *skill_name(SkillId skill);

/* In any letter case. */
bool skill_by_name(const char *name, SkillId *skill);
