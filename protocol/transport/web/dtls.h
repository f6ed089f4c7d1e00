/* DTLS 1.2 as WebRTC uses it, through OpenSSL. Certificates are self-signed, and each end knows the
 * other's by a fingerprint that came in the offer or the answer. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* SHA-256, as SDP writes it: pairs of hexadecimal digits with colons between. */
enum { DTLS_FINGERPRINT_BYTES = 32 * 3 };

typedef struct Dtls Dtls;

/* Takes a datagram, or a message. */
typedef void PacketHandler(void *context, const uint8_t *data, size_t size);

/* This process's. The first call makes its certificate, which takes some milliseconds. */
const char *dtls_fingerprint(void);

/* Whether a datagram is DTLS's and no other protocol's. */
bool dtls_recognises(const uint8_t *data, size_t size);

/* `transmit` is given datagrams to send, and `deliver` what those that came held. */
Dtls *dtls_create(bool is_server, const char *peer_fingerprint, PacketHandler *transmit,
                  PacketHandler *deliver, void *context);

void dtls_destroy(Dtls *dtls);

bool dtls_is_open(const Dtls *dtls);

/* Safe for any bytes. */
void dtls_take(Dtls *dtls, const uint8_t *data, size_t size);

void dtls_send(Dtls *dtls, const void *data, size_t size);

/* Starts a client's handshake, and resends what is due. */
void dtls_maintain(Dtls *dtls);
