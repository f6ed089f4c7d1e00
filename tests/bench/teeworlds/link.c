#include "tests/bench/teeworlds/link.h"

#include <arpa/inet.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>

#include "shared/base/require.h"

enum {
    HEADER_BYTES = 7, /* Flags and acknowledgement, count of messages, the receiver's token. */
    IS_CONTROL = 0x04,
    IS_COMPRESSED = 0x10,
    IS_RELIABLE = 0x40, /* In a message's own header. */
    SEQUENCES = 1024,
    GREETING_BYTES = 513, /* The server ignores a stranger who sends less. */
    PATIENCE_MS = 1000,
};

typedef enum { CONTROL_CONNECT = 1, CONTROL_ACCEPT = 2, CONTROL_TOKEN = 5 } Control;

static Message start_datagram(const Link *link, bool is_control)
{
    Message datagram = {0};
    message_put_byte(&datagram, (is_control ? IS_CONTROL : 0) | link->reliable_received >> 8);
    message_put_byte(&datagram, link->reliable_received);
    message_put_byte(&datagram, is_control ? 0 : 1);
    for (size_t i = 0; i < sizeof link->server_token; i++) {
        message_put_byte(&datagram, link->server_token[i]);
    }
    return datagram;
}

/* Leaves the body in `unread`, and returns the flags, or -1 if nothing was waiting. */
static int receive_datagram(Link *link)
{
    uint8_t datagram[MESSAGE_BYTES_MAX];
    const int size = (int)recv(link->socket, datagram, sizeof datagram, MSG_DONTWAIT);
    if (size < HEADER_BYTES) {
        return -1;
    }
    link->received_bytes += size;
    Message *body = &link->unread;
    *body = (Message){.size = size - HEADER_BYTES};
    if (datagram[0] & IS_COMPRESSED) {
        body->size = huffman_expand(link->code, datagram + HEADER_BYTES, body->size, body->data,
                                    MESSAGE_BYTES_MAX);
    } else {
        memcpy(body->data, datagram + HEADER_BYTES, (size_t)body->size);
    }
    return body->size < 0 ? -1 : datagram[0];
}

/* Our own token is the zeros that follow the question. */
static bool greet(Link *link, Control question, Control answer)
{
    Message datagram = start_datagram(link, true);
    message_put_byte(&datagram, question);
    (void)send(link->socket, datagram.data, HEADER_BYTES + GREETING_BYTES, 0);
    return poll(&(struct pollfd){.fd = link->socket, .events = POLLIN}, 1, PATIENCE_MS) == 1 &&
           receive_datagram(link) == IS_CONTROL && message_take_byte(&link->unread) == (int)answer;
}

bool link_open(Link *link, const Huffman *code, int port)
{
    *link = (Link){.code = code,
                   .socket = socket(AF_INET, SOCK_DGRAM, 0),
                   .server_token = {0xff, 0xff, 0xff, 0xff}};
    const struct sockaddr_in server = {.sin_family = AF_INET,
                                       .sin_port = htons((uint16_t)port),
                                       .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    REQUIRE(link->socket >= 0);
    if (connect(link->socket, (const struct sockaddr *)&server, sizeof server) != 0 ||
        !greet(link, CONTROL_TOKEN, CONTROL_TOKEN)) {
        return false;
    }
    for (size_t i = 0; i < sizeof link->server_token; i++) {
        link->server_token[i] = (uint8_t)message_take_byte(&link->unread);
    }
    return greet(link, CONTROL_CONNECT, CONTROL_ACCEPT);
}

void link_send(Link *link, const Message *message, bool is_reliable)
{
    Message datagram = start_datagram(link, false);
    message_put_byte(&datagram, (is_reliable ? IS_RELIABLE : 0) | message->size / 64);
    message_put_byte(&datagram, message->size % 64);
    if (is_reliable) {
        REQUIRE(link->reliable_sent < UINT8_MAX); /* Only joining needs any. */
        message_put_byte(&datagram, ++link->reliable_sent);
    }
    for (int i = 0; i < message->size; i++) {
        message_put_byte(&datagram, message->data[i]);
    }
    (void)send(link->socket, datagram.data, (size_t)datagram.size, 0);
}

/* False for one that is cut short, or reliable and out of turn. */
static bool take_message(Link *link, Message *message)
{
    const int first = message_take_byte(&link->unread);
    const int second = message_take_byte(&link->unread);
    const int expected = (link->reliable_received + 1) % SEQUENCES;
    const bool is_reliable = first & IS_RELIABLE;
    const int sequence = is_reliable ? second / 64 * 256 + message_take_byte(&link->unread) : -1;
    *message = (Message){0};
    while (message->size < first % 64 * 64 + second % 64 && !link->unread.overrun) {
        message_put_byte(message, message_take_byte(&link->unread));
    }
    if (link->unread.overrun || (is_reliable && sequence != expected)) {
        return false;
    }
    link->reliable_received = is_reliable ? sequence : link->reliable_received;
    return true;
}

bool link_receive(Link *link, Message *message)
{
    for (;;) {
        while (link->unread.bytes_read < link->unread.size) {
            if (take_message(link, message)) {
                return true;
            }
        }
        const int flags = receive_datagram(link);
        if (flags < 0) {
            return false;
        }
        if (flags & IS_CONTROL) {
            link->unread = (Message){0};
        }
    }
}
