/* The transport that serves browsers. An HTTP server hands it each WebSocket, and it borrows the
 * game's UDP port for the data channels. It must be polled after that port's own transport. */
#pragma once

#include "protocol/transport/transport.h"
#include "protocol/transport/web/websocket.h"

enum {
    WEB_MESSAGE_BYTES_MAX = 4096, /* From a client. */
    WEB_CANDIDATES_MAX = 3,
};

/* `greeting`, which is borrowed, is each connection's first message, as text. `udp` is a UDP
 * transport. NULL on failure. */
Transport *web_listener_create(TransportOptions options, Transport *udp, const char *greeting,
                               Error *error);

/* A WebSocket that has just been upgraded. */
typedef struct {
    UpgradedSocket socket;
    Address address;
    Host candidates[WEB_CANDIDATES_MAX]; /* Where it may try our UDP port. HOST_ANY is none. */
} WebCaller;

/* With no slot free, it takes that of a connection which has not been admitted, or else closes. */
void web_listener_adopt(Transport *transport, const WebCaller *caller);

/* Readable when there is something to poll for. */
int web_listener_descriptor(const Transport *transport);
