/* A WebRTC data channel: SCTP, through usrsctp, inside DTLS. It is the one that a page makes with
 * `negotiated`, id 1, no order and no retransmits. Use all of them from one thread. */
#pragma once

#include "protocol/transport/web/dtls.h"

typedef struct DataChannel DataChannel;

/* `transmit` is given datagrams to send, and `deliver` the messages that come. */
DataChannel *data_channel_create(bool is_server, const char *peer_fingerprint,
                                 PacketHandler *transmit, PacketHandler *deliver, void *context);

/* Accepts NULL. */
void data_channel_destroy(DataChannel *channel);

/* While it is, a datagram may cost a signature. */
bool data_channel_is_handshaking(const DataChannel *channel);

bool data_channel_is_open(const DataChannel *channel);

/* Safe for any bytes. */
void data_channel_take(DataChannel *channel, const uint8_t *datagram, size_t size);

/* Drops it if congestion control is still holding back an earlier one. */
void data_channel_send(DataChannel *channel, const void *message, size_t size);

/* Runs the timers. */
void data_channel_maintain(DataChannel *channel, uint64_t now_ns);
