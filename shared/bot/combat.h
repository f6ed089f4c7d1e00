/* Fighting: choosing a foe and a weapon, aiming, throwing and dodging. */
#pragma once

#include "shared/bot/agent.h"

/* Filters for agent_nearest. Each passes only what a bolt could reach now. */
bool combat_is_rival(const Agent *agent, const EntityView *entity);
bool combat_is_creature(const Agent *agent, const EntityView *entity); /* A hostile one. */
bool combat_is_hunter(const Agent *agent, const EntityView *entity);   /* Chasing it or a friend. */

/* Whether only shooting the hunter would keep the player in that seat on their feet. */
bool combat_threatens_life(const View *view, const EntityView *hunter, int seat);

/* Aims at the foe and, once it has reacted, uses the weapon that suits. It leaves the feet alone.
 */
void combat_attack(Agent *agent, const EntityView *foe);

/* Attacks, while circling the foe or closing in. */
void combat_fight(Agent *agent, const EntityView *foe);

/* Fights the nearest rival, or a creature that hunts it, and otherwise looks for a fight. */
void combat_seek_and_fight(Agent *agent);

/* Throws to land on `target`, allowing for the wind, by the lowest arc that clears everything on
 * the way. False, with nothing changed, if none is in hand or no arc gets there. */
bool combat_lob(Agent *agent, WeaponId weapon, Vec2 target);

/* Runs from a blast that is about to go off nearby. False if there is none, or it has not yet
 * reacted. */
bool combat_dodge(Agent *agent);
