/* Choosing a foe, aiming, and fighting it. */
#pragma once

#include "shared/bot/pilot.h"

/* Filters for pilot_nearest. Each passes only what a bolt could reach now. */
bool combat_is_rival(const Pilot *pilot, const EntityView *sighting);
bool combat_is_creature(const Pilot *pilot, const EntityView *sighting); /* A hostile one. */
bool combat_is_hunter(const Pilot *pilot, const EntityView *sighting); /* Chasing it or a friend. */

/* Aims at the foe and, once it has reacted, uses the weapon that suits. It leaves the feet alone.
 */
void combat_attack(Pilot *pilot, const EntityView *foe);

/* Lobs a grenade there, if it has one and is clear of the blast. It looks for a chance only a few
 * times a second. */
bool combat_shell(Pilot *pilot, Vec2 target);

/* Attacks, while circling the foe or closing in. */
void combat_fight(Pilot *pilot, const EntityView *foe);
