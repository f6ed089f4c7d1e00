#include "protocol/secure/secure_transport.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "protocol/secure/handshake.h"
#include "protocol/secure/handshake_limiter.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

enum { HANDSHAKE_DEADLINE_MS = 10000 };

struct SecureEndpoint {
    char *password;
    SecureHooks hooks;
    HandshakeLimiter *limiter; /* A server's. */
};

typedef enum { HOST_NOT_ASKED, HOST_IS_OWN, HOST_IS_OTHER } CachedHost;

typedef struct {
    bool in_use;
    Handshake handshake;
    uint64_t since_ns;
    CachedHost origin;
    HandshakeMessage waiting; /* For its turn under the rate limiter. */
} SecurePeer;

typedef struct {
    Transport base;
    SecureEndpoint *endpoint;
    Transport *inner;
    SecurePeer *peers;
    int pending;      /* Peers that have yet to finish. */
    PeerId next_turn; /* Turns go round, so that no slot is favoured. */
    uint8_t *opened;  /* Holds the data of the last event. */
    int opened_capacity;
    uint8_t *sealed;
    int sealed_capacity;
} SecureTransport;

char *secure_password_copy(const char *password)
{
    password = password != NULL ? password : "";
    /* So that a phone and a PC agree on an accent. Bytes that are not UTF-8 stay as they are. */
    char *normal = (char *)utf8proc_NFC((const uint8_t *)password);
    return normal != NULL ? normal : memory_copy_text(password);
}

void secure_password_free(char *password)
{
    if (password != NULL) {
        sodium_memzero(password, strlen(password));
        free(password);
    }
}

SecureEndpoint *secure_endpoint_create(const char *password, SecureHooks hooks)
{
    SecureEndpoint *endpoint = NEW(SecureEndpoint);
    endpoint->hooks = hooks;
    endpoint->password = secure_password_copy(password);
    return endpoint;
}

void secure_endpoint_set_password(SecureEndpoint *endpoint, const char *password)
{
    secure_password_free(endpoint->password);
    endpoint->password = secure_password_copy(password);
}

void secure_endpoint_destroy(SecureEndpoint *endpoint)
{
    if (endpoint != NULL) {
        secure_password_free(endpoint->password);
        free(endpoint->limiter);
        free(endpoint);
    }
}

static bool is_server(const SecureTransport *self)
{
    return self->base.options.listen;
}

static bool is_keyed(const SecurePeer *peer)
{
    return peer->in_use && peer->handshake.step == HANDSHAKE_DONE;
}

/* The server may finish, and say goodbye, before its confirmation has reached the client. */
static bool has_keys(const SecurePeer *peer)
{
    return is_keyed(peer) ||
           (peer->in_use && peer->handshake.step == HANDSHAKE_AWAITS_CONFIRMATION);
}

static void forget(SecureTransport *self, PeerId id)
{
    SecurePeer *peer = &self->peers[id];
    self->pending -= peer->in_use && !is_keyed(peer);
    sodium_memzero(peer, sizeof *peer);
}

static void secure_disconnect(Transport *transport, PeerId id, uint32_t reason)
{
    SecureTransport *self = (SecureTransport *)transport;
    const SecurePeer *peer = &self->peers[id];
    transport_disconnect(
        self->inner, id,
        has_keys(peer) ? record_seal_reason(&peer->handshake.records, (uint8_t)reason) : reason);
    forget(self, id);
}

static void refuse(SecureTransport *self, PeerId id, Refusal reason)
{
    const SecureHooks *hooks = &self->endpoint->hooks;
    if (hooks->on_refusal != NULL) {
        hooks->on_refusal(hooks->context, transport_peer(self->inner, id).address, reason);
    }
    secure_disconnect(&self->base, id, reason);
}

static void send_step(SecureTransport *self, PeerId id, HandshakeMessage message)
{
    if (message.size > 0) {
        transport_send(self->inner, id, CHANNEL_RELIABLE, message.bytes, message.size);
    }
}

