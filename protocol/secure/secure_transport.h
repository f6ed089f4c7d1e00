/* The secure channel, as a Transport laid over any other. A peer is CONNECTED once both ends have
 * proved the password, and from then on each packet is one sealed record.
 *
 * A bad unreliable record is ignored. A bad reliable one, or a forged goodbye, ends the connection
 * as a time-out does, so the client takes its seat again. */
#pragma once

#include "protocol/messages/refusal.h"
#include "protocol/transport/transport.h"

/* What all the secure transports of one server, or one client, share. */
typedef struct SecureEndpoint SecureEndpoint;

/* For a server. Either may be NULL. */
typedef struct {
    void *context;
    bool (*admits)(void *context, Address address); /* Asked before any curve operation. */
    void (*on_refusal)(void *context, Address address, Refusal reason);
} SecureHooks;

/* The password is copied. NULL or empty is none. */
SecureEndpoint *secure_endpoint_create(const char *password, SecureHooks hooks);

/* Connections that are keyed already go on. */
void secure_endpoint_set_password(SecureEndpoint *endpoint, const char *password);

/* In the form that a handshake takes. Both accept NULL. */
char *secure_password_copy(const char *password);
void secure_password_free(char *password);

/* Destroy its transports first. Accepts NULL. */
void secure_endpoint_destroy(SecureEndpoint *endpoint);

/* Both are borrowed. It is a server's if `inner` listens. */
Transport *secure_transport_create(SecureEndpoint *endpoint, Transport *inner);

/* transport_send of an unreliable packet, in two halves. The first may run on any thread, while no
 * other touches that peer. It returns the record's size, or 0 if the packet cannot be sent. */
size_t secure_transport_seal(Transport *transport, PeerId peer, const uint8_t *data, size_t size,
                             uint8_t record[TRANSPORT_UNRELIABLE_BYTES_MAX]);
bool secure_transport_send_sealed(Transport *transport, PeerId peer, const uint8_t *record,
                                  size_t size);
