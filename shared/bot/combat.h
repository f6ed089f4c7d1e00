/* Choosing a foe, aiming, and fighting it. */
#pragma once

#include "shared/bot/mind.h"

/* Filters for mind_nearest. Each passes only what a bolt could reach now. */
bool combat_is_rival(const Mind *mind, const Sighting *sighting);
bool combat_is_creature(const Mind *mind, const Sighting *sighting); /* But not a crow. */
bool combat_is_hunter(const Mind *mind, const Sighting *sighting);   /* Chasing it or a friend. */

/* Aims at the foe and, once it has reacted, uses the weapon that suits. It leaves the feet alone.
 */
void combat_attack(Mind *mind, const Sighting *foe);

/* Attacks, while circling the foe or closing in. */
void combat_fight(Mind *mind, const Sighting *foe);
