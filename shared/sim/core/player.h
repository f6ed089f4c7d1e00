/* A player's life: a body, its turn within each tick, its fall and its return. */
#pragma once

#include "shared/sim/core/combat.h"

/* Gives each seat's input to its body, and brings back the dead whose time has come. */
void players_take_turns(World *world, const Input *inputs);

/* Gives the seat a fresh body somewhere safe, in place of any that it had. */
void player_respawn(World *world, int seat);
void player_respawn_at(World *world, int seat, Vec2 place);

/* Downs the seat's body, with no event. */
void player_lay_low(World *world, int seat);

/* Takes the seat's body away, if it has one. */
void player_withdraw(World *world, int seat);

/* The player has dropped out of play: if wounded they wait as the dead do, and if a rival has just
 * hit them they die. */
void player_forfeit(World *world, int seat);

/* The seat's body, unless it has none or is down. */
Entity *player_standing_body(const World *world, int seat);

/* Puts a downed player back on their feet. */
void player_revive(World *world, Entity *body, const Entity *helper);

/* Arms or disarms everyone, to suit the phase of the round. */
void players_follow_phase(World *world);