static void begin(SecureTransport *self, PeerId id)
{
    SecurePeer *peer = &self->peers[id];
    peer->in_use = true;
    peer->since_ns = self->base.now_ns;
    self->pending++;
    send_step(self, id,
              handshake_begin(&peer->handshake, is_server(self) ? ROLE_SERVER : ROLE_CLIENT,
                              self->endpoint->password));
}

/* Each function from here on that fills in an event is true if the caller is to see it. */

static bool break_off(SecureTransport *self, PeerId id, TransportEvent *event)
{
    secure_disconnect(&self->base, id, REFUSAL_TAMPERED);
    *event = (TransportEvent){TRANSPORT_DISCONNECTED, id, .reason = REFUSAL_TIMEOUT};
    return true;
}

static bool take_goodbye(SecureTransport *self, TransportEvent *event)
{
    const SecurePeer *peer = &self->peers[event->peer];
    const bool was_keyed = is_keyed(peer);
    if (has_keys(peer) && record_reason_is_authentic(&peer->handshake.records, event->reason)) {
        event->reason &= UINT8_MAX;
    } else {
        event->unproven = true;
    }
    if (event->reason == REFUSAL_TAMPERED || event->reason > UINT8_MAX ||
        (event->unproven && was_keyed)) {
        event->reason = REFUSAL_TIMEOUT;
    }
    forget(self, event->peer);
    return was_keyed || !is_server(self);
}

static bool open_record(SecureTransport *self, TransportEvent *event)
{
    self->opened = memory_reserve(self->opened, &self->opened_capacity, (int)event->size, 1);
    event->size = record_open(&self->peers[event->peer].handshake.records, event->channel,
                              event->data, event->size, self->opened);
    event->data = self->opened;
    return event->size > 0 ||
           (event->channel == CHANNEL_RELIABLE && break_off(self, event->peer, event));
}

/* The password that it borrowed may have been replaced since its last step. */
static Handshake *handshake_of(const SecureTransport *self, SecurePeer *peer)
{
    peer->handshake.password = self->endpoint->password;
    return &peer->handshake;
}

static bool take_servers_step(SecureTransport *self, TransportEvent *event)
{
    const PeerId id = event->peer;
    Handshake *handshake = handshake_of(self, &self->peers[id]);
    send_step(self, id, handshake_take(handshake, event->data, event->size));
    if (handshake->step == HANDSHAKE_FAILED) {
        return break_off(self, id, event);
    }
    *event = (TransportEvent){TRANSPORT_CONNECTED, .peer = id};
    self->pending -= handshake->step == HANDSHAKE_DONE;
    return handshake->step == HANDSHAKE_DONE;
}

/* What can be refused for nothing is refused at once. The rest waits for its turn. */
static void queue_clients_step(SecureTransport *self, const TransportEvent *event)
{
    SecurePeer *peer = &self->peers[event->peer];
    const SecureHooks *hooks = &self->endpoint->hooks;
    if (peer->waiting.size > 0) {
        refuse(self, event->peer, REFUSAL_TAMPERED);
    } else if (hooks->admits != NULL &&
               !hooks->admits(hooks->context, transport_peer(self->inner, event->peer).address)) {
        refuse(self, event->peer, REFUSAL_BANNED);
    } else if (!handshake_screen(handshake_of(self, peer), event->data, event->size)) {
        refuse(self, event->peer, peer->handshake.failure);
    } else {
        memcpy(peer->waiting.bytes, event->data, event->size);
        peer->waiting.size = event->size;
    }
}

static bool take_event(SecureTransport *self, TransportEvent *event)
{
    const SecurePeer *peer = &self->peers[event->peer];
    if (event->kind == TRANSPORT_CONNECTED) {
        begin(self, event->peer);
        return false;
    }
    if (event->kind == TRANSPORT_DISCONNECTED) {
        return take_goodbye(self, event);
    }
    if (is_keyed(peer)) {
        return open_record(self, event);
    }
    if (!peer->in_use || event->channel != CHANNEL_RELIABLE) {
        return false;
    }
    if (is_server(self)) {
        queue_clients_step(self, event);
        return false;
    }
    return take_servers_step(self, event);
}

