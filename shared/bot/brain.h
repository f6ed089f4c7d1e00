/* The ways to play. Each row names a `Brain brain_<name>` defined in brains/. */
#pragma once

#include <stdbool.h>

#define BRAINS(ROW)         \
    ROW(DEFAULT, default)   \
    ROW(SPRINTER, sprinter) \
    ROW(KILLER, killer)     \
    ROW(EXAMPLE, example)

#define BRAIN_ENUMERATOR(NAME, name) BRAIN_##NAME,
typedef enum { BRAINS(BRAIN_ENUMERATOR) BRAIN_COUNT } BrainId;
#undef BRAIN_ENUMERATOR

typedef struct Pilot Pilot;

typedef struct {
    const char *summary; /* A few words, for --help. */
    /* Called only while the bot has a body that can move. */
    void (*think)(Pilot *pilot);
} Brain;

#define BRAIN_DECLARATION(NAME, name) extern const Brain brain_##name;
BRAINS(BRAIN_DECLARATION)
#undef BRAIN_DECLARATION

const Brain *brain_get(BrainId brain);
const char *brain_name(BrainId brain);

/* In any letter case. */
bool brain_by_name(const char *name, BrainId *brain);
