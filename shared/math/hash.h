/* A running 64-bit hash, for telling states apart. Fast and portable; not for secrets. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define HASH_START UINT64_C(0x243f6a8885a308d3)

/* Each step can be undone, so a change in any one value always changes the result. */
static inline uint64_t hash_u64(uint64_t hash, uint64_t value)
{
    uint64_t mixed = (hash ^ value) * 0x9e3779b97f4a7c15u;
    mixed = (mixed ^ (mixed >> 32)) * 0xbf58476d1ce4e5b9u;
    return (mixed ^ (mixed >> 29)) + 1;
}

static inline uint64_t hash_float(uint64_t hash, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return hash_u64(hash, bits);
}

static inline uint64_t hash_double(uint64_t hash, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return hash_u64(hash, bits);
}

/* A struct hashed this way must have no padding. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
