#include "protocol/transport/web/websocket.h"

#include <arpa/inet.h>
#include <errno.h>
#include <limits.h>
#include <netinet/tcp.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>
#include <wslay/wslay.h>

#include "protocol/transport/socket_address.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

/* RFC 6455 fixes both. */
#define ACCEPT_SUFFIX "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
enum { KEY_LENGTH = 24 };

/* The kernel refuses more while it holds this much unsent, so a backlog shows here. */
enum { UNSENT_BYTES_MAX = 4096 };

typedef enum { STAGE_CONNECTING, STAGE_AWAITING_ANSWER, STAGE_OPEN } Stage;

struct WebSocket {
    UpgradedSocket socket;
    Stage stage;
    Address server;
    wslay_event_context_ptr frames;
    WebSocketReceiver *receiver;
    void *context;
    size_t budget;
    int frames_begun;
};

bool websocket_accept_key(const char *key, char accept[WEBSOCKET_ACCEPT_BYTES])
{
    if (strlen(key) != KEY_LENGTH) {
        return false;
    }
    char joined[KEY_LENGTH + sizeof ACCEPT_SUFFIX];
    (void)snprintf(joined, sizeof joined, "%s" ACCEPT_SUFFIX, key);
    uint8_t digest[SHA_DIGEST_LENGTH];
    SHA1((const uint8_t *)joined, strlen(joined), digest);
    EVP_EncodeBlock((uint8_t *)accept, digest, sizeof digest);
    return true;
}

static ssize_t refuse(wslay_event_context_ptr frames, bool for_now)
{
    wslay_event_set_error(frames, for_now ? WSLAY_ERR_WOULDBLOCK : WSLAY_ERR_CALLBACK_FAILURE);
    return -1;
}

static ssize_t on_read(wslay_event_context_ptr frames, uint8_t *buffer, size_t size, int flags,
                       void *context)
{
    (void)flags;
    WebSocket *websocket = context;
    if (websocket->budget == 0) {
        return refuse(frames, true);
    }
    const size_t wanted = size < websocket->budget ? size : websocket->budget;
    const ssize_t count = recv(websocket->socket.socket, buffer, wanted, MSG_DONTWAIT);
    /* A short read has drained the socket, which saves asking again. */
    websocket->budget = count == (ssize_t)wanted ? websocket->budget - wanted : 0;
    return count > 0 ? count : refuse(frames, count < 0 && errno == EAGAIN);
}

static ssize_t on_write(wslay_event_context_ptr frames, const uint8_t *data, size_t size, int flags,
                        void *context)
{
    const WebSocket *websocket = context;
    const int more = flags & WSLAY_MSG_MORE ? MSG_MORE : 0;
    const ssize_t count =
        send(websocket->socket.socket, data, size, MSG_DONTWAIT | MSG_NOSIGNAL | more);
    return count >= 0 ? count : refuse(frames, errno == EAGAIN);
}

static int on_mask(wslay_event_context_ptr frames, uint8_t *mask, size_t size, void *context)
{
    (void)frames;
    (void)context;
    randombytes_buf(mask, size);
    return 0;
}

static void on_frame(wslay_event_context_ptr frames,
                     const struct wslay_event_on_frame_recv_start_arg *frame, void *context)
{
    (void)frames;
    (void)frame;
    ((WebSocket *)context)->frames_begun++;
}

static void on_message(wslay_event_context_ptr frames,
                       const struct wslay_event_on_msg_recv_arg *message, void *context)
{
    (void)frames;
    const WebSocket *websocket = context;
    if (message->opcode == WSLAY_BINARY_FRAME) {
        websocket->receiver(websocket->context, message->msg, message->msg_length);
    }
}

static WebSocket *create(WebSocket model, size_t message_bytes_max)
{
    static const struct wslay_event_callbacks callbacks = {
        .recv_callback = on_read,
        .send_callback = on_write,
        .genmask_callback = on_mask,
        .on_frame_recv_start_callback = on_frame,
        .on_msg_recv_callback = on_message,
    };
    WebSocket *websocket = NEW(WebSocket);
    *websocket = model;
    const int failure =
        model.stage == STAGE_OPEN
            ? wslay_event_context_server_init(&websocket->frames, &callbacks, websocket)
            : wslay_event_context_client_init(&websocket->frames, &callbacks, websocket);
    REQUIRE(failure == 0);
    wslay_event_config_set_max_recv_msg_length(websocket->frames, message_bytes_max);
    (void)setsockopt(model.socket.socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    (void)setsockopt(model.socket.socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){UNSENT_BYTES_MAX},
                     sizeof(int));
    return websocket;
}

