/* A tick as most packets carry it: its low 16 bits. */
#pragma once

#include "protocol/messages/bits.h"
#include "shared/game/units.h"

enum { SHORT_TICK_BITS = 16 };

/* The tick with those low bits that is nearest to `near`, and not before tick 0. */
static inline Tick short_tick_widen(uint16_t low, Tick near)
{
    int16_t ahead = (int16_t)(uint16_t)(low - near);
    return ahead < 0 && (Tick)-ahead > near ? low : near + (Tick)(int64_t)ahead;
}

static inline void short_tick_write(BitWriter *writer, Tick tick)
{
    bits_write(writer, (uint16_t)tick, SHORT_TICK_BITS);
}

static inline Tick short_tick_read(BitReader *reader, Tick near)
{
    return short_tick_widen((uint16_t)bits_read(reader, SHORT_TICK_BITS), near);
}
