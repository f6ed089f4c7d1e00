/* Plays on a Teeworlds 0.7 server on loopback.
 *
 *   teeworlds-clients PORT CLIENTS SECONDS WEIGHT...
 *
 * The 256 weights are those of the server's Huffman code. Prints "playing" after a warm-up, and
 * SECONDS later a line of JSON for each client, with what it received in that time. */
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

#include "shared/base/require.h"
#include "shared/base/text.h"
#include "tests/bench/teeworlds/player.h"

enum {
    CLIENTS_MAX = 16,
    SECONDS_MAX = 300,
    WARM_UP_S = 4, /* The server's memory grows until it holds 3 s of snapshots. */
    FIRST_WEIGHT = 4,
};

static void play(Player *players, int count, int seconds)
{
    const uint64_t start_ns = uv_hrtime();
    for (int tick = 1; tick <= seconds * PLAYER_TICK_HZ; tick++) {
        const uint64_t deadline_ns = start_ns + (uint64_t)tick * 1000000000 / PLAYER_TICK_HZ;
        const uint64_t now_ns = uv_hrtime();
        if (now_ns < deadline_ns) {
            uv_sleep((unsigned)((deadline_ns - now_ns) / 1000000 + 1));
        }
        for (int i = 0; i < count; i++) {
            player_tick(&players[i]);
        }
    }
}

static void measure(Player *players, int count, int seconds)
{
    for (int i = 0; i < count; i++) {
        players[i].counts = (PlayerCounts){0};
        players[i].link.received_bytes = 0;
    }
    REQUIRE(puts("playing") >= 0 && fflush(stdout) == 0);
    play(players, count, seconds);
    for (int i = 0; i < count; i++) {
        const PlayerCounts *counts = &players[i].counts;
        printf("{\"bytes\":%d,\"snapshots\":%d,\"deltas\":%d,\"moves\":%d,\"shots\":%d,"
               "\"misread\":%d}\n",
               players[i].link.received_bytes, counts->snapshots, counts->deltas, counts->moves,
               counts->shots, counts->misread);
    }
}

static _Noreturn void exit_with_usage(void)
{
    (void)fprintf(stderr, "usage: teeworlds-clients PORT CLIENTS SECONDS WEIGHT...\n");
    exit(2);
}

static int whole_number(const char *text, int most)
{
    double number = 0;
    if (!text_to_number(text, &number) || number < 1 || number > most) {
        exit_with_usage();
    }
    return (int)number;
}

int main(int argc, char **argv)
{
    if (argc != FIRST_WEIGHT + HUFFMAN_BYTES) {
        exit_with_usage();
    }
    const int port = whole_number(argv[1], UINT16_MAX);
    const int count = whole_number(argv[2], CLIENTS_MAX);
    const int seconds = whole_number(argv[3], SECONDS_MAX);
    int weights[HUFFMAN_BYTES];
    for (int i = 0; i < HUFFMAN_BYTES; i++) {
        weights[i] = whole_number(argv[FIRST_WEIGHT + i], INT32_MAX);
    }
    const Huffman code = huffman_make(weights);

    Player players[CLIENTS_MAX];
    for (int i = 0; i < count; i++) {
        if (!player_connect(&players[i], &code, port, (uint64_t)i)) {
            (void)fprintf(stderr, "The server did not accept client %d\n", i + 1);
            return 1;
        }
    }
    play(players, count, WARM_UP_S);
    measure(players, count, seconds);
    return 0;
}
