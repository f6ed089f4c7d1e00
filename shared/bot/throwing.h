/* Grenades and decoys: throwing them, and getting out from under them. */
#pragma once

#include "shared/bot/pilot.h"

/* Throws to land on `target`, allowing for the wind, by the lowest arc that clears everything on
 * the way. False, with nothing changed, if none is in hand or no arc gets there. */
bool throwing_lob(Pilot *pilot, WeaponId weapon, Vec2 target);

/* Runs from a grenade that is about to go off nearby. False if there is none, or it has not yet
 * reacted. */
bool throwing_dodge(Pilot *pilot);
