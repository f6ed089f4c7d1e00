/* Expands Teeworlds' datagrams, whose code is fixed by a weight for each byte value. */
#pragma once

#include <stdint.h>

enum { HUFFMAN_BYTES = 256, HUFFMAN_NODES = 2 * HUFFMAN_BYTES + 1 };

typedef struct {
    int children[HUFFMAN_NODES][2]; /* The bytes, the end mark, then branches up to the root. */
} Huffman;

Huffman huffman_make(const int weights[HUFFMAN_BYTES]);

/* Returns the expanded size, or -1 if there is no end mark or no room. */
int huffman_expand(const Huffman *code, const uint8_t *in, int size, uint8_t *out, int capacity);