static bool may_open(SecureTransport *self, SecurePeer *peer, Host host)
{
    const TransportOptions *options = &self->base.options;
    const int clients =
        options->clients_per_host_limit > 0 ? options->clients_per_host_limit : options->peer_limit;
    if (peer->origin != HOST_IS_OWN &&
        handshake_limiter_take_opening(self->endpoint->limiter, host, clients, self->base.now_ns)) {
        return true;
    }
    /* Listing this machine's addresses costs as much as a step, so it is done once, and paid for.
     */
    if (peer->origin == HOST_NOT_ASKED) {
        peer->origin = transport_is_own_host(self->inner, host) ? HOST_IS_OWN : HOST_IS_OTHER;
        if (peer->origin == HOST_IS_OTHER) {
            handshake_limiter_take_step(self->endpoint->limiter, host, self->base.now_ns);
        }
    }
    return peer->origin == HOST_IS_OWN;
}

/* True once the peer is keyed. */
static bool take_turn(SecureTransport *self, PeerId id)
{
    SecurePeer *peer = &self->peers[id];
    HandshakeLimiter *limiter = self->endpoint->limiter;
    const uint64_t now_ns = self->base.now_ns;
    const Host host = transport_peer(self->inner, id).address.host;
    if (!handshake_limiter_allows_guess(limiter, host, now_ns)) {
        refuse(self, id, REFUSAL_TOO_MANY_GUESSES);
        return false;
    }
    if (peer->handshake.step == HANDSHAKE_AWAITS_OPENING && !may_open(self, peer, host)) {
        return false;
    }
    handshake_limiter_take_step(limiter, host, now_ns);
    send_step(self, id,
              handshake_take(handshake_of(self, peer), peer->waiting.bytes, peer->waiting.size));
    peer->waiting.size = 0;
    if (peer->handshake.step == HANDSHAKE_FAILED) {
        if (peer->handshake.failure == REFUSAL_PASSWORD_WRONG) {
            handshake_limiter_note_wrong_guess(limiter, host, now_ns);
        }
        refuse(self, id, peer->handshake.failure);
    }
    self->pending -= is_keyed(peer);
    return is_keyed(peer);
}

static bool may_take_turn(const SecureTransport *self, PeerId id, bool only_quiet)
{
    HandshakeLimiter *limiter = self->endpoint->limiter;
    return self->peers[id].waiting.size > 0 &&
           handshake_limiter_has_step(limiter, self->base.now_ns) &&
           (!only_quiet ||
            handshake_limiter_is_quiet(limiter, transport_peer(self->inner, id).address.host,
                                       self->base.now_ns));
}

static bool serve_pending(SecureTransport *self, bool only_quiet, TransportEvent *event)
{
    const int count = self->base.options.peer_limit;
    const PeerId first = self->next_turn;
    for (int i = 0; i < count && self->pending > 0; i++) {
        const PeerId id = (first + i) % count;
        const SecurePeer *peer = &self->peers[id];
        if (!peer->in_use || is_keyed(peer)) {
            continue;
        }
        if (transport_waited(&self->base, peer->since_ns, HANDSHAKE_DEADLINE_MS)) {
            if (!is_server(self)) {
                return break_off(self, id, event);
            }
            refuse(self, id, REFUSAL_TOO_SLOW);
        } else if (may_take_turn(self, id, only_quiet)) {
            self->next_turn = (id + 1) % count;
            if (take_turn(self, id)) {
                *event = (TransportEvent){TRANSPORT_CONNECTED, .peer = id};
                return true;
            }
        }
    }
    return false;
}

static bool secure_poll(Transport *transport, TransportEvent *event)
{
    SecureTransport *self = (SecureTransport *)transport;
    bool found = false;
    while (!found && transport_poll(self->inner, transport->now_ns, event)) {
        found = take_event(self, event);
    }
    transport->counters = transport_counters(self->inner);
    return found || serve_pending(self, true, event) || serve_pending(self, false, event);
}

