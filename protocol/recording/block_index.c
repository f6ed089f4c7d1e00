#include "protocol/recording/block_index.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/math/scalar.h"

enum {
    BLOCKS_MAX = 1 << 22, /* 48 days of play. */
    /* How many maps either side of a damaged one are searched for the same map. */
    TWIN_SEARCH_MAPS = 256,
};

#define SPAN_TICKS_MAX (UINT64_C(1) << 32)

static MapSpan *last_map(const BlockIndex *index)
{
    return index->map_count > 0 ? &index->maps[index->map_count - 1] : NULL;
}

static const TickBlock *last_ticks(const BlockIndex *index)
{
    return index->tick_block_count > 0 ? &index->ticks[index->tick_block_count - 1] : NULL;
}

static void add_span(BlockIndex *index, MapSpan span)
{
    while (last_map(index) != NULL && last_map(index)->first_tick > span.first_tick) {
        index->map_count--;
    }
    index->maps =
        memory_reserve(index->maps, &index->map_capacity, index->map_count + 1, sizeof span);
    index->maps[index->map_count++] = span;
}

static bool is_same_map(const MapSpan *a, const MapSpan *b)
{
    return a->stored.header.packed_crc == b->stored.header.packed_crc &&
           a->stored.header.packed_bytes == b->stored.header.packed_bytes;
}

/* A copy says since when its map has held, which settles whatever was presumed in that time. */
static void add_map_copy(BlockIndex *index, MapSpan copy)
{
    while (last_map(index) != NULL && last_map(index)->presumed &&
           last_map(index)->first_tick >= copy.first_tick) {
        index->map_count--;
    }
    MapSpan *last = last_map(index);
    if (last == NULL || last->presumed || !is_same_map(last, &copy)) {
        add_span(index, copy);
    } else if (!last->whole) {
        last->stored = copy.stored;
        last->whole = copy.whole;
    }
}

static void note_unreadable_bytes(BlockIndex *index)
{
    MapSpan span = last_map(index) != NULL ? *last_map(index) : (MapSpan){0};
    span.first_tick = index->end_tick;
    span.on_beat |= !span.presumed;
    span.presumed = true;
    add_span(index, span);
    index->damaged = true;
}

static void note_key_block(BlockIndex *index, Tick tick)
{
    if (last_map(index) == NULL) {
        note_unreadable_bytes(index);
    }
    MapSpan *map = last_map(index);
    if (index->beat_tick != 0 && index->beat_tick <= map->first_tick) {
        map->on_beat &= (tick - index->beat_tick) % KEY_INTERVAL_TICKS == 0;
    }
    index->beat_tick = tick;
}

static void add_ticks(BlockIndex *index, StoredBlock stored, bool whole)
{
    Tick tick = stored.header.first_tick;
    bool is_first = index->end_tick == 0;
    if (stored.header.tick_count == 0 ||
        (!is_first && (tick < index->end_tick || tick - index->first_tick > SPAN_TICKS_MAX))) {
        index->damaged = true;
        return;
    }
    const TickBlock *last = last_ticks(index);
    bool is_key = stored.header.kind == BLOCK_KEY_TICKS;
    bool follows = last != NULL && tick == block_end_tick(&last->stored.header);
    bool playable = whole && (is_key || (follows && last_map(index)->first_tick < tick));
    index->damaged |= !playable || (last != NULL && !follows);
    if (is_key) {
        note_key_block(index, tick);
    }
    if (playable) {
        TickBlock block = {.stored = stored,
                           .key_block = is_key ? index->tick_block_count : last->key_block};
        index->ticks = memory_reserve(index->ticks, &index->tick_block_capacity,
                                      index->tick_block_count + 1, sizeof block);
        index->ticks[index->tick_block_count++] = block;
    }
    index->first_tick = is_first ? tick : index->first_tick;
    index->end_tick = block_end_tick(&stored.header);
}

static void add_block(BlockIndex *index, StoredBlock stored, BlockHealth health)
{
    index->damaged |= health != BLOCK_INTACT;
    MapSpan span = {.stored = stored, .whole = health != BLOCK_BROKEN};
    switch (stored.header.kind) {
    case BLOCK_MAP:
        span.first_tick = index->beat_tick = index->end_tick;
        add_span(index, span);
        break;
    case BLOCK_MAP_COPY:
        span.first_tick = stored.header.first_tick;
        add_map_copy(index, span);
        break;
    case BLOCK_KEY_TICKS:
    case BLOCK_TICKS:
        add_ticks(index, stored, span.whole);
        break;
    case BLOCK_END:
        index->has_end = true;
        break;
    default:
        break;
    }
}

/* Then nothing of the match was among the bytes that were skipped before it. */
static bool follows_on(const BlockIndex *index, const BlockHeader *header)
{
    return header->kind == BLOCK_TICKS && header->first_tick == index->end_tick;
}

static void add_blocks(BlockIndex *index)
{
    BlockWalk walk = block_walk_start(&index->source);
    for (int count = 0; count < BLOCKS_MAX && !index->has_end && block_walk_next(&walk); count++) {
        if (walk.skipped && !follows_on(index, &walk.block.header)) {
            note_unreadable_bytes(index);
        }
        index->damaged |= walk.skipped;
        add_block(index, walk.block, walk.health);
    }
    index->damaged |= walk.skipped;
}

/* A rotation comes back to its maps. */
static void borrow_twin(BlockIndex *index, int map)
{
    MapSpan *span = &index->maps[map];
    int end = min_int(map + TWIN_SEARCH_MAPS, index->map_count);
    for (int i = max_int(map - TWIN_SEARCH_MAPS, 0); i < end && !span->whole; i++) {
        if (index->maps[i].whole && is_same_map(&index->maps[i], span)) {
            span->stored = index->maps[i].stored;
            span->whole = true;
        }
    }
}

bool block_index_open(BlockIndex *index, ByteSource *bytes, Error *error)
{
    *index = (BlockIndex){0};
    if (!block_source_open(&index->source, bytes, error)) {
        return false;
    }
    index->damaged = index->source.header_damaged;
    add_blocks(index);
    for (int map = 0; map < index->map_count; map++) {
        borrow_twin(index, map);
    }
    return true;
}

void block_index_close(BlockIndex *index)
{
    block_source_close(&index->source);
    free(index->ticks);
    free(index->maps);
}

int block_index_map_at(const BlockIndex *index, Tick tick)
{
    int low = 0;
    int high = index->map_count;
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        *(index->maps[middle].first_tick <= tick ? &low : &high) = middle;
    }
    return low;
}
