/* The things that a player can ask for, apart from which button asks. */
#pragma once

#include "shared/game/weapon.h"

/* A row is: enumerator, key in the settings file, caption. Each weapon's action is listed between
 * these two tables, from its row in WEAPON_TABLE. */
#define MOVING_ACTIONS(ROW)                     \
    ROW(MOVE_UP, "move_up", "Move up")          \
    ROW(MOVE_DOWN, "move_down", "Move down")    \
    ROW(MOVE_LEFT, "move_left", "Move left")    \
    ROW(MOVE_RIGHT, "move_right", "Move right") \
    ROW(FORWARD, "forward", "Forward")          \
    ROW(BACKWARD, "backward", "Back")           \
    ROW(TURN_LEFT, "turn_left", "Turn left")    \
    ROW(TURN_RIGHT, "turn_right", "Turn right") \
    ROW(AIM_UP, "aim_up", "Aim up")             \
    ROW(AIM_DOWN, "aim_down", "Aim down")       \
    ROW(AIM_LEFT, "aim_left", "Aim left")       \
    ROW(AIM_RIGHT, "aim_right", "Aim right")    \
    ROW(SNEAK, "sneak", "Sneak")

#define OTHER_ACTIONS(ROW)                             \
    ROW(USE, "use", "Use a door, switch or safe")      \
    ROW(THROW_HIGHER, "throw_higher", "Throw higher")  \
    ROW(THROW_LOWER, "throw_lower", "Throw lower")     \
    ROW(THROW_HARDER, "throw_harder", "More force")    \
    ROW(THROW_SOFTER, "throw_softer", "Less force")    \
    ROW(PING, "ping", "Ping a place")                  \
    ROW(CHAT, "chat", "Chat")                          \
    ROW(TEAM_CHAT, "team_chat", "Team chat")           \
    ROW(SCOREBOARD, "scoreboard", "Scoreboard")        \
    ROW(SWITCH_TEAM, "switch_team", "Switch team")     \
    ROW(VOTE_1, "vote_1", "Ready, or play again")      \
    ROW(VOTE_2, "vote_2", "Lobby menu, or second map") \
    ROW(VOTE_3, "vote_3", "Vote for the third map")    \
    ROW(NET_GRAPH, "net_graph", "Net graph")           \
    ROW(HITBOXES, "hitboxes", "Hitboxes and sight lines")

#define ACTION_ENUMERATOR(NAME, ...) ACTION_##NAME,
#define ACTIONS(ROW) MOVING_ACTIONS(ROW) WEAPON_TABLE(ROW) OTHER_ACTIONS(ROW)
typedef enum { ACTION_NONE = -1, ACTIONS(ACTION_ENUMERATOR) ACTION_COUNT } Action;
#undef ACTIONS
#undef ACTION_ENUMERATOR

const char *action_key(Action action);
const char *action_caption(Action action);

static inline Action action_of_weapon(WeaponId weapon)
{
    return (Action)(ACTION_BLASTER + weapon);
}

/* WEAPON_NONE for an action that uses none. */
static inline WeaponId action_weapon(Action action)
{
    int weapon = action - ACTION_BLASTER;
    return weapon >= 0 && weapon < WEAPON_COUNT ? (WeaponId)weapon : WEAPON_NONE;
}
