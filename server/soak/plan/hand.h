/* A list of skills or brains, to be dealt out among the bots. */
#pragma once

#include "shared/base/error.h"

enum { HAND_MAX = 64 };

/* All zero is an empty one. */
typedef struct {
    int cards[HAND_MAX];
    int count;
} Hand;

/* From names with commas between them. */
bool hand_add_skills(Hand *hand, const char *names, Error *error);
bool hand_add_brains(Hand *hand, const char *names, Error *error);

/* The card for the bot with this index. It slips by one each time that it and a hand of
 * `other_count` cards have both come round, so that every pairing of the two is played. */
int hand_deal(const Hand *hand, int index, int other_count);
