#include "shared/game/mode.h"

#include "shared/base/text.h"
#include "shared/game/input.h"

#define OBJECTIVES(...)                             \
    .objectives = (const Objective[]){__VA_ARGS__}, \
    .objective_count = sizeof((Objective[]){__VA_ARGS__}) / sizeof(Objective)

#define INFO(NAME, word, ...) {.name = #word, __VA_ARGS__},
static const ModeInfo infos[MODE_COUNT] = {MODE_TABLE(INFO)};

const ModeInfo *mode_info(ModeId mode)
{
    static const ModeInfo unknown = {.name = "unknown", .help = ""};
    return (unsigned)mode < MODE_COUNT ? &infos[mode] : &unknown;
}

const char *mode_name(ModeId mode)
{
    return mode_info(mode)->name;
}

const char *mode_goal(ModeId mode)
{
    return mode_info(mode)->help;
}

bool mode_by_name(const char *name, ModeId *mode)
{
    for (ModeId candidate = 0; candidate < MODE_COUNT; candidate++) {
        if (text_equal_ignoring_case(infos[candidate].name, name)) {
            *mode = candidate;
            return true;
        }
    }
    return false;
}
