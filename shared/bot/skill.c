#include "shared/bot/skill.h"

#include "shared/base/require.h"
#include "shared/base/text.h"

static const struct {
    const char *name;
    Skill skill;
} ROWS[SKILL_COUNT] = {
    [SKILL_EASY] = {"easy", {.reaction_s = 0.9F, .aim_error_deg = 20, .lead = 0.3F}},
    [SKILL_NORMAL] = {"normal", {.reaction_s = 0.4F, .aim_error_deg = 8, .lead = 0.7F}},
    [SKILL_HARD] = {"hard", {.reaction_s = 0.2F, .aim_error_deg = 3, .lead = 1}},
};

Skill skill_get(SkillId skill)
{
    REQUIRE((unsigned)skill < SKILL_COUNT);
    return ROWS[skill].skill;
}

const char *skill_name(SkillId skill)
{
    REQUIRE((unsigned)skill < SKILL_COUNT);
    return ROWS[skill].name;
}

bool skill_by_name(const char *name, SkillId *skill)
{
    for (SkillId id = 0; id < SKILL_COUNT; id++) {
        if (text_equal_ignoring_case(name, ROWS[id].name)) {
            *skill = id;
            return true;
        }
    }
    return false;
}
