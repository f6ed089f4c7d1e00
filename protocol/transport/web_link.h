/* A browser's connection, at either end: one WebSocket, and a data channel once that opens. This
 * frames what they carry, measures the round trip, and chooses which of them takes snapshots and
 * inputs. It has no I/O, so the page and the server both run it. */
#pragma once

#include "protocol/transport/transport.h"

enum {
    WEB_HEADER_BYTES = 1,
    WEB_UNRELIABLE_BYTES_MAX = 1120, /* With DTLS's and SCTP's headers, it fills a datagram. */
};

typedef enum {
    CARRIER_STREAM,
    CARRIER_IDLE_STREAM, /* Dropped if anything is waiting to leave. */
    CARRIER_DATAGRAM,
} Carrier;

typedef void WebFrameSender(void *context, Carrier carrier, uint8_t header, const void *body,
                            size_t size);

typedef struct {
    WebFrameSender *send;
    void *context;
    bool channel_is_open; /* The owner keeps these two current. */
    bool is_hidden;       /* Asks the other end to drop most of its unreliable messages. */

    uint64_t heard_ns;
    uint64_t hears_datagrams_until_ns;
    uint64_t is_heard_until_ns; /* The other end has said that our datagrams reach it. */
    uint64_t datagram_ping_ns;
    uint64_t stream_ping_ns;
    uint64_t unreliable_sent_ns;
    bool awaits_stream_pong;
    bool peer_is_hidden;
    float round_trip_ms;
} WebLink;

WebLink web_link_make(WebFrameSender *send, void *context, uint64_t now_ns);

void web_link_send(WebLink *link, uint64_t now_ns, Channel channel, const void *data, size_t size);

void web_link_say_goodbye(WebLink *link, uint32_t reason);

/* Safe for any bytes. True if the frame is an event for the caller, whose `peer` is left alone. */
bool web_link_take(WebLink *link, uint64_t now_ns, Carrier carrier, const uint8_t *frame,
                   size_t size, TransportEvent *event);

/* Call it once what has arrived is taken. False if the other end has fallen silent. */
bool web_link_maintain(WebLink *link, uint64_t now_ns);

/* All but the address and the queue. */
PeerInfo web_link_info(const WebLink *link, uint64_t now_ns);
