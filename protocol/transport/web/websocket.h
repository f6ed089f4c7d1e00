/* One WebSocket on a non-blocking socket, through wslay. */
#pragma once

#include <stddef.h>

#include "protocol/transport/address.h"

enum { WEBSOCKET_ACCEPT_BYTES = 29 };

typedef struct WebSocket WebSocket;

/* Is given each binary message. */
typedef void WebSocketReceiver(void *context, const uint8_t *data, size_t size);

/* A socket whose HTTP upgrade is done. `release` closes it. */
typedef struct {
    int socket;
    void (*release)(void *owner);
    void *owner;
} UpgradedSocket;

/* The value of Sec-WebSocket-Accept. False if `key` is no Sec-WebSocket-Key. */
bool websocket_accept_key(const char *key, char accept[WEBSOCKET_ACCEPT_BYTES]);

WebSocket *websocket_serve(UpgradedSocket socket, size_t message_bytes_max,
                           WebSocketReceiver *receiver, void *context);

/* Connects to /ws. NULL if the system has no socket to give. */
WebSocket *websocket_dial(Address server, size_t message_bytes_max, WebSocketReceiver *receiver,
                          void *context);

/* Accepts NULL. */
void websocket_destroy(WebSocket *websocket);

int websocket_socket(const WebSocket *websocket);

/* False while one that was dialled awaits the server's answer. */
bool websocket_is_open(const WebSocket *websocket);

/* Reads no more than `budget` bytes. Returns how many frames began, or -1 once it has ended. */
int websocket_read(WebSocket *websocket, size_t budget);

void websocket_queue(WebSocket *websocket, bool is_text, const void *data, size_t size);

/* Writes what the socket will take. */
void websocket_flush(WebSocket *websocket);

/* Hands the kernel all that it will take, backlog or not, and says that it is the end. */
void websocket_finish(WebSocket *websocket);

/* What is queued here. */
size_t websocket_backlog(const WebSocket *websocket);
