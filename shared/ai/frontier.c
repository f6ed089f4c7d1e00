#include "shared/ai/frontier.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/physics/simd_lanes.h"

/* A prime number of slots between rows, so that the tiles of a compact search seldom collide. */
enum { ROW_SLOTS = 89 };

static int home_slot(const Frontier *frontier, int x, int y)
{
    return (y * ROW_SLOTS + x) & frontier->table_mask;
}

/* Zero is no tile that a search could meet. */
static int32_t tile_key(int x, int y)
{
    return (y + 3) * 0x10000 + x;
}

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
        .tiles = NEW_ARRAY(int32_t, table_size + LANES),
        .costs_to_beat = NEW_ARRAY(float, table_size + LANES),
        .table_mask = table_size - 1,
        .queue = NEW_ARRAY(QueueEntry, capacity),
    };
}

void frontier_destroy(Frontier *frontier)
{
    free(frontier->nodes);
    free(frontier->table);
    free(frontier->tiles);
    free(frontier->costs_to_beat);
    free(frontier->queue);
}

void frontier_clear(Frontier *frontier)
{
    for (int i = 0; i < frontier->count; i++) {
        frontier->table[frontier->nodes[i].table_slot] = 0;
        frontier->tiles[frontier->nodes[i].table_slot] = 0;
    }
    frontier->count = 0;
    frontier->queued = 0;
}

PathNode *frontier_node(Frontier *frontier, int x, int y, bool *is_new)
{
    /* Taken slots lie in runs, so a probe strides far. An odd stride reaches every slot. */
    const int stride = (int)(((uint32_t)y << 16 ^ (uint32_t)x) * 0x9e3779b1U >> 11) | 1;
    int slot = home_slot(frontier, x, y);
    for (; frontier->table[slot] != 0; slot = (slot + stride) & frontier->table_mask) {
        PathNode *node = &frontier->nodes[frontier->table[slot] - 1];
        if (node->x == x && node->y == y) {
            *is_new = false;
            return node;
        }
    }
    REQUIRE(frontier->count < frontier->capacity);
    PathNode *node = &frontier->nodes[frontier->count++];
    frontier->table[slot] = frontier->count;
    frontier->tiles[slot] = tile_key(x, y);
    frontier->costs_to_beat[slot] = INFINITY;
    *node = (PathNode){.x = (int16_t)x,
                       .y = (int16_t)y,
                       .cost = INFINITY,
                       .parent = NODE_NONE,
                       .queue_slot = NODE_NONE,
                       .table_slot = slot};
    *is_new = true;
    return node;
}

unsigned frontier_settled_around(const Frontier *frontier, const PathNode *node)
{
    static const FloatLanes STEPS_M[] = {{(float)M_SQRT2, 1, (float)M_SQRT2}, {1, 0, 1}};
    /* From off its centre, a step may be any length. */
    const float scale = node->is_centred ? 1 : 0;
    unsigned settled = 0;
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
        const int slot = home_slot(frontier, node->x - 1, node->y + row - 1);
        IntLanes tiles;
        memcpy(&tiles, &frontier->tiles[slot], sizeof tiles);
        const IntLanes wanted = tile_key(node->x - 1, node->y + row - 1) + (IntLanes){0, 1, 2};
        const FloatLanes least = node->cost + scale * STEPS_M[row % 2];
        const IntLanes no_better = least >= lanes_load(&frontier->costs_to_beat[slot]);
        settled |= (lanes_bits((tiles == wanted) & no_better) & lanes_first(3)) << 3 * row;
    }
    return settled;
}

static void place(const Frontier *frontier, QueueEntry entry, int slot)
{
    frontier->queue[slot] = entry;
    frontier->nodes[entry.node].queue_slot = slot;
}

void frontier_offer(Frontier *frontier, PathNode *node)
{
    const QueueEntry *queue = frontier->queue;
    frontier->costs_to_beat[node->table_slot] = node->is_centred ? node->cost : INFINITY;
    const QueueEntry rising = {node->estimate, (int)(node - frontier->nodes)};
    int slot = node->queue_slot == NODE_NONE ? frontier->queued++ : node->queue_slot;
    while (slot > 0 && rising.estimate < queue[(slot - 1) / 2].estimate) {
        place(frontier, queue[(slot - 1) / 2], slot);
        slot = (slot - 1) / 2;
    }
    place(frontier, rising, slot);
}

PathNode *frontier_take(Frontier *frontier)
{
    if (frontier->queued == 0) {
        return NULL;
    }
    const QueueEntry *queue = frontier->queue;
    const int queued = --frontier->queued;
    PathNode *best = &frontier->nodes[queue[0].node];
    const QueueEntry sinking = queue[queued];
    int slot = 0;
    for (int child = 1; child < queued; child = 2 * slot + 1) {
        /* Past the last child is the sinking entry, and choosing that ends the loop. */
        child += queue[child + 1].estimate < queue[child].estimate;
        if (sinking.estimate <= queue[child].estimate) {
            break;
        }
        place(frontier, queue[child], slot);
        slot = child;
    }
    place(frontier, sinking, slot);
    best->queue_slot = NODE_NONE;
    best->closed = true;
    frontier->costs_to_beat[best->table_slot] = 0;
    return best;
}
