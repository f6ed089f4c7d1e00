#include "server/admin/remote_client.h"

#include <string.h>
#include <uv.h>

#include "protocol/secure/secure_transport.h"
#include "protocol/session/admin_link.h"
#include "protocol/transport/enet/resolver.h"
#include "protocol/transport/enet/udp_transport.h"
#include "server/admin/command_queue.h"
#include "shared/base/rate_limiter.h"
#include "shared/base/text.h"

enum { POLL_MS = 2 };

#define LOGIN_DEADLINE_NS (5 * SECOND_NS)

typedef struct {
    Transport *transport;
    PeerId peer;
    AdminLink admin;
    Buffer *reply;
    bool has_sent;
    bool is_answered;
    bool has_ended;
    Refusal reason;
} Exchange;

bool remote_call_is_meant(const char *target)
{
    return strchr(target, ':') != NULL && strchr(target, '/') == NULL && !file_exists(target);
}

static void send_message(void *context, const Message *message)
{
    const Exchange *exchange = context;
    uint8_t bytes[MESSAGE_BYTES_MAX];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    message_write(&writer, message);
    transport_send(exchange->transport, exchange->peer, CHANNEL_RELIABLE, bytes,
                   bits_written_bytes(&writer));
}

/* Another machine's bytes are bound for a terminal. */
static void take_reply(void *context, const char *text, size_t length, bool is_last)
{
    Exchange *exchange = context;
    for (size_t i = 0; i < length && exchange->reply->length < 2 * REMOTE_REPLY_BYTES_MAX; i++) {
        const bool is_control = (unsigned char)text[i] < ' ' && text[i] != '\n';
        buffer_add(exchange->reply, is_control ? "?" : &text[i], 1);
    }
    exchange->is_answered = is_last;
}

static void take_event(Exchange *exchange, const RemoteCall *call, const TransportEvent *event)
{
    if (event->kind == TRANSPORT_CONNECTED) {
        admin_link_log_in(&exchange->admin, call->admin_password);
    } else if (event->kind == TRANSPORT_DISCONNECTED) {
        exchange->has_ended = true;
        exchange->reason = event->reason < REFUSAL_COUNT ? (Refusal)event->reason : REFUSAL_COUNT;
    } else if (event->channel == CHANNEL_RELIABLE) {
        BitReader reader = bit_reader(event->data, event->size);
        for (Message message; message_read(&reader, &message);) {
            (void)admin_link_take(&exchange->admin, &message);
        }
    }
}

static void converse(Exchange *exchange, const RemoteCall *call)
{
    const uint64_t deadline_ns = uv_hrtime() + LOGIN_DEADLINE_NS;
    while (!exchange->is_answered && !exchange->has_ended &&
           exchange->admin.phase != ADMIN_REFUSED &&
           (exchange->has_sent || uv_hrtime() < deadline_ns)) {
        for (TransportEvent event; transport_poll(exchange->transport, uv_hrtime(), &event);) {
            take_event(exchange, call, &event);
        }
        exchange->has_sent =
            exchange->has_sent || admin_link_command(&exchange->admin, call->command);
        transport_flush(exchange->transport, uv_hrtime());
        uv_sleep(POLL_MS);
    }
    if (!exchange->has_ended) {
        transport_disconnect(exchange->transport, exchange->peer, REFUSAL_LEFT);
        transport_flush(exchange->transport, uv_hrtime());
    }
}

static bool judge(const Exchange *exchange, const RemoteCall *call, Error *error)
{
    const bool has_obeyed_quit = exchange->has_sent && exchange->reason == REFUSAL_SHUTDOWN &&
                                 text_equal_ignoring_case(call->command, "quit");
    if (exchange->is_answered || has_obeyed_quit) {
        return true;
    }
    if (exchange->admin.phase == ADMIN_REFUSED) {
        return error_set(error, "%s refused the admin login: %s", call->address,
                         refusal_text(exchange->admin.refusal));
    }
    if (exchange->reason == REFUSAL_TIMEOUT) {
        return error_set(error, "no server answers at %s", call->address);
    }
    const bool is_locked =
        exchange->reason == REFUSAL_PASSWORD_NEEDED || exchange->reason == REFUSAL_PASSWORD_WRONG;
    return error_set(error, "%s: %s%s", call->address, refusal_text(exchange->reason),
                     is_locked ? ": give the match's own with --password" : "");
}

bool remote_call(const RemoteCall *call, Buffer *reply, Error *error)
{
    if (!is_set(call->admin_password)) {
        return error_set(error, "calling %s needs --admin-password or $SIGHTLINE_ADMIN_PASSWORD",
                         call->address);
    }
    if (!is_set(call->command) || strlen(call->command) > ADMIN_TEXT_BYTES_MAX) {
        return error_set(error, "a command from afar has 1 to %d bytes", ADMIN_TEXT_BYTES_MAX);
    }
    Address server;
    if (!address_parse(call->address, DEFAULT_PORT, &server, error)) {
        return false;
    }
    Transport *udp = udp_transport_create((TransportOptions){.peer_limit = 1}, NULL, error);
    if (udp == NULL) {
        return false;
    }
    SecureEndpoint *security = secure_endpoint_create(call->password, (SecureHooks){0});
    Exchange exchange = {.transport = secure_transport_create(security, udp), .reply = reply};
    exchange.admin = (AdminLink){&exchange, send_message, take_reply, .phase = ADMIN_LOGGED_OUT};
    exchange.peer = transport_connect(exchange.transport, server, uv_hrtime());
    converse(&exchange, call);
    admin_link_release(&exchange.admin);
    transport_destroy(exchange.transport);
    secure_endpoint_destroy(security);
    transport_destroy(udp);
    return judge(&exchange, call, error);
}
