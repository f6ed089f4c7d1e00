/* An event on the wire, without its tick. Places are kept to a centimetre and amounts to a tenth.
 */
#pragma once

#include "protocol/messages/wire.h"
#include "shared/game/event.h"

void event_code(Wire wire, Event *event);

/* The cosmetic events at the end of a snapshot: as many as fit. Returns how many that was. */
int event_list_write(BitWriter *writer, const Event *events, int count);

/* Leaves out kinds that this build does not know, and any beyond `capacity`. */
int event_list_read(BitReader *reader, Tick tick, Event *events, int capacity);

enum { EVENT_LIST_END_BITS = 1 };
