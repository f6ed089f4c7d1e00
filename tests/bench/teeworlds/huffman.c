#include "tests/bench/teeworlds/huffman.h"

enum { END_MARK = HUFFMAN_BYTES, ROOT = HUFFMAN_NODES - 1 };

/* Adds its weight to `parent`. The server gives a tie to the later node, so we must too. */
static int adopt_lightest(int64_t *weights, int parent)
{
    int lightest = 0;
    for (int node = 1; node < parent; node++) {
        if (weights[node] <= weights[lightest]) {
            lightest = node;
        }
    }
    weights[parent] += weights[lightest];
    weights[lightest] = INT64_MAX;
    return lightest;
}

Huffman huffman_make(const int weights[HUFFMAN_BYTES])
{
    int64_t node_weights[HUFFMAN_NODES] = {[END_MARK] = 1};
    for (int byte = 0; byte < HUFFMAN_BYTES; byte++) {
        node_weights[byte] = weights[byte];
    }
    Huffman code = {0};
    for (int branch = END_MARK + 1; branch <= ROOT; branch++) {
        code.children[branch][0] = adopt_lightest(node_weights, branch);
        code.children[branch][1] = adopt_lightest(node_weights, branch);
    }
    return code;
}

int huffman_expand(const Huffman *code, const uint8_t *in, int size, uint8_t *out, int capacity)
{
    int node = ROOT;
    int length = 0;
    for (int bit = 0; bit < 8 * size && length < capacity; bit++) {
        node = code->children[node][in[bit / 8] >> bit % 8 & 1];
        if (node == END_MARK) {
            return length;
        }
        if (node < END_MARK) {
            out[length++] = (uint8_t)node;
            node = ROOT;
        }
    }
    return -1;
}
