/* Whether a map can be finished from its keys, switches and doors. */
#pragma once

#include "server/maps/map_diagnostics.h"

/* Walks from the crew's spawn, and opens each door whose key or switch it gets to. It warns of
 * every key, switch, safe, treasure and exit that stays shut off, and of wires that lead nowhere.
 */
void lock_check(const Map *map, Notes *warnings);
