#include "shared/game/mode.h"

#include "shared/base/text.h"
#include "shared/sim/core/mode_rules.h"

#define RULES(NAME, name) &mode_##name,
const ModeRules *const mode_table[MODE_COUNT] = {MODES(RULES)};

#define NAME_OF(NAME, name) #name,
static const char *const names[] = {MODES(NAME_OF)};

const char *mode_name(ModeId mode)
{
    return (unsigned)mode < MODE_COUNT ? names[mode] : "unknown";
}

const char *mode_goal(ModeId mode)
{
    return (unsigned)mode < MODE_COUNT ? mode_table[mode]->goal : "";
}

bool mode_by_name(const char *name, ModeId *mode)
{
    for (ModeId candidate = 0; candidate < MODE_COUNT; candidate++) {
        if (text_equal_ignoring_case(names[candidate], name)) {
            *mode = candidate;
            return true;
        }
    }
    return false;
}
