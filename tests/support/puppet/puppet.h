/* One end of a connection, worked by a test: it sends what it is told to, and takes only those
 * steps of a join that it is asked to take. */
#pragma once

#include "protocol/messages/input_packet.h"
#include "protocol/messages/message.h"
#include "protocol/secure/handshake.h"
#include "protocol/transport/transport.h"

typedef enum {
    PUPPET_STAYS_MUTE,  /* It shakes hands, and says nothing. */
    PUPPET_GREETS,      /* It says hello, and never answers the server. */
    PUPPET_JOINS,       /* It takes maps. */
    PUPPET_HAS_NO_KEYS, /* It connects beneath the secure channel, and sends only what it is told
                           to. */
} PuppetManners;

/* Sees everything that the server sends. */
typedef void PuppetTap(void *context, Channel channel, const uint8_t *data, size_t size);

/* Set the first group of members, and leave the rest zero. */
typedef struct {
    Transport *transport; /* Borrowed. */
    PuppetManners manners;
    Hello hello;
    const char *password;
    PuppetTap *tap;
    void *tap_context;

    Handshake handshake;
    PeerId peer;
    bool connected;
    bool dismissed;
    uint32_t dismissal; /* A Refusal. */
    Welcome welcome;
    MapOffer offer;
    int map_bytes;
    int snapshots;
    int heard[MESSAGE_KIND_COUNT];
} Puppet;

Hello puppet_hello(const char *name);

void puppet_connect(Puppet *puppet, Address server, uint64_t now_ns);

/* Receives, answers as its manners allow, and flushes. */
void puppet_update(Puppet *puppet, uint64_t now_ns);

void puppet_disconnect(const Puppet *puppet, Refusal reason);
void puppet_send(Puppet *puppet, const Message *message);
void puppet_send_hello(Puppet *puppet);
void puppet_send_inputs(Puppet *puppet, const InputPacket *packet);
void puppet_send_written(Puppet *puppet, Channel channel, const BitWriter *written);
void puppet_send_bytes(Puppet *puppet, Channel channel, const void *data, size_t size);
