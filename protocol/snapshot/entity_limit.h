/* Which entities a client keeps when it may know of more than a snapshot can list. */
#pragma once

#include "protocol/snapshot/sent_entity_cache.h"
#include "protocol/snapshot/snapshot.h"

/* Players, then goals, then the nearest. Returns how many it kept, still in slot order. */
int entity_limit_apply(const SentEntityCache *history, const uint16_t *slots, int slot_count,
                       const OwnState *own, uint16_t kept[SNAPSHOT_ENTITIES_MAX]);
