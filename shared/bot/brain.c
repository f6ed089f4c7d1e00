#include "shared/bot/brain.h"

#include "shared/base/require.h"
#include "shared/base/text.h"

#define BRAIN_ROW(NAME, name) {#name, &brain_##name},
static const struct {
    const char *name;
    const Brain *brain;
} ROWS[BRAIN_COUNT] = {BRAINS(BRAIN_ROW)};

const Brain *brain_get(BrainId brain)
{
    REQUIRE((unsigned)brain < BRAIN_COUNT);
    return ROWS[brain].brain;
}

const char *brain_name(BrainId brain)
{
    REQUIRE((unsigned)brain < BRAIN_COUNT);
    return ROWS[brain].name;
}

bool brain_by_name(const char *name, BrainId *brain)
{
    for (BrainId id = 0; id < BRAIN_COUNT; id++) {
        if (text_equal_ignoring_case(name, ROWS[id].name)) {
            *brain = id;
            return true;
        }
    }
    return false;
}