WebSocket *websocket_serve(UpgradedSocket socket, size_t message_bytes_max,
                           WebSocketReceiver *receiver, void *context)
{
    return create((WebSocket){socket, STAGE_OPEN, .receiver = receiver, .context = context},
                  message_bytes_max);
}

WebSocket *websocket_dial(Address server, size_t message_bytes_max, WebSocketReceiver *receiver,
                          void *context)
{
    const int own = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (own < 0) {
        return NULL;
    }
    const struct sockaddr_in place = address_to_socket(server);
    (void)connect(own, (const struct sockaddr *)&place, sizeof place); /* The first send tells. */
    return create(
        (WebSocket){
            {.socket = own}, STAGE_CONNECTING, server, .receiver = receiver, .context = context},
        message_bytes_max);
}

void websocket_destroy(WebSocket *websocket)
{
    if (websocket == NULL) {
        return;
    }
    /* Closing with anything unread resets the connection, and the goodbye may then be lost. */
    (void)recv(websocket->socket.socket, NULL, INT_MAX, MSG_DONTWAIT | MSG_TRUNC);
    if (websocket->socket.release != NULL) {
        websocket->socket.release(websocket->socket.owner);
    } else {
        close(websocket->socket.socket);
    }
    wslay_event_context_free(websocket->frames);
    free(websocket);
}

int websocket_socket(const WebSocket *websocket)
{
    return websocket->socket.socket;
}

bool websocket_is_open(const WebSocket *websocket)
{
    return websocket->stage == STAGE_OPEN;
}

static bool ask_to_upgrade(WebSocket *websocket)
{
    char request[256];
    const int length = snprintf(request, sizeof request,
                                "GET /ws HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\n"
                                "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                                "Sec-WebSocket-Key: c2lnaHRsaW5lIHNvYWsgIQ==\r\n\r\n",
                                address_text(websocket->server).text);
    const ssize_t sent = send(websocket->socket.socket, request, (size_t)length, MSG_NOSIGNAL);
    websocket->stage = sent == length ? STAGE_AWAITING_ANSWER : STAGE_CONNECTING;
    return sent == length || (sent < 0 && errno == EAGAIN);
}

/* It takes the headers alone, and leaves the frames behind them in the socket. */
static bool take_answer(WebSocket *websocket)
{
    static const char switching[] = "HTTP/1.1 101 ";
    char answer[1024] = "";
    const ssize_t count = recv(websocket->socket.socket, answer, sizeof answer - 1, MSG_PEEK);
    const char *end = strstr(answer, "\r\n\r\n");
    if (end == NULL) {
        return count > 0 || (count < 0 && errno == EAGAIN);
    }
    websocket->stage = STAGE_OPEN;
    return recv(websocket->socket.socket, answer, (size_t)(end - answer) + 4, 0) > 0 &&
           strncmp(answer, switching, strlen(switching)) == 0;
}

int websocket_read(WebSocket *websocket, size_t budget)
{
    if (websocket->stage != STAGE_OPEN) {
        const bool sound = websocket->stage == STAGE_CONNECTING ? ask_to_upgrade(websocket)
                                                                : take_answer(websocket);
        return sound ? 0 : -1;
    }
    websocket->budget = budget;
    websocket->frames_begun = 0;
    const bool sound =
        wslay_event_recv(websocket->frames) == 0 && wslay_event_want_read(websocket->frames);
    return sound ? websocket->frames_begun : -1;
}

void websocket_queue(WebSocket *websocket, bool is_text, const void *data, size_t size)
{
    const struct wslay_event_msg message = {is_text ? WSLAY_TEXT_FRAME : WSLAY_BINARY_FRAME, data,
                                            size};
    (void)wslay_event_queue_msg(websocket->frames, &message); /* It fails only once closed. */
}

void websocket_flush(WebSocket *websocket)
{
    if (websocket->stage == STAGE_OPEN && wslay_event_want_write(websocket->frames)) {
        (void)wslay_event_send(websocket->frames); /* The next read reports a broken socket. */
    }
}

void websocket_finish(WebSocket *websocket)
{
    (void)setsockopt(websocket->socket.socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){INT_MAX},
                     sizeof(int));
    websocket_flush(websocket);
    (void)wslay_event_queue_close(websocket->frames, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
    websocket_flush(websocket);
}

size_t websocket_backlog(const WebSocket *websocket)
{
    enum { MESSAGE_OVERHEAD_BYTES = 64 }; /* Or empty pongs could pile up for nothing. */
    return wslay_event_get_queued_msg_length(websocket->frames) +
           MESSAGE_OVERHEAD_BYTES * wslay_event_get_queued_msg_count(websocket->frames);
}