static bool secure_send(Transport *transport, PeerId id, Channel channel, const void *data,
                        size_t size)
{
    SecureTransport *self = (SecureTransport *)transport;
    SecurePeer *peer = &self->peers[id];
    const size_t record_size = size + record_overhead(channel);
    if (!is_keyed(peer) || record_size > TRANSPORT_RELIABLE_BYTES_MAX) {
        return false;
    }
    self->sealed = memory_reserve(self->sealed, &self->sealed_capacity, (int)record_size, 1);
    record_seal(&peer->handshake.records, channel, data, size, self->sealed);
    return transport_send(self->inner, id, channel, self->sealed, record_size);
}

static PeerId secure_connect(Transport *transport, Address address)
{
    return transport_connect(((SecureTransport *)transport)->inner, address, transport->now_ns);
}

static void secure_flush(Transport *transport)
{
    Transport *inner = ((SecureTransport *)transport)->inner;
    transport_flush(inner, transport->now_ns);
    transport->counters = transport_counters(inner);
}

static void secure_admit(Transport *transport, PeerId id)
{
    transport_admit(((SecureTransport *)transport)->inner, id);
}

static PeerInfo secure_peer(const Transport *transport, PeerId id)
{
    PeerInfo info = transport_peer(((const SecureTransport *)transport)->inner, id);
    info.unreliable_bytes_max -=
        info.unreliable_bytes_max > 0 ? record_overhead(CHANNEL_UNRELIABLE) : 0;
    return info;
}

static bool secure_is_own_host(const Transport *transport, Host host)
{
    return transport_is_own_host(((const SecureTransport *)transport)->inner, host);
}

static bool secure_take_signal(Transport *transport, PeerId id, Signal *signal)
{
    return transport_take_signal(((SecureTransport *)transport)->inner, id, signal);
}

static void secure_give_signal(Transport *transport, PeerId id, const Signal *signal)
{
    transport_give_signal(((SecureTransport *)transport)->inner, id, signal);
}

static void secure_destroy(Transport *transport)
{
    SecureTransport *self = (SecureTransport *)transport;
    sodium_memzero(self->peers, (size_t)transport->options.peer_limit * sizeof *self->peers);
    free(self->peers);
    free(self->opened);
    free(self->sealed);
    free(self);
}

static const TransportBackend secure_backend = {
    .destroy = secure_destroy,
    .connect = secure_connect,
    .poll = secure_poll,
    .send = secure_send,
    .flush = secure_flush,
    .disconnect = secure_disconnect,
    .admit = secure_admit,
    .peer = secure_peer,
    .is_own_host = secure_is_own_host,
    .take_signal = secure_take_signal,
    .give_signal = secure_give_signal,
};

Transport *secure_transport_create(SecureEndpoint *endpoint, Transport *inner)
{
    SecureTransport *self = NEW(SecureTransport);
    self->base = (Transport){.backend = &secure_backend, .options = inner->options};
    self->endpoint = endpoint;
    self->inner = inner;
    self->peers = NEW_ARRAY(SecurePeer, inner->options.peer_limit);
    if (is_server(self) && endpoint->limiter == NULL) {
        endpoint->limiter = NEW(HandshakeLimiter);
    }
    return &self->base;
}

static SecureTransport *as_secure(Transport *transport)
{
    REQUIRE(transport->backend == &secure_backend);
    return (SecureTransport *)transport;
}

size_t secure_transport_seal(Transport *transport, PeerId peer, const uint8_t *data, size_t size,
                             uint8_t record[TRANSPORT_UNRELIABLE_BYTES_MAX])
{
    SecurePeer *own = &as_secure(transport)->peers[peer];
    return is_keyed(own) &&
                   size + record_overhead(CHANNEL_UNRELIABLE) <= TRANSPORT_UNRELIABLE_BYTES_MAX
               ? record_seal(&own->handshake.records, CHANNEL_UNRELIABLE, data, size, record)
               : 0;
}

bool secure_transport_send_sealed(Transport *transport, PeerId peer, const uint8_t *record,
                                  size_t size)
{
    return transport_send(as_secure(transport)->inner, peer, CHANNEL_UNRELIABLE, record, size);
}
