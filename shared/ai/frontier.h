/* The bookkeeping of one A* search: the tiles met so far, and a queue of those still open. Its
 * size follows the search and not the map. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "shared/math/vec2.h"

enum { NODE_NONE = -1 };

typedef struct {
    int16_t x, y;
    Vec2 stand;       /* Where in the tile the body fits. */
    float extra_cost; /* For each metre. */
    float cost;       /* Of the best way here so far. */
    float estimate;   /* Of the whole way through here. */
    int parent;
    int queue_slot; /* NODE_NONE unless it is queued. */
    int table_slot;
    bool closed;
    bool is_centred; /* It stands at the very centre of its tile. */
} PathNode;

/* A copy of the estimate, so that sifting reads no node. */
typedef struct {
    float estimate;
    int node;
} QueueEntry;

typedef struct {
    PathNode *nodes;
    int count, capacity;
    int *table; /* Open addressing, by tile. Holds a node's index plus one. */
    /* Beside the table, so that a row of neighbours is one read: each slot's tile, and the cost
     * that a step to that tile's centre has to beat. */
    int32_t *tiles;
    float *costs_to_beat;
    int table_mask;
    QueueEntry *queue; /* A binary heap, least estimate first. */
    int queued;
} Frontier;

Frontier frontier_create(int capacity);
void frontier_destroy(Frontier *frontier);
void frontier_clear(Frontier *frontier);

/* A bit for each of the three by three tiles round a node, in reading order, that no step from that
 * node could improve. It may leave some out. */
unsigned frontier_settled_around(const Frontier *frontier, const PathNode *node);

/* The tile's node. If there was none it is added, with an infinite cost; there must be room. */
PathNode *frontier_node(Frontier *frontier, int x, int y, bool *is_new);

/* Queues a node, or moves it up after its estimate has fallen. */
void frontier_offer(Frontier *frontier, PathNode *node);

/* Removes and closes the queued node with the least estimate. NULL if there is none. */
PathNode *frontier_take(Frontier *frontier);
