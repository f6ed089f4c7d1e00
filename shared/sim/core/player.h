/* A player's life: a body, its wounds, its fall and its return. */
#pragma once

#include "shared/sim/core/combat.h"

/* Gives the seat a fresh body somewhere safe, in place of any that it had. */
void player_respawn(World *world, int seat);

/* Takes the seat's body away, if it has one. */
void player_withdraw(World *world, int seat);

/* The player has dropped out of play: if wounded they wait as the dead do, and if a rival has just
 * hit them they die. */
void player_forfeit(World *world, int seat);

/* The seat's body, unless it has none or is down. */
Entity *player_standing_body(const World *world, int seat);

/* Sets the flags that clients see. */
void player_show_state(const Player *player, Entity *body, bool sneaking);

void player_note_blow(World *world, const Entity *body, const DamageInfo *blow);
void player_push(World *world, const Entity *body, Vec2 velocity);

/* Puts a downed player back on their feet. */
void player_revive(World *world, Entity *body, const Entity *helper);

/* Arms or disarms everyone, to suit the phase of the round. */
void players_follow_phase(World *world);
