/* A recording on disk, as the list of its blocks that can be played. Private to this folder. */
#pragma once

#include "protocol/recording/block_source.h"

typedef struct {
    StoredBlock stored;
    int key_block; /* The index of the BLOCK_KEY_TICKS that it goes on from, which may be itself. */
    bool lost;     /* Its checksums are good, but it has turned out not to decode. */
} TickBlock;

/* The map of all ticks from `first_tick` until the next span's. */
typedef struct {
    Tick first_tick;
    StoredBlock stored;
    bool whole; /* Otherwise no good copy of it is left. */
    /* It follows bytes so damaged that a change of map may be among them. `stored` is then the map
     * from before, and `on_beat` says that key blocks still come at the times that it set. */
    bool presumed;
    bool on_beat;
} MapSpan;

typedef struct {
    BlockSource source;
    TickBlock *ticks; /* In order. Only a key block may follow a gap. */
    int tick_block_count;
    int tick_block_capacity;
    MapSpan *maps; /* In order. There is one for every tick. */
    int map_count;
    int map_capacity;
    /* Of all blocks of ticks whose header is good, whether or not they can be played. */
    Tick first_tick;
    Tick end_tick;
    Tick beat_tick; /* Of the last key block or map, while the file is being walked. */
    bool has_end;
    bool damaged;
} BlockIndex;

/* Checks every block's checksums, and decompresses none. */
bool block_index_open(BlockIndex *index, ByteSource *bytes, Error *error);
void block_index_close(BlockIndex *index);

int block_index_map_at(const BlockIndex *index, Tick tick);
