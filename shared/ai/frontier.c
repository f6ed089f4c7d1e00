#include "shared/ai/frontier.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"

Frontier frontier_create(int capacity)
{
    int table_size = 1;
    while (table_size < 2 * capacity) {
        table_size *= 2;
    }
    return (Frontier){
        .nodes = NEW_ARRAY(PathNode, capacity),
        .capacity = capacity,
        .table = NEW_ARRAY(int, table_size),
        .table_mask = table_size - 1,
        .queue = NEW_ARRAY(int, capacity),
    };
}

void frontier_destroy(Frontier *frontier)
{
    free(frontier->nodes);
    free(frontier->table);
    free(frontier->queue);
}

void frontier_clear(Frontier *frontier)
{
    for (int i = 0; i < frontier->count; i++) {
        frontier->table[frontier->nodes[i].table_slot] = 0;
    }
    frontier->count = 0;
    frontier->queued = 0;
}

PathNode *frontier_node(Frontier *frontier, int x, int y, bool *is_new)
{
    uint32_t scattered = ((uint32_t)y << 16 ^ (uint32_t)x) * 0x9e3779b1u;
    int slot = (int)(scattered >> 11) & frontier->table_mask;
    for (; frontier->table[slot] != 0; slot = (slot + 1) & frontier->table_mask) {
        PathNode *node = &frontier->nodes[frontier->table[slot] - 1];
        if (node->x == x && node->y == y) {
            *is_new = false;
            return node;
        }
    }
    REQUIRE(frontier->count < frontier->capacity);
    PathNode *node = &frontier->nodes[frontier->count++];
    frontier->table[slot] = frontier->count;
    *node = (PathNode){.x = (int16_t)x,
                       .y = (int16_t)y,
                       .cost = INFINITY,
                       .parent = NODE_NONE,
                       .queue_slot = NODE_NONE,
                       .table_slot = slot};
    *is_new = true;
    return node;
}

static PathNode *queued_at(const Frontier *frontier, int slot)
{
    return &frontier->nodes[frontier->queue[slot]];
}

static void place(Frontier *frontier, PathNode *node, int slot)
{
    frontier->queue[slot] = (int)(node - frontier->nodes);
    node->queue_slot = slot;
}

void frontier_offer(Frontier *frontier, PathNode *node)
{
    int slot = node->queue_slot == NODE_NONE ? frontier->queued++ : node->queue_slot;
    while (slot > 0 && node->estimate < queued_at(frontier, (slot - 1) / 2)->estimate) {
        place(frontier, queued_at(frontier, (slot - 1) / 2), slot);
        slot = (slot - 1) / 2;
    }
    place(frontier, node, slot);
}

PathNode *frontier_take(Frontier *frontier)
{
    if (frontier->queued == 0) {
        return NULL;
    }
    PathNode *best = queued_at(frontier, 0);
    PathNode *sinking = queued_at(frontier, --frontier->queued);
    int slot = 0;
    for (int child = 1; child < frontier->queued; child = 2 * slot + 1) {
        child += child + 1 < frontier->queued &&
                 queued_at(frontier, child + 1)->estimate < queued_at(frontier, child)->estimate;
        if (sinking->estimate <= queued_at(frontier, child)->estimate) {
            break;
        }
        place(frontier, queued_at(frontier, child), slot);
        slot = child;
    }
    place(frontier, sinking, slot);
    best->queue_slot = NODE_NONE;
    best->closed = true;
    return best;
}
