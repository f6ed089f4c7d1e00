#include "protocol/transport/web/data_channel.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <usrsctp.h>

#include "protocol/transport/transport.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/math/scalar.h"

enum {
    SCTP_PORT = 5000,
    STREAM = 1,
    BINARY_MESSAGE = 53, /* RFC 8831's payload protocol identifier. */
    COMMON_HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 4,
    CHUNK_DATA = 0,
    CHUNKS_BYTES_MAX = 1148, /* What DTLS and the common header leave of a datagram. */
    RECEIVE_BUFFER_BYTES = 64 * 1024,
    CHANNELS_MAX = 8192,
};

struct DataChannel {
    Dtls *dtls;
    struct socket *sctp; /* NULL until DTLS is open. */
    uintptr_t name;
    bool open;
    bool held_back;
    PacketHandler *transmit;
    PacketHandler *deliver;
    void *context;
};

/* usrsctp's state is the process's. Its timers may name a channel that has gone, so it is given
 * numbers that are never used again, and no pointers. */
static struct {
    bool started;
    uint64_t timers_ms;
    uintptr_t last_name;
    DataChannel *channels[CHANNELS_MAX];
} process;

static void *address_of(const DataChannel *channel)
{
    return (void *)channel->name; /* NOLINT(performance-no-int-to-ptr) */
}

static bool carries_data(const uint8_t *packet, size_t size)
{
    for (size_t at = COMMON_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= size;) {
        if (packet[at] == CHUNK_DATA) {
            return true;
        }
        at +=
            (size_t)max_int(((packet[at + 2] << 8 | packet[at + 3]) + 3) & ~3, CHUNK_HEADER_BYTES);
    }
    return false;
}

static int on_sctp_output(void *address, void *packet, size_t size, uint8_t service, uint8_t whole)
{
    (void)service;
    (void)whole;
    DataChannel *channel = process.channels[(uintptr_t)address % CHANNELS_MAX];
    if (channel != NULL && address_of(channel) == address) {
        channel->held_back = channel->held_back && !carries_data(packet, size);
        dtls_send(channel->dtls, packet, size);
    }
    return 0;
}

static void start_process(void)
{
    process.started = true;
    usrsctp_init_nothreads(0, on_sctp_output, NULL);
    usrsctp_sysctl_set_sctp_ecn_enable(0);
    usrsctp_sysctl_set_sctp_asconf_enable(0);
    usrsctp_sysctl_set_sctp_auth_enable(0);
    usrsctp_sysctl_set_sctp_auto_asconf(0);
    usrsctp_sysctl_set_sctp_nr_outgoing_streams_default(STREAM + 1);
    usrsctp_sysctl_set_sctp_nr_incoming_streams_default(STREAM + 1);
    usrsctp_sysctl_set_sctp_recvspace(RECEIVE_BUFFER_BYTES);
    /* The link's own pings judge the path, so SCTP keeps trying, and never backs off far. */
    usrsctp_sysctl_set_sctp_rto_initial_default(500);
    usrsctp_sysctl_set_sctp_rto_min_default(300);
    usrsctp_sysctl_set_sctp_rto_max_default(1000);
    usrsctp_sysctl_set_sctp_init_rto_max_default(1000);
    usrsctp_sysctl_set_sctp_assoc_rtx_max_default(UINT16_MAX);
    usrsctp_sysctl_set_sctp_path_rtx_max_default(UINT16_MAX);
    usrsctp_sysctl_set_sctp_init_rtx_max_default(30);
    /* Acknowledgements wait to ride on the next snapshot. */
    usrsctp_sysctl_set_sctp_delayed_sack_time_default(40);
    usrsctp_sysctl_set_sctp_sack_freq_default(8);
}

static void associate(DataChannel *channel)
{
    struct socket *sctp = channel->sctp =
        usrsctp_socket(AF_CONN, SOCK_STREAM, IPPROTO_SCTP, NULL, NULL, 0, NULL);
    REQUIRE(sctp != NULL);
    const struct linger abort_on_close = {.l_onoff = 1};
    const struct sctp_paddrparams path = {.spp_flags = SPP_PMTUD_DISABLE | SPP_HB_DISABLE,
                                          .spp_pathmtu = CHUNKS_BYTES_MAX};
    const struct sctp_event changes = {SCTP_FUTURE_ASSOC, SCTP_ASSOC_CHANGE, .se_on = 1};
    usrsctp_set_non_blocking(sctp, 1);
    usrsctp_setsockopt(sctp, SOL_SOCKET, SO_LINGER, &abort_on_close, sizeof abort_on_close);
    usrsctp_setsockopt(sctp, IPPROTO_SCTP, SCTP_NODELAY, &(int){1}, sizeof(int));
    usrsctp_setsockopt(sctp, IPPROTO_SCTP, SCTP_PEER_ADDR_PARAMS, &path, sizeof path);
    usrsctp_setsockopt(sctp, IPPROTO_SCTP, SCTP_EVENT, &changes, sizeof changes);

    /* Both ends connect, as browsers do. */
    struct sockaddr_conn place = {
        .sconn_family = AF_CONN, .sconn_port = htons(SCTP_PORT), .sconn_addr = address_of(channel)};
    usrsctp_register_address(address_of(channel));
    usrsctp_bind(sctp, (struct sockaddr *)&place, sizeof place);
    usrsctp_connect(sctp, (struct sockaddr *)&place, sizeof place);
}

