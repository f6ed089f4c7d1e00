/* What a transport has to send, kept until its flush, so that an unreliable packet and what ENet
 * has for the same peer share one datagram, and many datagrams one system call. Private to this
 * folder. */
#pragma once

#include "protocol/transport/enet/fast_path.h"
#include "protocol/transport/enet/udp_socket.h"
#include "protocol/transport/transport.h"

typedef struct SendQueue SendQueue;

typedef struct {
    PeerId peer; /* PEER_NONE shares no datagram. */
    uint32_t connection;
    Address address;
    uint32_t from_ip;
    size_t datagram_bytes_max;
} Addressee;

SendQueue *send_queue_create(int peer_limit);
void send_queue_destroy(SendQueue *queue);

void send_queue_add_packet(SendQueue *queue, const Addressee *addressee, FastHeader header,
                           const void *data, size_t size);

/* A datagram of ENet's. */
void send_queue_add_rider(SendQueue *queue, const Addressee *addressee, const struct iovec *parts,
                          size_t part_count);

void send_queue_flush(SendQueue *queue, ENetSocket socket, Workers *workers,
                      TransportCounters *counters);
