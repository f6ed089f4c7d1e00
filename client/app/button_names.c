#include "client/app/button_names.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "shared/base/text.h"

/* The length of the words that start every label, as "Wheel" starts "Wheel up" and "Wheel down". */
static size_t shared_words_length(const ControlText *labels, int count)
{
    const char *last_space = strrchr(labels[0].text, ' ');
    size_t length = last_space != NULL ? (size_t)(last_space - labels[0].text) : 0;
    for (int i = 1; i < count; i++) {
        if (strncmp(labels[0].text, labels[i].text, length + 1) != 0) {
            return 0;
        }
    }
    return length;
}

static bool are_letters(const ControlText *labels, int count)
{
    for (int i = 0; i < count; i++) {
        uint32_t letter;
        const size_t length = strlen(labels[i].text);
        if (length == 0 || text_decode(labels[i].text, length, &letter) != length) {
            return false;
        }
    }
    return true;
}

static void name_one(char *name, Control control)
{
    text_copy(name, HUD_BUTTON_BYTES, control_label(control).text);
}

static void name_pair(char *name, Control first, Control second)
{
    const ControlText labels[] = {control_label(first), control_label(second)};
    size_t shared = shared_words_length(labels, 2);
    char text[2 * sizeof(ControlText) + 3];
    if (shared > 0 && first.kind == CONTROL_WHEEL) {
        snprintf(text, sizeof text, "%.*s", (int)shared, labels[0].text);
    } else {
        snprintf(text, sizeof text, "%s/%s", labels[0].text,
                 labels[1].text + (shared > 0 ? shared + 1 : 0));
    }
    text_copy(name, HUD_BUTTON_BYTES, text);
}

static void name_movement(char *name, const Control *controls, Scheme scheme)
{
    static const Action walking[] = {ACTION_MOVE_UP, ACTION_MOVE_LEFT, ACTION_MOVE_DOWN,
                                     ACTION_MOVE_RIGHT};
    static const Action driving[] = {ACTION_FORWARD, ACTION_TURN_LEFT, ACTION_BACKWARD,
                                     ACTION_TURN_RIGHT};
    ControlText labels[4];
    for (int i = 0; i < 4; i++) {
        labels[i] = control_label(controls[scheme == SCHEME_CLASSIC ? driving[i] : walking[i]]);
    }
    const char *gap = are_letters(labels, 4) ? "" : "/";
    char text[4 * sizeof(ControlText)];
    snprintf(text, sizeof text, "%s%s%s%s%s%s%s", labels[0].text, gap, labels[1].text, gap,
             labels[2].text, gap, labels[3].text);
    size_t shared = shared_words_length(labels, 4);
    text_clean(name, HUD_BUTTON_BYTES, text, shared > 0 ? shared : strlen(text));
    if (strcmp(name, "Up/Left/Down/Right") == 0) {
        text_copy(name, HUD_BUTTON_BYTES, "Arrows");
    }
}

HudButtons button_names(const Bindings *bindings, Scheme scheme)
{
    const Control *controls = bindings->controls[scheme];
    HudButtons names = {0};
    name_movement(names.move, controls, scheme);
    name_one(names.sneak, controls[ACTION_SNEAK]);
    if (scheme == SCHEME_GAMEPAD) {
        text_copy(names.sneak, HUD_BUTTON_BYTES, "Light tilt");
    }
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        name_one(names.weapons[weapon], controls[action_of_weapon(weapon)]);
    }
    name_pair(names.elevation, controls[ACTION_THROW_HIGHER], controls[ACTION_THROW_LOWER]);
    name_pair(names.force, controls[ACTION_THROW_SOFTER], controls[ACTION_THROW_HARDER]);
    name_one(names.use, controls[scheme == SCHEME_GAMEPAD ? ACTION_SWORD : ACTION_USE]);
    name_one(names.ping, controls[ACTION_PING]);
    name_one(names.scoreboard, controls[ACTION_SCOREBOARD]);
    name_one(names.switch_team, controls[ACTION_SWITCH_TEAM]);
    for (int i = 0; i < BALLOT_CHOICES; i++) {
        name_one(names.votes[i], controls[ACTION_VOTE_1 + i]);
    }
    return names;
}

HudButtons button_names_in_use(const Bindings *bindings, const InputState *input)
{
    if (!input->by_touch) {
        return button_names(bindings, input->scheme);
    }
    HudButtons names = {.move = "Left thumb",
                        .sneak = "Light push",
                        .use = "Hand",
                        .ping = "Pin",
                        .switch_team = "Tap"};
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        text_copy(names.weapons[weapon], HUD_BUTTON_BYTES,
                  weapon == WEAPON_BLASTER ? "Right thumb" : weapon_name(weapon));
        names.weapons[weapon][0] = (char)toupper((unsigned char)names.weapons[weapon][0]);
    }
    return names;
}
