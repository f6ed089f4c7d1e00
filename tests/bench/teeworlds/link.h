/* A connection to a Teeworlds 0.7 server. It is for loopback only, so it never sends again. */
#pragma once

#include "tests/bench/teeworlds/huffman.h"
#include "tests/bench/teeworlds/message.h"

typedef struct {
    const Huffman *code;
    int socket;
    uint8_t server_token[4];
    int reliable_sent;
    int reliable_received;
    Message unread;     /* The body of the latest datagram. */
    int received_bytes; /* UDP payload. */
} Link;

/* Waits for the server to accept. False if it refuses, or is silent for a second. */
bool link_open(Link *link, const Huffman *code, int port);

void link_send(Link *link, const Message *message, bool is_reliable);

/* False if none is waiting. */
bool link_receive(Link *link, Message *message);
