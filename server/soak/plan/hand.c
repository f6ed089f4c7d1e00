#include "server/soak/plan/hand.h"

#include <stdio.h>
#include <string.h>

#include "shared/base/text.h"
#include "shared/bot/bot.h"

typedef const char *CardName(int card);

static const char *name_of_skill(int card)
{
    return skill_name((SkillId)card);
}

static const char *name_of_brain(int card)
{
    return brain_name((BrainId)card);
}

static bool add_card(Hand *hand, const char *name, CardName *name_of, int kinds, Error *error)
{
    if (hand->count == HAND_MAX) {
        return error_set(error, "a list holds at most %d names", HAND_MAX);
    }
    char known[256] = "";
    for (int card = 0; card < kinds; card++) {
        if (text_equal_ignoring_case(name, name_of(card))) {
            hand->cards[hand->count++] = card;
            return true;
        }
        size_t length = strlen(known);
        snprintf(known + length, sizeof known - length, "%s%s", card ? ", " : "", name_of(card));
    }
    return error_set(error, "'%s' is not one of %s", name, known);
}

static bool add_cards(Hand *hand, const char *names, CardName *name_of, int kinds, Error *error)
{
    for (const char *at = names;; at++) {
        char name[64];
        size_t length = strcspn(at, ",");
        text_clean(name, sizeof name, at, length);
        if (!add_card(hand, name, name_of, kinds, error)) {
            return false;
        }
        at += length;
        if (*at == '\0') {
            return true;
        }
    }
}

bool hand_add_skills(Hand *hand, const char *names, Error *error)
{
    return add_cards(hand, names, name_of_skill, SKILL_COUNT, error);
}

bool hand_add_brains(Hand *hand, const char *names, Error *error)
{
    return add_cards(hand, names, name_of_brain, BRAIN_COUNT, error);
}

int hand_deal(const Hand *hand, int index, int other_count)
{
    int cycle = hand->count;
    while (cycle % other_count != 0) {
        cycle += hand->count;
    }
    return hand->cards[(index + index / cycle) % hand->count];
}