static void associate_when_open(DataChannel *channel)
{
    if (channel->sctp == NULL && dtls_is_open(channel->dtls)) {
        associate(channel);
    }
}

static void take_messages(DataChannel *channel)
{
    for (;;) {
        union {
            uint8_t bytes[2 * TRANSPORT_DATAGRAM_BYTES_MAX];
            struct sctp_assoc_change change;
        } message;
        int flags = 0;
        const ssize_t size =
            usrsctp_recvv(channel->sctp, &message, sizeof message, NULL, &(socklen_t){0}, NULL,
                          &(socklen_t){0}, &(unsigned){0}, &flags);
        if (size <= 0) {
            return;
        }
        if (flags & MSG_NOTIFICATION) {
            channel->open = message.change.sac_state == SCTP_COMM_UP;
        } else if (size <= TRANSPORT_DATAGRAM_BYTES_MAX) {
            channel->deliver(channel->context, message.bytes, (size_t)size);
        }
    }
}

static void on_sctp_input(void *context, const uint8_t *packet, size_t size)
{
    DataChannel *channel = context;
    associate_when_open(channel);
    usrsctp_conninput(address_of(channel), packet, size, 0);
    take_messages(channel);
}

static void on_datagram(void *context, const uint8_t *data, size_t size)
{
    const DataChannel *channel = context;
    channel->transmit(channel->context, data, size);
}

DataChannel *data_channel_create(bool is_server, const char *peer_fingerprint,
                                 PacketHandler *transmit, PacketHandler *deliver, void *context)
{
    _Static_assert((int)CHANNELS_MAX > 2 * TRANSPORT_PEERS_MAX, "a name is always free");
    if (!process.started) {
        start_process();
    }
    while (process.channels[++process.last_name % CHANNELS_MAX] != NULL) {
    }
    DataChannel *channel = process.channels[process.last_name % CHANNELS_MAX] = NEW(DataChannel);
    *channel = (DataChannel){
        .name = process.last_name, .transmit = transmit, .deliver = deliver, .context = context};
    channel->dtls = dtls_create(is_server, peer_fingerprint, on_datagram, on_sctp_input, channel);
    return channel;
}

void data_channel_destroy(DataChannel *channel)
{
    if (channel == NULL) {
        return;
    }
    process.channels[channel->name % CHANNELS_MAX] = NULL;
    if (channel->sctp != NULL) {
        usrsctp_close(channel->sctp);
        usrsctp_deregister_address(address_of(channel));
    }
    dtls_destroy(channel->dtls);
    free(channel);
}

bool data_channel_is_handshaking(const DataChannel *channel)
{
    return channel->sctp == NULL;
}

bool data_channel_is_open(const DataChannel *channel)
{
    return channel->open && dtls_is_open(channel->dtls);
}

void data_channel_take(DataChannel *channel, const uint8_t *datagram, size_t size)
{
    dtls_take(channel->dtls, datagram, size);
    associate_when_open(channel);
}

void data_channel_send(DataChannel *channel, const void *message, size_t size)
{
    if (!data_channel_is_open(channel) || channel->held_back) {
        return;
    }
    struct sctp_sendv_spa how = {
        .sendv_flags = SCTP_SEND_SNDINFO_VALID | SCTP_SEND_PRINFO_VALID,
        .sendv_sndinfo = {.snd_sid = STREAM,
                          .snd_flags = SCTP_UNORDERED,
                          .snd_ppid = htonl(BINARY_MESSAGE)},
        .sendv_prinfo = {.pr_policy = SCTP_PR_SCTP_RTX, .pr_value = 0},
    };
    channel->held_back = true; /* Until it is seen to leave. */
    if (usrsctp_sendv(channel->sctp, message, size, NULL, 0, &how, sizeof how, SCTP_SENDV_SPA, 0) <
        0) {
        channel->held_back = false;
    }
}

void data_channel_maintain(DataChannel *channel, uint64_t now_ns)
{
    const uint64_t now_ms = now_ns / TRANSPORT_NS_PER_MS;
    dtls_maintain(channel->dtls);
    if (now_ms > process.timers_ms) {
        const uint64_t passed_ms = now_ms - process.timers_ms;
        process.timers_ms = now_ms;
        usrsctp_handle_timers(passed_ms < TRANSPORT_TIMEOUT_MS ? (uint32_t)passed_ms : 1);
    }
}
